/* Placing an imported snapshot among those that the store holds already. */
#ifndef TC_HISTORY_H
#define TC_HISTORY_H

#include "store/snapshot.h"

/* Files of one source are parts of one harvest if their times are at most so far apart. */
enum { TC_HARVEST_PAUSE_HOURS = 23 };

/* Gives the undated subjects of an unfinished snapshot the time of its newest dated one, if any. */
tc_status tc_snapshot_date_undated(tc_store *store, int64_t id, tc_error *err);

/*
 * Finds a snapshot with an id below `before` that says what the finished snapshot `id` says, or has
 * it as a part; 0 for none. Without dates that can only be the last of its series, since a return
 * to an earlier state is news.
 */
tc_status tc_snapshot_find_twin(int64_t *twin, tc_store *store, int64_t id, int64_t before,
                                tc_error *err);

/*
 * If an earlier file held another part of the same harvest, moves its subjects into the snapshot
 * `id`, which is finished but not committed, and removes it. *part is its id, or 0.
 */
tc_status tc_snapshot_join_part(int64_t *part, tc_store *store, int64_t id, int64_t before,
                                tc_error *err);

#endif
