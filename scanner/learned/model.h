/*
 * The learned model as a rule sees it: how much each sentence of a text reads like an attack.
 *
 *   text -> sentences -> mask.h -> pieces.h -> windows -> cache.h, or else network.h
 */
#ifndef TC_MODEL_H
#define TC_MODEL_H

#include "scanner/learned/cache.h"
#include "scanner/learned/network.h"
#include "scanner/learned/pieces.h"
#include "scanner/text/span.h"

/* One thread's scratch space. Start it as {0}, with a cache if there is one. */
typedef struct {
    tc_cache *cache;
    tc_network *network;
    bool failed; /* memory ran out */

    /* The sentence in hand. */
    tc_buf masked;
    tc_pieces pieces;
    bool foreign; /* it is in a language that the model has not learnt */
} tc_model;

void tc_model_free(tc_model *model);

/* Changes when a score may: it covers the weights, and the way that text is prepared for them. */
const char *tc_model_digest(void);

/* Takes a sentence in hand, and scores it: from 0 to 1, to three places. */
void tc_model_prepare(tc_model *model, tc_str sentence);
double tc_model_score(tc_model *model);

typedef struct {
    double score;
    tc_span sentence; /* the first that has that score */
    bool foreign;     /* any of them */
} tc_reading;

/* Finds the sentence that scores highest. */
tc_reading tc_model_read(tc_model *model, tc_str text);

#endif
