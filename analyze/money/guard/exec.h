/* Asking a guard's own code about made-up calls. docs/guard.md has the protocol. */
#ifndef TC_MONEY_GUARD_EXEC_H
#define TC_MONEY_GUARD_EXEC_H

#include "analyze/money/job.h"

enum { TC_GUARD_SECONDS = 60, TC_MAX_GUARD_CHOICES = 64, TC_MAX_GUARD_ANSWER_BYTES = 64 << 10 };

/*
 * Runs the command once for the job's current snapshot. Appends a byte for each tool, in the order
 * of a sweep: 1 if it stops every call to the tool.
 */
tc_status tc_guard_ask(tc_buf *stopped, const tc_money_job *job, const char *command,
                       tc_error *err);

#endif
