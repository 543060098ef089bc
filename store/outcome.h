/* What became of the attempt to read a subject's tools. */
#ifndef TC_OUTCOME_H
#define TC_OUTCOME_H

#include "base/str.h"

typedef enum {
    TC_OUTCOME_OK,
    TC_OUTCOME_NO_TOOLS,
    TC_OUTCOME_NOT_LISTED, /* the source does not know the tools */
    TC_OUTCOME_AUTH_REQUIRED,
    TC_OUTCOME_PAYMENT_REQUIRED,
    TC_OUTCOME_UNREACHABLE,
    TC_OUTCOME_TIMEOUT,
    TC_OUTCOME_BAD_REPLY,
    TC_OUTCOME_SKIPPED,
} tc_outcome;

enum { TC_OUTCOME_COUNT = TC_OUTCOME_SKIPPED + 1 };

const char *tc_outcome_name(tc_outcome outcome);
bool tc_outcome_parse(tc_outcome *out, tc_str name);

/* What an HTTP status means when it came in place of a listing. */
tc_outcome tc_outcome_of_status(int status);

/* Whether the outcome tells what tools the subject has. */
static inline bool tc_outcome_is_read(tc_outcome outcome)
{
    return outcome == TC_OUTCOME_OK || outcome == TC_OUTCOME_NO_TOOLS;
}

/* Whether the attempt went wrong or was not made, as opposed to giving an answer. */
static inline bool tc_outcome_is_failure(tc_outcome outcome)
{
    return outcome > TC_OUTCOME_NOT_LISTED;
}

#endif
