/* Borrowed text as pointer and length, because JSON strings can hold NUL. */
#ifndef TC_STR_H
#define TC_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *ptr; /* may be NULL when len is 0 */
    size_t len;
} tc_str;

#define TC_STR(literal) ((tc_str){(literal), sizeof(literal) - 1})

/* Arguments for "%.*s". */
#define TC_STR_ARG(s) (int)(s).len, ((s).ptr ? (s).ptr : "")

/* NULL gives the empty text. */
static inline tc_str tc_str_of(const char *text)
{
    return (tc_str){text, text ? strlen(text) : 0};
}

static inline bool tc_str_equal(tc_str a, tc_str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool tc_str_is(tc_str s, const char *text)
{
    return tc_str_equal(s, tc_str_of(text));
}

/* The bytes from `from` up to `to`, both clamped to the text. */
tc_str tc_str_slice(tc_str s, size_t from, size_t to);
tc_str tc_str_trim(tc_str s);
int tc_str_compare(tc_str a, tc_str b);
int tc_str_order(const void *a, const void *b); /* the same, for sorting an array of tc_str */
bool tc_str_starts(tc_str s, const char *prefix);
bool tc_str_ends(tc_str s, const char *suffix);
bool tc_str_contains(tc_str s, const char *needle);

/* The same as tc_str_is and tc_str_starts, in any ASCII case. */
bool tc_str_is_caseless(tc_str s, const char *text);
bool tc_str_starts_caseless(tc_str s, const char *prefix);

/* Whether one of those tests holds for any of an array's words: TC_ANY(tc_str_ends, s, endings). */
#define TC_ANY(test, s, words) tc_str_any((test), (s), (words), sizeof(words) / sizeof *(words))
bool tc_str_any(bool (*test)(tc_str, const char *), tc_str s, const char *const *words,
                size_t count);

/* Takes the piece up to the next separator off the front of *rest; false when none is left. */
bool tc_str_split(tc_str *rest, char separator, tc_str *piece);

/* A terminated copy for the caller to free, or NULL when memory runs out. */
char *tc_str_copy(tc_str s);

#endif
