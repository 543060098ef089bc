/* A spending guard's list of tool names, and the way that it matches them. */
#ifndef TC_MONEY_GUARD_LIST_H
#define TC_MONEY_GUARD_LIST_H

#include "base/buf.h"

enum { TC_MAX_GUARD_ENTRIES = 100000 };

/* Patterns that no literal part tells apart, all of which a name may have to be tried against. */
enum { TC_MAX_LIKE_PATTERNS = 1000 };

/* Only a substring ignores case, and only that of ASCII letters. It is the default, but for a
 * list that `vocab` wrote. */
typedef enum {
    TC_MATCH_SUBSTRING,
    TC_MATCH_EXACT,
    TC_MATCH_GLOB,
    TC_MATCH_REGEX,
    TC_MATCH_DEFAULT
} tc_guard_match;

#define TC_GUARD_MATCH_NAMES "substring|exact|glob|regex"

const char *tc_guard_match_name(tc_guard_match match);

typedef struct tc_guard_list tc_guard_list; /* for one thread at a time */

/* Reads a file, or "-". A list with no entry is an error; errors give file and line. */
tc_status tc_guard_list_load(tc_guard_list **out, const char *path, tc_guard_match match,
                             tc_error *err);
void tc_guard_list_free(tc_guard_list *list);

size_t tc_guard_list_size(const tc_guard_list *list);
tc_guard_match tc_guard_list_match(const tc_guard_list *list);

/* Fails if a pattern hits its match limit, since a miss would be a guess. */
tc_status tc_guard_list_catches(bool *out, tc_guard_list *list, tc_str name, tc_error *err);

/* Appends text with its ASCII letters in lower case, as a substring match sees it. */
void tc_put_guard_folded(tc_buf *out, tc_str text);

#endif
