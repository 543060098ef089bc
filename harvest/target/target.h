/*
 * Whatever a user points a command at, loaded into a scratch store. One argument may give several
 * targets: a folder gives its source code and each other file that holds tools or servers, and a
 * configuration whose servers are run gives those as a second target.
 */
#ifndef TC_TARGET_H
#define TC_TARGET_H

#include "harvest/sources/options.h"
#include "scanner/config/config.h"
#include "scanner/definition/listing.h"
#include "store/subject.h"

typedef enum {
    TC_TARGET_FILE,   /* a path or "-": whatever `import` reads, a client configuration, or both */
    TC_TARGET_SOURCE, /* the source code in a folder, or one source file */
    TC_TARGET_LIVE,   /* servers that were asked just now: a URL, a command, smithery:NAME */
} tc_target_kind;

typedef struct {
    bool live;                  /* for files, as for `import` */
    tc_fields supplies;         /* the same */
    const char *const *headers; /* for URLs; NULL, or a list that ends with NULL */
    bool run_commands;          /* start or contact the servers of a configuration */
    bool no_environment;        /* and fill in none of its variables */
    bool include_tests;         /* read a folder's tests, fixtures and vendored files */
    bool one_thread;            /* as for `import` */
    const tc_map *only;         /* NULL or empty, or the only servers of a configuration to ask */
    tc_harvest_options harvest;

    /* NULL, or told what the user should know before a server is asked. */
    void (*note)(const char *message, void *context);
    void *context;
} tc_target_options;

typedef struct {
    tc_target_kind kind;
    const char *name; /* the argument without its credentials, or a file inside a folder */

    /* The file, or what goes in front of each source file's path; NULL when there is none. */
    const char *path;
    const char *failure;          /* why it could not be read at all; else NULL */
    const tc_snapshot *snapshots; /* its part of the list's */
    size_t snapshot_count;
    tc_json_places document; /* root is NULL unless the file is one document of tools */

    /* What else was not read, a reason a line (gap.h): text for a model, and the rest. */
    tc_buf gaps, notes;

    bool is_config;
    tc_config config;
    size_t not_asked; /* its servers that nobody asked to be run */

    /* For source code. */
    bool leaves_out_tests;
    bool may_be_empty; /* other files of the folder have definitions or servers */

    /* For live servers, one of these. The first two are the caller's, credentials and all. */
    const char *url;
    const char *const *argv;
    bool configured; /* they are those of the target before it */
} tc_target;

/* The configuration that a target is, or whose servers it is; else NULL. */
static inline const tc_config *tc_target_config(const tc_target *target)
{
    return target->is_config ? &target->config : target->configured ? &target[-1].config : NULL;
}

/* Under a name of its own, a command's changed argument is a change and not another server. */
static inline const char *tc_target_server_name(const tc_target *target, const tc_subject *subject)
{
    return target->argv ? "(command)" : subject->name;
}

/* Start it as {0}, and free it even after a failure. */
typedef struct {
    tc_store *store;
    tc_snapshots snapshots; /* of all the targets */
    tc_secrets secrets;     /* that were read or sent: mask them in whatever is shown or written */

    /*
     * NULL, or texts that are in no definition. Each has "location" and "text", and either "file"
     * and "line", or the "target" and "server" that said it.
     */
    json_t *strays;
    tc_target *items;
    size_t count, cap;
    tc_arena arena;
} tc_targets;

/* What the user typed. */
typedef struct {
    const char *const *arguments;
    size_t count;
    const char *const *command; /* NULL, or a stdio server to run; it ends with NULL */
} tc_target_words;

/*
 * A target that cannot be read is no error here: it gets its `failure`, and a server that fails is
 * an outcome in its snapshot. Look at both, or call tc_targets_require, before trusting the rest.
 */
tc_status tc_targets_load(tc_targets *out, tc_target_words words, const tc_target_options *options,
                          tc_error *err);

/* Fails, naming the cause, if a target, a file in one or a server that was asked could not be read.
 */
tc_status tc_targets_require(const tc_targets *list, tc_error *err);

/*
 * Sees each server or source file, whatever its outcome, with its definitions' whole JSON:
 * listing->tools[i] is subject->server.tools[i]. All of it lasts only for the call.
 */
typedef tc_status tc_target_visit(const tc_target *target, const tc_subject *subject,
                                  const tc_listing *listing, void *context, tc_error *err);
tc_status tc_targets_each(const tc_targets *list, tc_target_visit *visit, void *context,
                          tc_error *err);

void tc_targets_free(tc_targets *list);

#endif
