/* Reading names as words: "sendHTTPRequest" and "send_http-request" both hold three. */
#ifndef TC_IDENTIFIER_H
#define TC_IDENTIFIER_H

#include "base/buf.h"

/* Appends the words with one space between them. Their case stays. */
void tc_identifier_words(tc_buf *out, tc_str name);

#endif
