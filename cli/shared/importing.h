/* What `import` and `fetch` say while they store a file or an archive, and afterwards. */
#ifndef CLI_IMPORTING_H
#define CLI_IMPORTING_H

#include "cli/cli.h"
#include "harvest/import/import.h"

typedef struct {
    cli_context *cli;
    const char *path; /* or the archive's name */
    size_t warnings;
    size_t readable, definitions; /* of the last snapshot that was reported */
} cli_importing;

/* Opens the store and the document's list of snapshots. */
tc_status cli_importing_begin(cli_context *cli, tc_error *err);

/* The options, with warnings and progress that go through `state`. */
tc_import_options cli_importing_options(cli_importing *state, tc_import_options options);

tc_status cli_importing_report(cli_importing *state, const tc_imported *imported, tc_error *err);

#endif
