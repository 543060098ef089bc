/*
 * Text as a series of folded words, and those as the lexicon's terms.
 *
 *   "stripe.createPaymentLinkV2"  words: stripe create payment link v 2
 *                                 terms: stripe, create, payment link, v, 2
 *
 * Chinese, Japanese and Korean are cut into single characters, which the longest phrase in the
 * lexicon joins again, so no dictionary is needed.
 */
#ifndef TC_MONEY_TOKENS_H
#define TC_MONEY_TOKENS_H

#include "scanner/money/terms.h"

enum { TC_MAX_WORD_BYTES = 32 };

/* The strongest punctuation before a word. */
typedef enum { TC_GAP_NONE, TC_GAP_COMMA, TC_GAP_PAUSE, TC_GAP_SENTENCE } tc_gap;

typedef struct {
    tc_str text;
    size_t at;
    bool identifier; /* capitals start words, and no punctuation ends a sentence */
} tc_speller;

typedef struct {
    tc_str source;
    char folded[TC_MAX_WORD_BYTES]; /* lower case, no accents; a longer word is cut */
    size_t len;
    tc_gap gap;
    bool ideograph;
} tc_spelling;

bool tc_speller_next(tc_speller *words, tc_spelling *out);

typedef struct {
    const tc_term *term; /* never NULL: an unknown word has a term with no uses */
    tc_str source;
    tc_gap gap;
    bool ideograph;

    /* The longest phrase from here that an action `says`, or NULL. It hides no words. */
    const tc_term *saying;
    tc_str said;
} tc_token;

/* Fills `tokens` and returns how many there are. */
size_t tc_tokenize(tc_token *tokens, size_t cap, const tc_lexicon *lexicon, tc_speller words);

static inline size_t tc_tokenize_name(tc_token *tokens, size_t cap, const tc_lexicon *lexicon,
                                      tc_str name)
{
    return tc_tokenize(tokens, cap, lexicon, (tc_speller){.text = name, .identifier = true});
}

/* The first token with one of the roles, or NULL. */
const tc_token *tc_find_role(const tc_token *tokens, size_t count, unsigned roles);

#endif
