/* One row of a registry, in any of the three shapes that it has had, brought to one. */
#ifndef TC_ENTRY_H
#define TC_ENTRY_H

#include <jansson.h>

#include "base/error.h"
#include "base/str.h"

enum { TC_MAX_REMOTES = 256, TC_MAX_REMOTE_HEADERS = 32 };

typedef enum { TC_LATEST_UNKNOWN, TC_LATEST_YES, TC_LATEST_NO } tc_latest;

/* A view of the row, which must outlive it. */
typedef struct {
    const char *name; /* NULL if the row has no usable one */
    tc_str version, status, published_at;
    tc_latest latest;
    const json_t *server;
} tc_entry;

tc_entry tc_entry_of(const json_t *row);

/*
 * What a harvest keeps of an entry until its server has been asked; NULL when memory runs out:
 *
 *   {"provenance": {"version": "1.2.0", "published_at": "...", ...},
 *    "remotes": [{"url": "https://...", "sse": false, "headers": ["X-Mode: all"]},
 *                {"url": "https://{org}...", "outcome": "skipped", "reason": "..."}]}
 *
 * A remote with an outcome is not to be asked. An entry without remotes has one such, with no URL.
 */
json_t *tc_entry_plan(const tc_entry *entry);

/* Of two plans for one name, whether the first is for the later version. */
bool tc_plan_is_newer(const json_t *plan, const json_t *other);

#endif
