#include "base/error.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"

#define ELLIPSIS "..."

enum { LEAST_PLACE = 120 };

/* A long place, such as a deep path, loses its front, so that its line and the cause are kept. */
static const char *shorten(const char *place, size_t cause_len, size_t room)
{
    size_t len = strlen(place),
           most = cause_len < room - LEAST_PLACE ? room - cause_len : LEAST_PLACE;

    if (len <= most)
        return place;
    for (place += len - most + strlen(ELLIPSIS); (*place & 0xC0) == 0x80;)
        place++;
    return place;
}

/* Writes "<formatted>: <cause>", or the first part alone, never cutting a character in two. */
TC_PRINTF(3, 0)
static void compose(tc_error *err, const char *cause, const char *format, va_list args)
{
    char first[PATH_MAX + sizeof err->text], text[sizeof err->text + 4];
    const char *kept = first;
    size_t len;

    if (!err)
        return;
    if (vsnprintf(first, sizeof first, format, args) < 0)
        first[0] = '\0';
    if (cause)
        kept = shorten(first, strlen(cause), sizeof err->text - sizeof ": ");
    if (snprintf(text, sizeof text, "%s%s%s%s", kept == first ? "" : ELLIPSIS, kept,
                 cause ? ": " : "", cause ? cause : "") < 0)
        text[0] = '\0';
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
