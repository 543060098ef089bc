/* Reading names as words: "sendHTTPRequest" and "send_http-request" both hold three. */
#ifndef TC_IDENTIFIER_H
#define TC_IDENTIFIER_H

#include "base/buf.h"

/*
 * Whether the character at `at` is a capital that starts a word. In "sendETHPayment" words start at
 * E and P; in "sendNFTs" the s is a plural.
 */
bool tc_identifier_starts_word(tc_str name, size_t at);

/* Appends the words with one space between them. Their case stays. */
void tc_identifier_words(tc_buf *out, tc_str name);

#endif
