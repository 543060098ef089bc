/* From the entries of a client configuration to servers that can be asked. */
#ifndef TC_CONFIGURED_H
#define TC_CONFIGURED_H

#include "harvest/sources/servers/servers.h"
#include "scanner/config/config.h"

typedef struct {
    const char *path; /* of the file, for ${workspaceFolder}; NULL for standard input */
    bool run_commands;
    bool no_environment; /* no other variable has a value */

    /* NULL, or told of each variable that is filled in and where it goes. No value is in it. */
    void (*note)(const char *message, void *context);
    void *context;
} tc_configured_options;

/* Start it as {0}. */
typedef struct {
    tc_server_spec *servers; /* one an entry, in order; they borrow from the configuration */
    size_t count;
    size_t held_back; /* local servers that are skipped only for want of `run_commands` */
    tc_arena arena;
} tc_configured;

/*
 * An entry that cannot be asked becomes `skipped`, with the reason. The values of variables join
 * `secrets`, which must hold the configuration's. Free `out` even on failure.
 */
tc_status tc_configured_plan(tc_configured *out, const tc_config_entry *entries, size_t count,
                             tc_secrets *secrets, const tc_configured_options *options,
                             tc_error *err);
void tc_configured_free(tc_configured *plan);

#endif
