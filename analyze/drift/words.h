/* The difference between two texts, word by word. */
#ifndef TC_DRIFT_WORDS_H
#define TC_DRIFT_WORDS_H

#include "base/error.h"
#include "base/str.h"

typedef enum { TC_WORDS_KEPT, TC_WORDS_REMOVED, TC_WORDS_ADDED } tc_words_kind;

/* A run of words, each with the space in front of it. The kept and added runs make the new text. */
typedef struct {
    tc_words_kind kind;
    tc_str text;
} tc_words_run;

/* Start it as {0}, and free `runs`. */
typedef struct {
    tc_words_run *runs;
    size_t count, cap;
} tc_word_diff;

/*
 * Replaces the content of `out` with runs that borrow from the texts. Changed space shows only when
 * no word has changed. A rewrite too long to align in a few milliseconds is one removal and one
 * addition.
 */
tc_status tc_diff_words(tc_word_diff *out, tc_str before, tc_str after, tc_error *err);

#endif
