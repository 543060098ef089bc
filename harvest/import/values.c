/*
 * A window holds the lines in hand. When a value runs past its end, the window is doubled and the
 * value is read again, so a line costs one parse and a long document at most two.
 */
#include "harvest/import/values.h"

#include "base/json/json.h"

static tc_str rest_of(const tc_values *values)
{
    return tc_str_slice(tc_buf_str(&values->window), values->at, values->window.len);
}

static void advance(tc_values *values, size_t len)
{
    tc_str passed = tc_str_slice(rest_of(values), 0, len);
    const char *end = passed.ptr + passed.len;

    for (const char *at = passed.ptr; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        values->line_at++;
    values->at += passed.len;
    values->passed += passed.len;
}

/* Forgets the text that has been passed. */
static void slide(tc_values *values)
{
    tc_buf_consume(&values->window, values->at);
    values->at = 0;
}

/* Besides white space: the record mark of JSON text sequences, and the DOS end-of-file mark. */
static size_t count_space(tc_str text, bool within_line)
{
    const char *spaces = within_line ? " \t\f\x1e\x1a" : "\n \t\f\x1e\x1a";
    size_t len = 0;

    for (;;) {
        tc_str rest = tc_str_slice(text, len, text.len);

        if (tc_str_starts(rest, "\xC2\xA0"))
            len += 2;
        else if (rest.len > 0 && *rest.ptr && strchr(spaces, *rest.ptr))
            len++;
        else
            return len;
    }
}

static bool starts_container(tc_str text)
{
    return tc_str_starts(text, "{") || tc_str_starts(text, "[");
}

static bool starts_event(tc_str line)
{
    static const char *const fields[] = {"data:", "event:", "id:", "retry:", ":"};

    return TC_ANY(tc_str_starts, line, fields);
}

static tc_status add_line(tc_values *values, tc_str line, tc_error *err)
{
    tc_buf_put(&values->window, line);
    tc_buf_putc(&values->window, '\n');
    return tc_buf_status(&values->window, err);
}

/* Passes the blank lines and HTTP headers at the top, and sees whether events follow. */
static tc_status start(tc_values *values, tc_error *err)
{
    bool in_headers = false;
    tc_status status;
    tc_str line;

    values->started = true;
    values->line_at = 1;
    values->sse.limit = TC_MAX_DOCUMENT_BYTES;
    while ((status = tc_reader_line(values->reader, &line, err)) == TC_OK && line.ptr) {
        bool blank = count_space(line, true) == line.len;

        in_headers = !blank && (in_headers || tc_str_starts(line, "HTTP/"));
        if (!blank && !in_headers) {
            values->is_sse = starts_event(line);
            tc_reader_unread(values->reader);
            break;
        }
        if (values->window.len > TC_MAX_DOCUMENT_BYTES)
            break;
        if ((status = add_line(values, TC_STR(""), err)) != TC_OK)
            break;
    }
    return status;
}

/* Feeds one line to the event parser. Data that is not JSON, such as an endpoint, is left out. */
static tc_status feed_event_line(tc_values *values, tc_str line, tc_error *err)
{
    tc_str pieces[] = {line, line.ptr ? TC_STR("\n") : TC_STR("\n\n")};
    tc_status status = TC_OK;

    if (rest_of(values).len == 0 && tc_str_starts(line, "data:"))
        values->line_at = tc_reader_line_number(values->reader);
    for (size_t i = 0; i < TC_COUNT(pieces); i++) {
        while (status == TC_OK && pieces[i].len > 0) {
            tc_sse_event event = {0};

            status = tc_sse_next(&event, &values->sse, &pieces[i], err);
            if (status != TC_OK)
                tc_error_prefix(err, "%s", tc_reader_name(values->reader));
            else if (starts_container(tc_str_trim(event.data)))
                status = add_line(values, event.data, err);
        }
    }
    return status;
}

/* Reads lines until more than `len` bytes lie ahead, or the file ends. */
static tc_status fill(tc_values *values, size_t len, tc_error *err)
{
    tc_status status = TC_OK;

    while (status == TC_OK && !values->ended && rest_of(values).len <= len) {
        tc_str line;

        if ((status = tc_reader_line(values->reader, &line, err)) != TC_OK)
            break;
        values->ended = !line.ptr;
        if (values->is_sse)
            status = feed_event_line(values, line, err);
        else if (line.ptr)
            status = add_line(values, line, err);
    }
    return status;
}

static size_t line_length(tc_str text)
{
    const char *end = text.len > 0 ? memchr(text.ptr, '\n', text.len) : NULL;

    return end ? (size_t)(end - text.ptr) + 1 : text.len;
}

/* After a mistake inside an indented value, the next one starts at a bracket in column 1. */
static tc_status find_value(tc_values *values, tc_error *err)
{
    tc_status status = values->started ? TC_OK : start(values, err);

    while (status == TC_OK) {
        if (values->in_wreckage && starts_container(rest_of(values)))
            values->in_wreckage = false;
        advance(values, values->in_wreckage ? line_length(rest_of(values))
                                            : count_space(rest_of(values), false));
        if (rest_of(values).len > 0 ? !values->in_wreckage : values->ended)
            break;
        if (rest_of(values).len == 0 && (values->line > 0 || values->at > TC_MAX_DOCUMENT_BYTES))
            slide(values);
        status = fill(values, 0, err);
    }
    return status;
}

/* Whether the text's first line is a record of its own, rather than part of an indented value. */
static bool starts_with_record(tc_str text)
{
    json_t *value = NULL;

    if (!tc_str_starts(text, "{") ||
        tc_json_parse(&value, tc_str_slice(text, 0, line_length(text)), 0, NULL, NULL) != TC_OK)
        return false;
    bool is_tool = json_object_get(value, "name") && !json_object_get(value, "tools");
    json_decref(value);
    return !is_tool;
}

/* A line that was cut short runs on into the next, but the fault is its own. */
static bool is_cut_line(tc_str text)
{
    size_t len = line_length(text);
    tc_str after = tc_str_slice(text, len, text.len);

    after = tc_str_slice(after, strspn(after.ptr, "\n"), after.len);
    if (tc_str_trim(tc_str_slice(text, 0, len)).len > 2 && tc_str_starts(after, "{\""))
        return starts_with_record(after) || tc_str_starts(after, "{\"source\"");
    return after.len == 0 || starts_with_record(after);
}

/* Says where the mistake is, and moves past the value that holds it. */
static tc_status blame(tc_values *values, tc_status status, tc_json_place place, tc_error *err)
{
    tc_str text = rest_of(values);

    if (place.line > 1 && is_cut_line(text)) {
        place.line = 1;
        tc_error_set(err, "bad JSON: the line ends before its value does");
    } else if (place.offset < text.len) {
        tc_error_set(err, "%s (column %zu)", err->text, place.column);
    } else if (place.line > 1) {
        place.line--;
    }
    values->line = values->line_at + place.line - 1;
    values->recoverable = true;
    values->in_wreckage = place.line > 1;
    if (place.line > 1)
        advance(values, place.offset);
    advance(values, line_length(rest_of(values)));
    return status;
}

/* Another value may follow on the same line, as `cat` leaves it after a file with no last LF. */
static bool ends_cleanly(tc_str after, unsigned flags)
{
    after = tc_str_slice(after, count_space(after, true), after.len);
    return tc_str_starts(after, "\n") || starts_container(after) ||
           tc_str_starts(after, "\xEF\xBB\xBF") ||
           ((flags & TC_JSON_RELAXED) && tc_str_starts(after, "/"));
}

static tc_status parse_next(json_t **out, tc_values *values, tc_error *err)
{
    tc_json_place place;

    for (;;) {
        tc_str text = rest_of(values);
        tc_status status = tc_json_parse(out, text, values->flags | TC_JSON_PREFIX, &place, err);

        if (status == TC_OK &&
            ends_cleanly(tc_str_slice(text, place.offset, text.len), values->flags)) {
            advance(values, place.offset);
            return TC_OK;
        }
        if (status == TC_OK) {
            json_decref(*out);
            *out = NULL;
            status = tc_fail(err, TC_EINPUT, "bad JSON: more text follows the value");
        }
        if (status == TC_ENOMEM)
            return status;
        if (status != TC_EINPUT || place.offset < text.len || values->ended || values->is_sse)
            return blame(values, status, place, err);
        if (text.len > TC_MAX_DOCUMENT_BYTES)
            return tc_fail(
                err, TC_ELIMIT, "%s:%zu: the JSON value is longer than the limit of %zu MiB",
                tc_reader_name(values->reader), values->line, TC_MAX_DOCUMENT_BYTES >> 20);
        if (values->at > TC_MAX_DOCUMENT_BYTES / 64)
            slide(values);
        size_t wanted = 2 * text.len < TC_MAX_DOCUMENT_BYTES ? 2 * text.len : TC_MAX_DOCUMENT_BYTES;
        if ((status = fill(values, wanted, err)) != TC_OK)
            return status;
    }
}

tc_status tc_values_next(json_t **out, tc_values *values, tc_error *err)
{
    *out = NULL;
    values->recoverable = false;
    tc_status status = find_value(values, err);
    if (status != TC_OK || rest_of(values).len == 0)
        return status;
    values->line = values->line_at;
    return parse_next(out, values, err);
}

tc_status tc_values_whole_text(tc_str *out, tc_values *values, tc_error *err)
{
    tc_status status = values->is_sse ? TC_OK : fill(values, TC_MAX_DOCUMENT_BYTES, err);

    *out = values->ended && !values->is_sse ? tc_buf_str(&values->window) : (tc_str){0};
    return status;
}

void tc_values_free(tc_values *values)
{
    tc_buf_free(&values->window);
    tc_sse_free(&values->sse);
}
