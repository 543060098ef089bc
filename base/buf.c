#include "base/buf.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

bool tc_buf_reserve(tc_buf *buf, size_t extra)
{
    size_t cap = buf->cap + buf->cap / 2 + 64;
    char *data = NULL;

    if (buf->failed)
        return false;
    if (extra < buf->cap - buf->len)
        return true;
    if (extra < SIZE_MAX / 2 - buf->len) {
        if (cap <= buf->len + extra)
            cap = buf->len + extra + 1;
        data = realloc(buf->data, cap);
    }
    if (!data) {
        buf->failed = true;
        return false;
    }
    data[buf->len] = '\0';
    buf->data = data;
    buf->cap = cap;
    return true;
}

void tc_buf_add(tc_buf *buf, const void *bytes, size_t len)
{
    if (len == 0 || !tc_buf_reserve(buf, len))
        return;
    memcpy(buf->data + buf->len, bytes, len);
    buf->len += len;
    buf->data[buf->len] = '\0';
}

void tc_buf_put(tc_buf *buf, tc_str text)
{
    tc_buf_add(buf, text.ptr, text.len);
}

void tc_buf_puts(tc_buf *buf, const char *text)
{
    tc_buf_put(buf, tc_str_of(text));
}

void tc_buf_putc(tc_buf *buf, char c)
{
    if (!tc_buf_reserve(buf, 1))
        return;
    buf->data[buf->len++] = c;
    buf->data[buf->len] = '\0';
}

void tc_buf_repeat(tc_buf *buf, char c, size_t count)
{
    if (!tc_buf_reserve(buf, count))
        return;
    memset(buf->data + buf->len, c, count);
    buf->len += count;
    buf->data[buf->len] = '\0';
}

void tc_buf_printf(tc_buf *buf, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    tc_buf_vprintf(buf, format, args);
    va_end(args);
}

void tc_buf_vprintf(tc_buf *buf, const char *format, va_list args)
{
    /* The first try learns the length, and is the only one when the room suffices. */
    for (size_t need = 0; tc_buf_reserve(buf, need);) {
        size_t room = buf->cap - buf->len;
        va_list copy;
        int len;

        va_copy(copy, args);
        len = vsnprintf(buf->data + buf->len, room, format, copy);
        va_end(copy);
        if (len >= 0 && (size_t)len < room) {
            buf->len += (size_t)len;
            return;
        }
        buf->data[buf->len] = '\0';
        buf->failed = len < 0;
        need = (size_t)len;
    }
}

void tc_buf_truncate(tc_buf *buf, size_t len)
{
    if (len >= buf->len)
        return;
    buf->len = len;
    buf->data[len] = '\0';
}

void tc_buf_consume(tc_buf *buf, size_t len)
{
    if (len > buf->len)
        len = buf->len;
    if (len == 0)
        return;
    memmove(buf->data, buf->data + len, buf->len - len);
    tc_buf_truncate(buf, buf->len - len);
}

void tc_buf_free(tc_buf *buf)
{
    free(buf->data);
    *buf = (tc_buf){0};
}

void tc_buf_free_into(tc_buf *scratch, tc_buf *out)
{
    out->failed |= scratch->failed;
    tc_buf_free(scratch);
}

tc_status tc_buf_end(tc_buf *buf, tc_error *err)
{
    tc_status status = tc_buf_status(buf, err);

    tc_buf_free(buf);
    return status;
}
