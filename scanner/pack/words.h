/*
 * A pack's named word lists, and the step from a pattern as packs write it to plain PCRE2:
 *
 *   do not {{tell}}    with    tell: [tell, inform]    becomes    do\s+not\s+(?:tell|inform)
 */
#ifndef TC_WORDS_H
#define TC_WORDS_H

#include "base/buf.h"
#include "base/io/yaml_tree.h"
#include "base/map.h"

enum { TC_MAX_PATTERN_BYTES = 60000, TC_MAX_LIST_NESTING = 32 };

typedef struct tc_word_list tc_word_list;

/* One item of a list, written out. */
typedef struct {
    const tc_yaml *node;
    tc_str source;
} tc_word;

/* Start it as {0}. */
typedef struct {
    tc_map names; /* to an index into lists */
    tc_word_list *lists;
    size_t list_count, list_cap;
    tc_word *items; /* every item written out so far, inner lists first */
    size_t item_count, item_cap;
    tc_arena arena;
} tc_words;

/* Adds the lists of a `words` map. One that is there is replaced, and may name its old self. */
tc_status tc_words_define(tc_words *words, const tc_yaml *map, tc_error *err);

/* Writes out every list, so that a mistake in an unused one is found too. */
tc_status tc_words_check(tc_words *words, tc_error *err);

/* Appends the pattern as PCRE2 source. */
tc_status tc_words_expand(tc_buf *out, tc_words *words, const tc_yaml *pattern, tc_error *err);

/* Adds the lists that some patterns use to an object. Like tc_json_with, it takes the object over.
 */
json_t *tc_words_used(json_t *lists, const tc_words *words, const tc_yaml *patterns);

void tc_words_free(tc_words *words);

/* Whether every match is sure to begin at ^. In doubt it is not. */
bool tc_is_anchored(tc_str source);

/* The length of the character class that begins `text`. */
size_t tc_class_length(tc_str text);

#endif
