/*
 * One regular expression. It is compiled when it is first needed, since the prefilter spares most
 * patterns nearly all work. ASCII text gets a form of its own, because PCRE2 is several times
 * faster without Unicode.
 */
#ifndef TC_PATTERN_H
#define TC_PATTERN_H

#include "scanner/match/context.h"
#include "scanner/text/span.h"

/* The work allowed at one starting point, and the memory allowed for backtracking. */
enum { TC_MATCH_LIMIT = 1000000, TC_MATCH_STACK_BYTES = 1 << 20 };

/* The work allowed in all, on a text that is long enough for that to matter. */
enum { TC_LONG_TEXT_BYTES = 32768, TC_MOVES_A_BYTE = 500, TC_MAX_MOVES = 100000000 };

/* Put at both ends of a pattern for whole words: anywhere but between two word characters. */
#define TC_WORD_EDGE "(?!(?<=\\w)\\w)"

typedef struct tc_pattern tc_pattern;
typedef struct tc_matcher tc_matcher; /* one thread's scratch space */

typedef enum { TC_NO, TC_YES, TC_UNDECIDED } tc_answer;

/* The source is borrowed. NULL when memory runs out. */
tc_pattern *tc_pattern_new(tc_str source);
void tc_pattern_free(tc_pattern *pattern);
tc_str tc_pattern_source(const tc_pattern *pattern);

/* Finds mistakes now rather than at first use. The message gives the cause alone. */
tc_status tc_pattern_check(tc_pattern *pattern, tc_error *err);

/* Callouts put their questions to `context`. NULL when memory runs out. */
tc_matcher *tc_matcher_new(tc_context *context);
void tc_matcher_free(tc_matcher *matcher);

/* Finds the first match. Several threads may share the pattern. */
tc_answer tc_pattern_find(tc_span *out, tc_pattern *pattern, tc_str text, tc_matcher *matcher);

/* Why the last TC_UNDECIDED was given, as a constant. */
const char *tc_matcher_reason(const tc_matcher *matcher);

#endif
