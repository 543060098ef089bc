#include "net/sse.h"

enum { MAX_RETRY_DIGITS = 9 };

static void replace(tc_buf *buf, tc_str text)
{
    tc_buf_clear(buf);
    tc_buf_put(buf, text);
}

static void read_retry(tc_sse *sse, tc_str value)
{
    unsigned ms = 0;

    if (value.len == 0 || value.len > MAX_RETRY_DIGITS)
        return;
    for (size_t i = 0; i < value.len; i++) {
        if (value.ptr[i] < '0' || value.ptr[i] > '9')
            return;
        ms = ms * 10 + (unsigned)(value.ptr[i] - '0');
    }
    sse->retry_ms = ms;
}

static void read_field(tc_sse *sse, tc_str line)
{
    const char *colon = memchr(line.ptr, ':', line.len);
    tc_str name = {line.ptr, colon ? (size_t)(colon - line.ptr) : line.len};
    tc_str value = tc_str_slice(line, name.len + 1, line.len);

    if (tc_str_starts(value, " "))
        value = tc_str_slice(value, 1, value.len);
    if (tc_str_is(name, "data")) {
        tc_buf_put(&sse->data, value);
        tc_buf_putc(&sse->data, '\n');
    } else if (tc_str_is(name, "event")) {
        replace(&sse->type, value);
    } else if (tc_str_is(name, "id") && (value.len == 0 || !memchr(value.ptr, 0, value.len))) {
        replace(&sse->id, value);
        sse->has_id = true;
    } else if (tc_str_is(name, "retry")) {
        read_retry(sse, value);
    }
}

static void forget_event(tc_sse *sse)
{
    tc_buf_clear(&sse->type);
    tc_buf_clear(&sse->data);
    tc_buf_clear(&sse->id);
    sse->has_id = sse->delivered = false;
}

static void finish_event(tc_sse_event *event, tc_sse *sse)
{
    if (sse->has_id)
        replace(&sse->last_id, tc_buf_str(&sse->id));
    if (sse->data.len <= 1) {
        forget_event(sse);
        return;
    }
    tc_buf_truncate(&sse->data, sse->data.len - 1);
    event->type = sse->type.len ? tc_buf_str(&sse->type) : TC_STR("message");
    event->data = tc_buf_str(&sse->data);
    sse->delivered = true;
}

static void finish_line(tc_sse_event *event, tc_sse *sse)
{
    tc_str line = tc_buf_str(&sse->line);

    if (!sse->past_first_line && tc_str_starts(line, "\xef\xbb\xbf"))
        line = tc_str_slice(line, 3, line.len);
    sse->past_first_line = true;
    if (line.len)
        read_field(sse, line);
    else
        finish_event(event, sse);
    tc_buf_clear(&sse->line);
}

tc_status tc_sse_next(tc_sse_event *event, tc_sse *sse, tc_str *bytes, tc_error *err)
{
    *event = (tc_sse_event){0};
    if (sse->delivered)
        forget_event(sse);
    while (bytes->len && !event->data.ptr) {
        bool ends_crlf = sse->after_cr && bytes->ptr[0] == '\n';
        size_t len = 0;

        while (len < bytes->len && bytes->ptr[len] != '\n' && bytes->ptr[len] != '\r')
            len++;
        if (sse->line.len + sse->data.len + sse->type.len + sse->id.len + len > sse->limit)
            return tc_fail(err, TC_ELIMIT, "an event is over the limit of %zu bytes", sse->limit);
        tc_buf_add(&sse->line, bytes->ptr, len);
        sse->after_cr = len < bytes->len && bytes->ptr[len] == '\r';
        if (len < bytes->len && !ends_crlf)
            finish_line(event, sse);
        *bytes = tc_str_slice(*bytes, len + 1, bytes->len);
    }
    if (sse->line.failed || sse->type.failed || sse->data.failed || sse->id.failed)
        return tc_fail_memory(err);
    return tc_buf_status(&sse->last_id, err);
}

void tc_sse_restart(tc_sse *sse)
{
    forget_event(sse);
    tc_buf_clear(&sse->line);
    sse->after_cr = sse->past_first_line = false;
}

void tc_sse_free(tc_sse *sse)
{
    tc_buf_free(&sse->last_id);
    tc_buf_free(&sse->line);
    tc_buf_free(&sse->type);
    tc_buf_free(&sse->data);
    tc_buf_free(&sse->id);
}
