/* A corpus as the learned model reads it, for training and for seeing why a text scored as it did.
 */
#ifndef TC_RULE_SENTENCES_H
#define TC_RULE_SENTENCES_H

#include <jansson.h>

#include "analyze/detect/walk.h"
#include "scanner/learned/cache.h"

#define TC_SENTENCE_COLUMNS "source,server,tool,text,pieces,foreign,score"

typedef struct {
    bool scored;
    tc_cache *cache; /* may be NULL */

    /* Takes over each row, which is NULL if memory ran out. */
    tc_status (*take)(json_t *row, void *context, tc_error *err);
    void *context;
} tc_sentence_listing;

tc_status tc_list_sentences(const tc_scope *scope, const tc_sentence_listing *listing,
                            tc_error *err);

#endif
