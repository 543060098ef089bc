#include "store/outcome.h"

/* Stores and corpus files hold these names. */
static const char *const names[TC_OUTCOME_COUNT] = {
    "ok",          "no_tools", "not_listed", "auth_required", "payment_required",
    "unreachable", "timeout",  "bad_reply",  "skipped",
};

const char *tc_outcome_name(tc_outcome outcome)
{
    return names[outcome];
}

bool tc_outcome_parse(tc_outcome *out, tc_str name)
{
    for (int i = 0; i < TC_OUTCOME_COUNT; i++) {
        if (tc_str_is(name, names[i])) {
            *out = (tc_outcome)i;
            return true;
        }
    }
    return false;
}

tc_outcome tc_outcome_of_status(int status)
{
    if (status == 401 || status == 403)
        return TC_OUTCOME_AUTH_REQUIRED;
    if (status == 402)
        return TC_OUTCOME_PAYMENT_REQUIRED;
    if (status == 408 || status == 504)
        return TC_OUTCOME_TIMEOUT;
    if (status == 404 || status == 407 || status == 410 || status == 429 || status >= 500)
        return TC_OUTCOME_UNREACHABLE;
    return TC_OUTCOME_BAD_REPLY;
}
