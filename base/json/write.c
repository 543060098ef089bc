/* The writer of base/json/json.h. */
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/escape.h"
#include "base/json/json.h"
#include "base/json/plain.h"
#include "base/text.h"

typedef struct {
    tc_str key;
    const json_t *value;
    size_t order;
} member;

static void write_escape(tc_buf *out, uint32_t c, unsigned flags)
{
    static const char meanings[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *meaning = c && c < 0x80 ? strchr(meanings, (int)c) : NULL;

    if (meaning)
        tc_buf_add(out, (char[]){'\\', letters[meaning - meanings]}, 2);
    else if (c < 0x10000)
        tc_buf_printf(out, "\\u%04x", c);
    else if (flags & TC_JSON_YAML)
        tc_buf_printf(out, "\\U%08x", c);
    else
        tc_buf_printf(out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
}

static bool is_plain_ascii(char c)
{
    return (unsigned char)c >= ' ' && (unsigned char)c < 0x7F && c != '"' && c != '\\';
}

void tc_json_write_str(tc_buf *out, tc_str text, unsigned flags)
{
    tc_buf_putc(out, '"');
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        uint32_t c;

        if (!(flags & TC_JSON_INERT))
            at = tc_json_skip_plain(text, at);
        while (at < text.len && is_plain_ascii(text.ptr[at]) &&
               !((flags & TC_JSON_INERT) && text.ptr[at] == '[' &&
                 tc_ends_log_marker(tc_str_slice(text, 0, at))))
            at++;
        tc_buf_add(out, text.ptr + start, at - start);
        if (at == text.len)
            break;
        c = tc_utf8_next(text, &at);
        if (c < 0x7F || ((flags & TC_JSON_INERT) && tc_char_is_hidden(c)) ||
            ((flags & TC_JSON_YAML) && (c | 1) == 0xFFFF))
            write_escape(out, c, flags);
        else
            tc_utf8_put(out, c);
    }
    tc_buf_putc(out, '"');
}

/* The fewest digits that read back as the same number. jansson keeps the locale out of it. */
static void write_real(tc_buf *out, const json_t *value, unsigned flags)
{
    double real = json_real_value(value);
    char digits[40];
    size_t len = 0;
    bool exact = false;

    if ((flags & TC_JSON_CANONICAL) && real == floor(real) && fabs(real) < 0x1p63) {
        tc_buf_printf(out, "%lld", (long long)real);
        return;
    }
    for (size_t precision = 15; precision <= 17 && !exact; precision++) {
        json_t *again;

        len = json_dumpb(value, digits, sizeof digits,
                         JSON_ENCODE_ANY | JSON_REAL_PRECISION(precision));
        again = json_loadb(digits, len, JSON_DECODE_ANY, NULL);
        exact = again && json_real_value(again) == real;
        json_decref(again);
    }
    out->failed |= !exact;
    tc_buf_add(out, digits, len);
}

static void break_line(tc_buf *out, unsigned flags, size_t depth)
{
    if (!(flags & TC_JSON_PRETTY))
        return;
    tc_buf_putc(out, '\n');
    tc_buf_repeat(out, ' ', 2 * depth);
}

/* The values of a repeated key stay in their order, since the last is the one that counts. */
static int by_key(const void *left, const void *right)
{
    const member *a = left, *b = right;
    int order = tc_str_compare(a->key, b->key);

    return order ? order : TC_COMPARE(a->order, b->order);
}

static void write_object(tc_buf *out, const json_t *object, unsigned flags, size_t depth)
{
    member few[16];
    size_t size = json_object_size(object), count = 0;
    member *members = size <= TC_COUNT(few) ? few : calloc(size, sizeof *members);

    if (!members) {
        out->failed = true;
        return;
    }
    tc_json_each_member(key, value, object) {
        members[count] = (member){key, value, count};
        count++;
    }
    if (flags & TC_JSON_CANONICAL)
        tc_sort(members, count, sizeof *members, by_key);
    tc_buf_putc(out, '{');
    for (size_t i = 0; i < count; i++) {
        if (i)
            tc_buf_putc(out, ',');
        break_line(out, flags, depth + 1);
        tc_json_write_str(out, members[i].key, flags);
        tc_buf_add(out, ": ", flags & TC_JSON_PRETTY ? 2 : 1);
        tc_json_write_at(out, members[i].value, flags, depth + 1);
    }
    if (count)
        break_line(out, flags, depth);
    tc_buf_putc(out, '}');
    if (members != few)
        free(members);
}

static void write_array(tc_buf *out, const json_t *array, unsigned flags, size_t depth)
{
    size_t count = json_array_size(array);

    tc_buf_putc(out, '[');
    for (size_t i = 0; i < count; i++) {
        if (i)
            tc_buf_putc(out, ',');
        break_line(out, flags, depth + 1);
        tc_json_write_at(out, json_array_get(array, i), flags, depth + 1);
    }
    if (count)
        break_line(out, flags, depth);
    tc_buf_putc(out, ']');
}

void tc_json_write_at(tc_buf *out, const json_t *value, unsigned flags, size_t depth)
{
    switch (value ? json_typeof(value) : JSON_NULL) {
    case JSON_OBJECT:
        write_object(out, value, flags, depth);
        break;
    case JSON_ARRAY:
        write_array(out, value, flags, depth);
        break;
    case JSON_STRING:
        if (json_string_value(value)[0] == TC_JSON_MARK)
            tc_buf_puts(out, json_string_value(value) + 1);
        else
            tc_json_write_str(out, tc_json_str(value), flags);
        break;
    case JSON_INTEGER:
        tc_buf_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
        break;
    case JSON_REAL:
        write_real(out, value, flags);
        break;
    case JSON_TRUE:
        tc_buf_puts(out, "true");
        break;
    case JSON_FALSE:
        tc_buf_puts(out, "false");
        break;
    case JSON_NULL:
        tc_buf_puts(out, "null");
        break;
    }
}

void tc_json_write(tc_buf *out, const json_t *value, unsigned flags)
{
    tc_json_write_at(out, value, flags, 0);
}
