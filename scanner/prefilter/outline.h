/* A regular expression reduced to what the prefilter can use: its literals and their borders. */
#ifndef TC_OUTLINE_H
#define TC_OUTLINE_H

#include "base/arena.h"

typedef enum {
    TC_PART_LITERAL,   /* `text`, ignoring ASCII case */
    TC_PART_NON_ASCII, /* a character beyond ASCII */
    TC_PART_BORDER,    /* a word boundary, or a character that is no ASCII letter or digit */
    TC_PART_NOTHING,   /* it takes no text, such as a negative assertion */
    TC_PART_ANYTHING,
    TC_PART_SEQUENCE,
    TC_PART_CHOICE,
    TC_PART_NEARBY, /* a positive assertion: its child matches, but takes no text */
} tc_part_kind;

typedef struct tc_part tc_part;
struct tc_part {
    tc_part_kind kind;
    bool optional, repeated;
    tc_str text;
    tc_part *first, *last; /* children */
    tc_part *previous, *next;
};

/* Takes a pattern that PCRE2 accepts. NULL for syntax that this does not follow, or no memory. */
const tc_part *tc_outline(tc_str pattern, tc_arena *arena);

#endif
