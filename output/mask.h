/*
 * The last guard against publishing a credential, which all output passes. It masks the values
 * that are known to be secret, keys of well-known formats, and what a URL names as a credential.
 * Digests, commits and other random-looking text stay: results are made of them.
 */
#ifndef TC_MASK_H
#define TC_MASK_H

#include "base/secrets/redact.h"

/* Learns the credentials that a text, such as a command line's word, names as such. */
void tc_mask_learn(tc_secrets *known, tc_str name, tc_str text);

/* Overwrites with stars, so that offsets into the text stay right. `known` may be NULL. */
void tc_mask(char *text, size_t len, const tc_secrets *known);

/* Takes over a value and returns it, or a masked copy. NULL stays NULL, as when memory runs out. */
json_t *tc_mask_json(json_t *value, const tc_secrets *known);

#endif
