/*
 * A growing byte buffer. Start it as {0}. A failed allocation is remembered and later appends do
 * nothing, so a run of appends needs one check, tc_buf_status, at its end.
 */
#ifndef TC_BUF_H
#define TC_BUF_H

#include <stdarg.h>

#include "base/error.h"
#include "base/str.h"

typedef struct {
    char *data; /* NUL-terminated once anything has been added */
    size_t len, cap;
    bool failed;
} tc_buf;

void tc_buf_add(tc_buf *buf, const void *bytes, size_t len);
void tc_buf_put(tc_buf *buf, tc_str text);
void tc_buf_puts(tc_buf *buf, const char *text);
void tc_buf_putc(tc_buf *buf, char c);
void tc_buf_repeat(tc_buf *buf, char c, size_t count);
void tc_buf_printf(tc_buf *buf, const char *format, ...) TC_PRINTF(2, 3);
void tc_buf_vprintf(tc_buf *buf, const char *format, va_list args) TC_PRINTF(2, 0);

/* Makes room for `extra` more bytes and a terminator; false when memory runs out. */
bool tc_buf_reserve(tc_buf *buf, size_t extra);

/* Shortens the content to len bytes and keeps the allocation. */
void tc_buf_truncate(tc_buf *buf, size_t len);

/* Removes the first len bytes. */
void tc_buf_consume(tc_buf *buf, size_t len);

static inline void tc_buf_clear(tc_buf *buf)
{
    tc_buf_truncate(buf, 0);
}

/* Both views are valid until the next change, and never NULL. */
static inline const char *tc_buf_text(const tc_buf *buf)
{
    return buf->data ? buf->data : "";
}

static inline tc_str tc_buf_str(const tc_buf *buf)
{
    return (tc_str){tc_buf_text(buf), buf->len};
}

static inline tc_status tc_buf_status(const tc_buf *buf, tc_error *err)
{
    return buf->failed ? tc_fail_memory(err) : TC_OK;
}

void tc_buf_free(tc_buf *buf);
/* Frees a buffer that served to fill `out`, which fails too if that one did. */
void tc_buf_free_into(tc_buf *scratch, tc_buf *out);
/* Frees it, and gives what tc_buf_status would have. */
tc_status tc_buf_end(tc_buf *buf, tc_error *err);

#endif
