/*
 * A loaded lexicon, as the classifier sees it. Every word and phrase is a term that carries all its
 * uses as bits, so that a verb fits an object when `verb_of & object_of` is not zero.
 */
#ifndef TC_MONEY_TERMS_H
#define TC_MONEY_TERMS_H

#include "base/buf.h"
#include "base/hash.h"
#include "base/map.h"
#include "scanner/money/lexicon.h"

enum { TC_MAX_ACTIONS = 128, TC_MAX_TERM_BYTES = 96 };

typedef __uint128_t tc_action_set; /* bit n is the lexicon's action n */

/* The keys of a lexicon's `roles`. */
enum {
    TC_TERM_MENTIONS = 1 << 0, /* makes a name a candidate: payment, order */
    TC_TERM_READS = 1 << 1,    /* get, estimate */
    TC_TERM_MANAGES = 1 << 2,  /* cancel, configure, build */
    TC_TERM_RECORD = 1 << 3,   /* makes the word before it a topic: swap "history" */
    TC_TERM_TAIL = 1 << 4,     /* leaves the word before it an action: swap "operation" */
    TC_TERM_FILLER = 1 << 5,   /* may stand before a sentence's verb: "this tool lets you" */
    TC_TERM_BREAK = 1 << 6,    /* ends a noun phrase: for, with */
    TC_TERM_JOIN = 1 << 7,     /* and, or */
    TC_TERM_PURPOSE = 1 << 8,  /* "to" pay, "by" paying */
    TC_TERM_NEGATES = 1 << 9,  /* not, before */
    TC_TERM_SECTION = 1 << 10, /* "Args:" ends the account of what a tool does */
    TC_TERM_INERT = 1 << 11,   /* anywhere, shows that nothing moves: unsigned */
    TC_TERM_PRETEND = 1 << 12, /* the same, in the name or the first sentence only: mock */
    TC_TERM_COMMITS = 1 << 13, /* in the first sentence, outweighs a later inert word */
    TC_TERM_AMOUNT = 1 << 14,  /* in a parameter's name, as are the next two */
    TC_TERM_CURRENCY = 1 << 15,
    TC_TERM_RECIPIENT = 1 << 16,
    TC_TERM_NEUTRAL = 1 << 17,  /* a phrase that only hides its words: "pay attention" */
    TC_TERM_DENIES = 1 << 18,   /* before a phrase that an action `says`, cancels it: no, without */
    TC_TERM_SELECTOR = 1 << 19, /* in a parameter's name, as are the next four: action */
    TC_TERM_QUANTITY = 1 << 20,
    TC_TERM_PRICE = 1 << 21,
    TC_TERM_ASIDE = 1 << 22,   /* makes it no amount, currency or recipient: "gas" price */
    TC_TERM_UNIT = 1 << 23,    /* cents, wei */
    TC_TERM_ARTICLE = 1 << 24, /* of a language whose adjectives follow the noun: un, uma */
    TC_TERM_ADDRESS = 1 << 25, /* in a parameter's name, shows that it is no amount: id */
    TC_TERM_LOOKUP = 1 << 26,  /* as the value of a selector, only reads: balance */
    TC_TERM_REFERS = 1 << 27,  /* the rest of its clause is about another tool: prefer */

    TC_TERM_CODE = 1 << 28, /* no lexicon has it: a part of an identifier in prose */
};

typedef struct {
    tc_str lemma; /* as the lexicon spells it */
    tc_action_set verb_of, object_of, supports, opposes, says;
    unsigned roles;
    bool listed;    /* false when it is only the start of a phrase, or only said */
    bool continues; /* a longer phrase starts with it */
    bool plural;    /* made by adding -s: a verb in a sentence, but a noun in a name */
    bool gerund;    /* made by adding -ing */
} tc_term;

struct tc_lexicon {
    tc_map index; /* folded words with one blank between them, to a place in `terms` */
    tc_term *terms;
    size_t term_count, term_cap;
    tc_money_kind kinds[TC_MAX_ACTIONS];
    size_t action_count;
    tc_action_set bare;    /* actions whose verb needs no object */
    tc_action_set guarded; /* actions that need a supporting word */
    tc_action_set conditional;
    tc_action_set unprompted; /* actions whose sayings need no verb or object before them */
    const tc_term *ticker;    /* what an unknown word in capitals counts as, or NULL */
    const tc_term *price;     /* the same for a number after a currency sign */
    tc_arena arena;
    const char *name;
    char digest[TC_SHA256_HEX_SIZE];
};

/* NULL when no term is, or starts with, those folded words. */
const tc_term *tc_term_find(const tc_lexicon *lexicon, tc_str key);

/* Gives a word or phrase, and its English inflections, the uses set in `uses`. */
tc_status tc_term_add(tc_lexicon *lexicon, tc_str text, const tc_term *uses, tc_error *err);

#endif
