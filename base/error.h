/* Failing in one line: each function writes a message into err and returns the status. */
#ifndef TC_ERROR_H
#define TC_ERROR_H

#include "base/status.h"

#define TC_PRINTF(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
#define TC_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Writes the message. err may be NULL, and its own text may be among the arguments. */
void tc_error_set(tc_error *err, const char *format, ...) TC_PRINTF(2, 3);

/* A macro, so that the compiler and the analyser can see which status comes back. */
#define tc_fail(err, status, ...) (tc_error_set((err), __VA_ARGS__), (status))

static inline tc_status tc_fail_memory(tc_error *err)
{
    return tc_fail(err, TC_ENOMEM, "out of memory");
}

/* Writes "<message>: <the meaning of errno>". */
void tc_error_set_errno(tc_error *err, const char *format, ...) TC_PRINTF(2, 3);

#define tc_fail_errno(err, ...) (tc_error_set_errno((err), __VA_ARGS__), TC_EIO)

/* Puts "<place>: " in front of the message that err already holds. */
void tc_error_prefix(tc_error *err, const char *format, ...) TC_PRINTF(2, 3);

#define tc_fail_at(err, status, ...) (tc_error_prefix((err), __VA_ARGS__), (status))

#endif
