/* What `verify` keeps: a model's replies, and the last result of each test. Writes are committed.
 */
#ifndef TC_VERIFICATION_H
#define TC_VERIFICATION_H

#include <jansson.h>

#include "base/buf.h"
#include "base/hash.h"
#include "store/store.h"

typedef struct {
    tc_digest hash; /* of the request and the trial's number */
    size_t trial;
    const json_t *request;
} tc_exchange;

/* The endpoint must hold no credential. */
tc_status tc_exchange_put(tc_store *store, const tc_exchange *exchange, const char *endpoint,
                          const json_t *reply, tc_error *err);

/*
 * Gives the endpoint's reply, or NULL. If `endpoint` is empty, any will do, and the one that
 * answered last is appended to it.
 */
tc_status tc_exchange_get(json_t **reply, tc_buf *endpoint, tc_store *store,
                          const tc_exchange *exchange, tc_error *err);

/* Keeps a result in place of any with the same "id". */
tc_status tc_verification_put(tc_store *store, const json_t *result, tc_error *err);

/*
 * A new array of all results, by server and tool. Each is an entry of `tests` in the JSON of
 * `verify`: see analyze/verify/result.h.
 */
tc_status tc_verifications_read(json_t **out, tc_store *store, tc_error *err);

#endif
