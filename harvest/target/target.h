/* Whatever a user points a command at, loaded into a scratch store (store/store.h). */
#ifndef TC_TARGETS_H
#define TC_TARGETS_H

#include "harvest/sources/options.h"
#include "scanner/config/config.h"
#include "store/snapshot.h"

typedef enum {
    TC_TARGET_FILE,     /* a path or "-": whatever `import` reads, or a client configuration */
    TC_TARGET_SOURCE,   /* a directory of source code, or one source file */
    TC_TARGET_URL,      /* a live server */
    TC_TARGET_SMITHERY, /* smithery:NAME */
} tc_target_kind;

/* All zero is the default. */
typedef struct {
    bool live;                         /* for files, as for `import` */
    tc_fields supplies;                /* the same */
    const char *const *headers;        /* for URLs; NULL, or a list that ends with NULL */
    const tc_harvest_options *harvest; /* NULL: TC_HARVEST_DEFAULTS */
} tc_target_options;

/* Start it as {0}. */
typedef struct {
    tc_target_kind kind;
    char *name;             /* the argument without its credentials; set even on failure */
    tc_snapshots snapshots; /* none for a configuration that holds no definitions */
    bool is_config;
    tc_config config;
    tc_json_places document; /* root is NULL unless the file is one JSON document of tools */
    tc_secrets secrets;      /* that were sent to a server, which may repeat them */
} tc_target;

/*
 * A server that fails is an outcome in its snapshot, not an error: look at the outcomes before
 * calling anything clean. A configuration's servers are neither started nor contacted. A message
 * names the target and holds no credential. Free `out` even on failure.
 */
tc_status tc_target_load(tc_target *out, tc_store *scratch, const char *argument,
                         const tc_target_options *options, tc_error *err);
void tc_target_free(tc_target *target);

#endif
