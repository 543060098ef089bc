/* What the parts of harvest/target share. Each kind of argument has a file of its own. */
#ifndef TC_TARGET_LOADER_H
#define TC_TARGET_LOADER_H

#include "harvest/target/target.h"

typedef struct {
    tc_targets *list;
    const tc_target_options *options;
    tc_target *target; /* the one in hand, which is the list's last */
    const char **ids;  /* of the snapshots so far, as tc_snapshots_choose takes them */
    size_t id_count, id_cap;
} tc_loader;

/* Adds an empty target. */
tc_status tc_loader_begin(tc_loader *loader, tc_target_kind kind, tc_str name, const char *path,
                          tc_error *err);

/* Gives the target a snapshot of the scratch store. */
tc_status tc_loader_keep(tc_loader *loader, int64_t snapshot, tc_error *err);

/* Turns a fault of the input into the target's `failure`. Returns any other status. */
tc_status tc_loader_end(tc_loader *loader, tc_status status, tc_error *err);

/* Takes back the target in hand, which has no snapshot. */
void tc_loader_drop(tc_loader *loader);

/* file.c. A file that the user has not `named` may turn out to hold nothing, which is no failure.
 */
tc_status tc_load_file(tc_loader *loader, const char *path, bool named, tc_error *err);

/* folder.c: a folder, or one source file. */
tc_status tc_load_source(tc_loader *loader, const char *path, tc_error *err);

/* strays.c. Each adds to the list's strays, from the target in hand. */
tc_status tc_load_strays_of_file(tc_loader *loader, tc_error *err);
tc_status tc_load_strays_of_snapshot(tc_loader *loader, int64_t snapshot, tc_error *err);

/* Beside its tools, a saved request may hold the command or the header that it was sent with. */
void tc_learn_secrets_of_strays(tc_targets *list);

/* live.c */
bool tc_is_remote_target(const char *argument);
tc_status tc_load_remote(tc_loader *loader, const char *argument, tc_error *err);
tc_status tc_load_command(tc_loader *loader, const char *const *argv, tc_error *err);

/* If the target in hand is a configuration, asks its servers, or names those that are not. */
tc_status tc_load_configured(tc_loader *loader, bool run, tc_error *err);

#endif
