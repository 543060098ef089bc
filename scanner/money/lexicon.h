/* The words that the money classifier knows, read from a YAML file. docs/lexicon.md has the format.
 */
#ifndef TC_MONEY_LEXICON_H
#define TC_MONEY_LEXICON_H

#include "base/error.h"
#include "scanner/toolcensus.h"

typedef enum {
    TC_MONEY_NO_KIND,
    TC_MONEY_PAYMENT,
    TC_MONEY_REFUND,
    TC_MONEY_TRANSFER,
    TC_MONEY_TRADE,
    TC_MONEY_DEFI,
    TC_MONEY_PURCHASE,
} tc_money_kind;

enum { TC_MONEY_KIND_COUNT = TC_MONEY_PURCHASE + 1 };

/* "payment" and so on; NULL for TC_MONEY_NO_KIND. */
const char *tc_money_kind_name(tc_money_kind kind);

/* "default" or the path, and the SHA-256 of the file's text in hex. */
const char *tc_lexicon_name(const tc_lexicon *lexicon);
const char *tc_lexicon_digest(const tc_lexicon *lexicon);

#endif
