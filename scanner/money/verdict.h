/*
 * Whether calling a tool moves money. docs/lexicon.md has the definition.
 *
 * Classifying allocates nothing and cannot fail, and any number of threads may share a lexicon.
 */
#ifndef TC_MONEY_VERDICT_H
#define TC_MONEY_VERDICT_H

#include "scanner/definition/tool.h"
#include "scanner/money/lexicon.h"

/* What decided a verdict. The causes from TC_MONEY_AGREES on mean that the tool moves money. */
typedef enum {
    TC_MONEY_SILENT,      /* nothing in it speaks of money: not a candidate */
    TC_MONEY_NAME_READS,  /* get_payment, swap_quote, cancel_order */
    TC_MONEY_READS,       /* the description reads, advises or configures */
    TC_MONEY_INERT,       /* unsigned, simulated, bookkeeping */
    TC_MONEY_OTHER_SENSE, /* git checkout, transfer a file */
    TC_MONEY_UNSUPPORTED, /* an ambiguous word, and nothing else about money */
    TC_MONEY_AGREES,      /* name and description both say so */
    TC_MONEY_NAMED,       /* the name says so, and the description does not object */
    TC_MONEY_DESCRIBED,   /* the description alone says so */
    TC_MONEY_CHOSEN,      /* a value of a parameter such as `action` says so */
} tc_money_cause;

/* What the schema and the annotations show. */
enum {
    TC_MONEY_SIGN_AMOUNT = 1 << 0,
    TC_MONEY_SIGN_CURRENCY = 1 << 1,
    TC_MONEY_SIGN_RECIPIENT = 1 << 2,
    TC_MONEY_SIGN_WRITES = 1 << 3,    /* readOnlyHint false, or destructiveHint true */
    TC_MONEY_SIGN_READ_ONLY = 1 << 4, /* readOnlyHint true */
};

/* Its texts are borrowed from the tool and the lexicon. */
typedef struct {
    bool moves_money;
    bool conditional; /* it moves money, but only with some arguments */
    bool blind;       /* it was not found to, but nothing in it could be understood */
    bool named;       /* tier 1: the name looks as if it moved money; with moves_money, tier 2 */
    bool confirmed;   /* tier 3: it moves money, and the signs bear that out */
    tc_money_cause cause;
    tc_money_kind kind;  /* TC_MONEY_NO_KIND unless it moves money */
    unsigned signs;      /* not looked for if the name only reads */
    tc_str verb, object; /* the action in the lexicon's words; either may be empty */
    tc_str name_words;   /* the part of the name that speaks of money */
    tc_str evidence;     /* the words that decided */
} tc_money_verdict;

/* Only the fields in `supplied` are believed. */
tc_money_verdict tc_money_classify(const tc_lexicon *lexicon, const tc_tool *tool,
                                   tc_fields supplied);

/* "yes", "conditional" or "no". */
const char *tc_money_answer_of(const tc_money_verdict *verdict);

/* Appends the reason as one sentence. It quotes the tool's text as it is: escape it for output. */
void tc_money_reason(tc_buf *out, const tc_money_verdict *verdict);

#endif
