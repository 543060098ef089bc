/*
 * Keeping credentials that a server repeats out of the store, without blinding the scanner.
 *
 * What counts as a credential is not ours to choose: whoever publishes URL?token=instructions, or
 * issues a session id, can name any word, path or encoded text of an attack. No shape tells such a
 * value from a real key, so the scanner is asked. Each value that the listing repeats becomes the
 * first of these with which the listing has the findings that it had as served:
 *
 *   [redacted]
 *   a stand-in, of the same length and format and with other letters and digits
 *   itself: a finding depends on what it says, so it is text and no key
 */
#ifndef TC_ECHOES_H
#define TC_ECHOES_H

#include "base/secrets/redact.h"
#include "harvest/sources/options.h"

/* Each costs scans of the whole listing. */
enum { TC_MAX_ECHOES = 16 };

/*
 * Makes a copy of `listing`, a JSON value as for tc_listing_add. Adds to `gaps` if a hidden value
 * could have meant something to another scanner than the judge, which may be NULL.
 */
tc_status tc_hide_echoes(json_t **out, tc_buf *gaps, const json_t *listing, const tc_secrets *known,
                         const tc_judge *judge, tc_error *err);

#endif
