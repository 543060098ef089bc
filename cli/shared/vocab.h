/* The views of `vocab`. Each writes its result in the chosen format. */
#ifndef CLI_VOCAB_H
#define CLI_VOCAB_H

#include "analyze/money/show.h"
#include "cli/cli.h"

typedef struct {
    cli_context *cli;
    const tc_lexicon *lexicon;
    const tc_snapshots *snapshots;
    tc_store *target_store; /* with --target, the scratch store that holds them; else NULL */
    bool partial;           /* some of the target could not be read */
    tc_stamp stamp;
} cli_vocab;

tc_status cli_vocab_figures(const cli_vocab *job, tc_error *err);
tc_status cli_vocab_tools(const cli_vocab *job, tc_error *err);
tc_status cli_vocab_names(const cli_vocab *job, tc_error *err);
tc_status cli_vocab_union(const cli_vocab *job, tc_error *err);
tc_status cli_vocab_labels(const cli_vocab *job, tc_accuracy *accuracy, tc_error *err);
tc_status cli_vocab_guard(const cli_vocab *job, tc_guard_list *list, tc_error *err);

/* The subjects of one of the job's snapshots. */
tc_scope cli_vocab_scope(const cli_vocab *job, size_t snapshot);

#endif
