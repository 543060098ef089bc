/*
 * A text or a regular expression to look for. Case does not matter, and text is searched both as it
 * was served and folded (scanner/text/fold.h), so that a disguise does not make "never served"
 * true.
 */
#ifndef TC_NEEDLE_H
#define TC_NEEDLE_H

#include "base/arena.h"
#include "scanner/definition/tool.h"

typedef struct tc_needle tc_needle;

/* In plain text, any run of white space matches any other. */
tc_status tc_needle_new(tc_needle **out, tc_str text, bool is_regex, tc_error *err);
void tc_needle_free(tc_needle *needle);

/* The first match in a tool, a prompt or a resource, or in a server's instructions. */
typedef struct tc_needle_match {
    tc_str tool; /* ptr is NULL outside the tools */
    tc_fields field;
    tc_str location;
    tc_str text;       /* the match, cut if it is long, and some text around it */
    size_t start, end; /* of the match, in that */
    struct tc_needle_match *next;
} tc_needle_match;

/*
 * Lists the matches of a server in the arena; NULL with none. Adds the texts on which the pattern
 * hit a limit to *undecided.
 */
tc_status tc_needle_search(tc_needle_match **out, size_t *undecided, tc_needle *needle,
                           const tc_server *server, tc_arena *arena, tc_error *err);

#endif
