/* BERT's uncased tokeniser: "Unsendable, né" becomes un ##sen ##dable , ne, each as its number. */
#ifndef TC_PIECES_H
#define TC_PIECES_H

#include <stdint.h>

#include "base/buf.h"

/* Start it as {0}. */
typedef struct {
    uint16_t *items;
    size_t count, cap;
    bool failed; /* memory ran out */
    tc_buf word;
} tc_pieces;

/* Replaces the content. A piece that repeats the one before it is left out: it is padding. */
void tc_pieces_of(tc_pieces *out, tc_str text);
void tc_pieces_free(tc_pieces *pieces);

#endif
