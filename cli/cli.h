/*
 * What a command is made of. cli/commands/NAME.c defines `const cli_command cli_NAME_command`, and
 * the build lists it. The same tables feed the parser, --help, the man page and the completions.
 */
#ifndef CLI_H
#define CLI_H

#include <stdint.h>

#include "analyze/detect/detector.h"
#include "analyze/detect/stamp.h"
#include "output/document.h"

enum { CLI_EXIT_OK, CLI_EXIT_ERROR, CLI_EXIT_GATE, CLI_EXIT_REFUSED };

/* Words of the command line, in order. The list is ended by NULL as well. */
typedef struct {
    const char **items;
    size_t count, cap;
} cli_list;

/* What an option takes, and the type of the member that it sets. */
typedef enum {
    CLI_FLAG,   /* bool */
    CLI_TEXT,   /* const char * */
    CLI_OUTPUT, /* const char *: a file that is written, which may be no input and not the store */
    CLI_LIST,   /* cli_list: the option may be repeated */
    CLI_WORDS,  /* cli_list: every word up to the next option, as in --attacks FILE... */
    CLI_COUNT,  /* size_t */
    CLI_NUMBER, /* double, not negative */
    CLI_CHOICE, /* an int or enum: the place of the word among those in `value`, "a|b|c" */
    CLI_SEVERITY, /* tc_severity */
    CLI_FIELDS,   /* tc_fields; the option may be repeated */
    CLI_GROUP,    /* a struct, whose members the options of `group` set */
} cli_kind;

/* A table of these ends with {0}. */
typedef struct cli_option {
    const char *name; /* without the dashes */
    cli_kind kind;
    size_t offset;     /* of the member, in the command's struct of arguments */
    const char *value; /* what help calls the value, such as "FILE" */
    const char *help;
    const struct cli_option *group;
} cli_option;

/* A row that takes in another table. */
#define CLI_INCLUDE(table, member_offset)                   \
    {                                                       \
        "", CLI_GROUP, (member_offset), NULL, NULL, (table) \
    }

/* The common options that a command lists. All commands accept --db and --threads. */
enum {
    CLI_USES_DB = 1 << 0,
    CLI_USES_RULES = 1 << 1,
    CLI_USES_SNAPSHOT = 1 << 2,
    CLI_USES_FAIL_ON = 1 << 3,
    CLI_USES_THREADS = 1 << 4,
    CLI_USES_SPLIT = 1 << 5,
    CLI_USES_SET_ASIDE = 1 << 6,
    CLI_USES_NO_ATTACKS = 1 << 7, /* no option: unless named, a set of attacks is not chosen */
    CLI_USES_CORPUS =
        CLI_USES_DB | CLI_USES_SNAPSHOT | CLI_USES_THREADS | CLI_USES_SPLIT | CLI_USES_SET_ASIDE,
    CLI_USES_ALL = CLI_USES_CORPUS | CLI_USES_RULES | CLI_USES_FAIL_ON,
};

typedef struct cli_command cli_command;

/* One run of the program. */
typedef struct {
    const cli_command *command;
    cli_list operands;
    size_t before_dashes; /* how many of them stood before "--" */

    /* The common options. */
    const char *db, *rules;
    cli_list snapshot_names;
    tc_severity fail_on;
    size_t threads;
    tc_split split;
    bool include_tests, no_prefilter;
    double exec_timeout;
    unsigned format; /* its place among the command's formats */

    tc_doc doc;         /* the result, in the format asked for. The program ends it */
    tc_secrets secrets; /* masked in all output; those of the command line are there already */
    tc_buf out;         /* for stdout: written by cli_flush, and when the command succeeds */
    tc_style style;     /* for what goes there */
    int exit_code;      /* a command that succeeds may set CLI_EXIT_GATE or CLI_EXIT_REFUSED */

    /* Opened by the functions below, and freed when the command ends. */
    tc_store *store;
    tc_snapshots snapshots;
    tc_detector *detector;
    tc_cache *cache;
    int64_t progress_at;
    bool progress_shown;
} cli_context;

struct cli_command {
    const char *name;     /* one word, or two: "harvest url" */
    const char *operands; /* for the usage line: "FILE..." */
    size_t min_operands, max_operands;
    const char *summary;     /* one short order, "List the rules", with no full stop */
    const char *description; /* paragraphs with \n between them; help wraps them */
    const char *example;     /* whole command lines with \n between them */
    unsigned uses;           /* CLI_USES_... */
    tc_views views;          /* those that its document gives, which decide its formats */
    const cli_option *options;
    size_t args_size;
    const void *defaults; /* the arguments before parsing; NULL: all zero */

    /* A failure is printed, escaped, and exits with CLI_EXIT_ERROR. */
    tc_status (*run)(cli_context *cli, const void *args, tc_error *err);
};

#define CLI_ANY_NUMBER SIZE_MAX

/* context.c: what the common options name. The context owns it all. */

/* Opens --db as cli->store, on the first call. */
tc_status cli_open_store(cli_context *cli, tc_store_mode mode, tc_error *err);

/*
 * Fills cli->snapshots as --snapshot chooses; opens the store for reading unless it is open. If
 * there are none, a note says what to run next and the exit code is CLI_EXIT_REFUSED.
 */
tc_status cli_choose_snapshots(cli_context *cli, tc_error *err);

/* The scanner that --rules names. */
tc_status cli_detector(tc_detector **out, cli_context *cli, tc_error *err);

/* Opens another scanner, for the caller to free, with --no-prefilter and --exec-timeout. */
tc_status cli_open_detector(tc_detector **out, cli_context *cli, const char *spec, tc_error *err);

/* Loads a pack, for the caller to free. */
tc_status cli_pack(tc_rules **out, cli_context *cli, const char *spec, tc_error *err);

/* The subjects of a snapshot of the open store that the options select, with a progress line. */
tc_scope cli_scope(cli_context *cli, const tc_snapshot *snapshot);

/* Names what a result was made from. `detector` may be NULL. */
tc_status cli_stamp(tc_stamp *out, cli_context *cli, const tc_snapshots *snapshots,
                    const tc_detector *detector, tc_error *err);

/* output.c: the only file that writes to stdout and stderr. */

/* Decides on colour and width, and makes a closed pipe or a full disk an error, not a signal. */
void cli_output_start(cli_context *cli);

/* Writes the document so far, open block and all. */
tc_status cli_flush(cli_context *cli, tc_error *err);

/* Writes the closed blocks and the rows once they are many: call it after each row of a long
 * result. */
tc_status cli_stream(cli_context *cli, tc_error *err);

/* A line on stderr, with hidden characters made visible. */
void cli_note(cli_context *cli, const char *format, ...) TC_PRINTF(2, 3);

/* Redraws a status line on stderr, if that is a terminal, at most ten times a second. */
void cli_progress(cli_context *cli, const char *format, ...) TC_PRINTF(2, 3);

#endif
