/* What a store holds, as `snapshots` and `import` show it. */
#ifndef TC_RENDER_SNAPSHOTS_H
#define TC_RENDER_SNAPSHOTS_H

#include "output/document.h"
#include "store/snapshot.h"

typedef struct {
    const tc_snapshot *snapshot;
    size_t outcomes[TC_OUTCOME_COUNT];
} tc_holding;

/* A table, and under it a line for each snapshot that is incomplete or otherwise special. */
void tc_show_holdings(tc_doc *doc, const tc_holding *holdings, size_t count);

/* A new object: the keys of tc_snapshot_json, and what the snapshot holds and how it was made. */
json_t *tc_holding_json(const tc_holding *holding);

#define TC_HOLDING_COLUMNS                                                                         \
    "id,source,series,unit,taken_at,finished,complete,shortfall,invented,subjects,ok,definitions," \
    "repeats,live,supplied,selected_on,digest,made_by"

#endif
