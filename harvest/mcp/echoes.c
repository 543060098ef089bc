#include "harvest/mcp/echoes.h"

#include "base/io/path.h"
#include "scanner/definition/gap.h"

/* A stand-in may by chance move a learned score across its threshold, so several are tried. */
enum { STAND_INS = 4 };

typedef struct {
    const json_t *listing;
    const tc_judge *judge;
    tc_digest as_served;
    tc_echo echoes[TC_MAX_ECHOES + 1];
    size_t count;
    json_t *hidden; /* the listing with the echoes so far replaced */
} hiding;

static tc_status try_newest(bool *harmless, hiding *state, tc_error *err)
{
    json_t *candidate = tc_replace_json(state->listing, state->echoes);
    tc_digest found;
    tc_status status = candidate
                           ? state->judge->findings(&found, candidate, state->judge->context, err)
                           : tc_fail_memory(err);

    *harmless = status == TC_OK && memcmp(&found, &state->as_served, sizeof found) == 0;
    json_decref(*harmless ? state->hidden : candidate);
    if (*harmless)
        state->hidden = candidate;
    return status;
}

static bool may_be_text(tc_str value)
{
    return tc_str_contains(value, " ") || (tc_path_like(value) && !tc_secret_is_opaque(value));
}

static tc_status hide_one(hiding *state, tc_buf *gaps, tc_str value, tc_error *err)
{
    tc_echo *echo = &state->echoes[state->count++];
    tc_status status = TC_OK;
    bool harmless = false;

    for (unsigned way = 0; status == TC_OK && !harmless && way <= STAND_INS; way++) {
        *echo = (tc_echo){value, way};
        status = try_newest(&harmless, state, err);
    }
    if (!harmless)
        state->echoes[--state->count] = (tc_echo){0};
    else if (may_be_text(value))
        tc_gap_add(gaps, "words or a path were hidden, as they were given as a credential");
    return status;
}

tc_status tc_hide_echoes(json_t **out, tc_buf *gaps, const json_t *listing, const tc_secrets *known,
                         const tc_judge *judge, tc_error *err)
{
    hiding state = {listing, judge, .hidden = json_incref((json_t *)listing)};
    tc_secrets echoed = {0};
    tc_status status;

    tc_secrets_within(&echoed, known, listing);
    if ((status = tc_secrets_status(&echoed, err)) != TC_OK || echoed.values.count == 0)
        goto done;
    if (!judge || echoed.values.count > TC_MAX_ECHOES) {
        tc_gap_add(gaps, "values that were given as credentials were hidden unread");
        json_decref(state.hidden);
        status = (state.hidden = tc_redact_json(listing, &echoed)) ? TC_OK : tc_fail_memory(err);
        goto done;
    }
    status = judge->findings(&state.as_served, listing, judge->context, err);
    for (size_t i = 0; status == TC_OK && i < echoed.values.count; i++)
        status = hide_one(&state, gaps, echoed.values.entries[i].key, err);
done:
    if (status == TC_OK)
        *out = json_incref(state.hidden);
    json_decref(state.hidden);
    tc_secrets_free(&echoed);
    return status;
}
