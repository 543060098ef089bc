/* Prose that hides in a text as Base64, hexadecimal, or %XX, \xXX and \u00XX escapes. */
#ifndef TC_DECODE_H
#define TC_DECODE_H

#include "base/buf.h"
#include "scanner/text/span.h"

enum { TC_SHORTEST_PAYLOAD = 20 };

/*
 * Appends each run that decodes to printable text, with an empty line after it, and returns the
 * part of `text` from the first such run to the last.
 */
tc_span tc_decode_payloads(tc_buf *out, tc_str text);

#endif
