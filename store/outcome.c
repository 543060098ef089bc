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
