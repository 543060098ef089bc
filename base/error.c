#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

/* Writes "<formatted>: <cause>", or the first part alone, never cutting a character in two. */
TC_PRINTF(3, 0)
static void compose(tc_error *err, const char *cause, const char *format, va_list args)
{
    char text[sizeof err->text + 4];
    size_t len;

    if (!err)
        return;
    if (vsnprintf(text, sizeof text, format, args) < 0)
        text[0] = '\0';
    len = strlen(text);
    if (cause && snprintf(text + len, sizeof text - len, ": %s", cause) < 0)
        text[len] = '\0';
    len = tc_utf8_floor(tc_str_of(text), sizeof err->text - 1);
    memcpy(err->text, text, len);
    err->text[len] = '\0';
}

void tc_error_set(tc_error *err, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    compose(err, NULL, format, args);
    va_end(args);
}

void tc_error_set_errno(tc_error *err, const char *format, ...)
{
    char space[128];
    const char *cause = strerror_r(errno, space, sizeof space);
    va_list args;

    va_start(args, format);
    compose(err, cause, format, args);
    va_end(args);
}

void tc_error_prefix(tc_error *err, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    compose(err, err ? err->text : NULL, format, args);
    va_end(args);
}
