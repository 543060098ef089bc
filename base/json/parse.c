/* The reader of base/json/json.h: recursive descent, bounded by TC_JSON_MAX_DEPTH. */
#include <ctype.h>
#include <unicode/utf16.h>

#include "base/json/json.h"
#include "base/json/plain.h"
#include "base/map.h"
#include "base/text.h"

typedef struct {
    tc_str text;
    size_t at, depth, values;
    unsigned flags;
    bool repeats; /* the innermost object has a repeated key */
    tc_json_seen *seen;
    void *context;
    tc_buf decoded; /* a stack of the strings in hand that could not be borrowed from the text */
    tc_status status;
    tc_error *err;
} parser;

/* A string just read. It is in `decoded` or in the text, and the former may move. */
typedef struct {
    size_t start, len;
    bool decoded;
} string_token;

static json_t *parse_value(parser *p);

/* The next byte, or -1 at the end. */
static int peek(const parser *p)
{
    return p->at < p->text.len ? (unsigned char)p->text.ptr[p->at] : -1;
}

static bool accept(parser *p, char c)
{
    if (peek(p) != c)
        return false;
    p->at++;
    return true;
}

static bool accept_word(parser *p, const char *word)
{
    if (!tc_str_starts(tc_str_slice(p->text, p->at, p->text.len), word))
        return false;
    p->at += strlen(word);
    return true;
}

static json_t *expected(parser *p, const char *what)
{
    int c = peek(p);

    if (c < 0)
        tc_error_set(p->err, "the JSON ends too early: expected %s", what);
    else if (c > ' ' && c < 0x7F)
        tc_error_set(p->err, "bad JSON: expected %s, found '%c'", what, c);
    else if (c == '\n')
        tc_error_set(p->err, "bad JSON: expected %s, found the end of the line", what);
    else
        tc_error_set(p->err, "bad JSON: expected %s, found U+%04X", what,
                     tc_utf8_next(p->text, &(size_t){p->at}));
    p->status = TC_EINPUT;
    return NULL;
}

static json_t *allocated(parser *p, json_t *value)
{
    if (!value)
        p->status = tc_fail_memory(p->err);
    return value;
}

static bool skip_comment(parser *p)
{
    tc_str rest = tc_str_slice(p->text, p->at, p->text.len);
    const char *end;

    if (tc_str_starts(rest, "//")) {
        while (peek(p) >= 0 && peek(p) != '\n' && peek(p) != '\r')
            p->at++;
        return true;
    }
    if (!tc_str_starts(rest, "/*") || !(end = memmem(rest.ptr + 2, rest.len - 2, "*/", 2)))
        return false;
    p->at += (size_t)(end - rest.ptr) + 2;
    return true;
}

/* A no-break space counts as space: text copied from a web page is indented with it. */
static void skip_space(parser *p)
{
    for (;;) {
        int c = peek(p);

        if (c == ' ' || c == '\n' || c == '\t' || c == '\r')
            p->at++;
        else if (!(c == '/' && (p->flags & TC_JSON_RELAXED) && skip_comment(p)) &&
                 !(c == 0xC2 && accept_word(p, "\xC2\xA0")))
            return;
    }
}

static bool read_code_unit(parser *p, uint32_t *out)
{
    *out = 0;
    for (int i = 0; i < 4; i++, p->at++) {
        int c = peek(p);

        if (c < 0 || !isxdigit(c))
            return false;
        *out = *out << 4 | (uint32_t)(c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10);
    }
    return true;
}

/* Reads what follows a backslash. */
static bool read_escape(parser *p)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = peek(p) > 0 ? strchr(letters, peek(p)) : NULL;
    uint32_t c, trail;
    size_t after;

    if (letter) {
        tc_buf_putc(&p->decoded, meanings[letter - letters]);
        p->at++;
        return true;
    }
    if (!accept(p, 'u'))
        return expected(p, "an escape such as \\\\ or \\n after the backslash");
    if (!read_code_unit(p, &c))
        return expected(p, "four hex digits after \\u");
    after = p->at;
    if (U16_IS_LEAD(c) && accept_word(p, "\\u") && read_code_unit(p, &trail) && U16_IS_TRAIL(trail))
        c = (uint32_t)U16_GET_SUPPLEMENTARY(c, trail);
    else
        p->at = after;
    tc_utf8_put(&p->decoded, c);
    return true;
}

/* Moves over the bytes that stand for themselves. */
static tc_str read_plain(parser *p)
{
    const char *text = p->text.ptr;
    size_t start = p->at, at = tc_json_skip_plain(p->text, start);

    while (at < p->text.len && text[at] != '"' && text[at] != '\\' && text[at] != '\n')
        at++;
    p->at = at;
    return (tc_str){text + start, at - start};
}

/* Reads what follows an opening quote. */
static bool read_string(parser *p, string_token *out)
{
    size_t start = p->at, mark = p->decoded.len;
    tc_str plain = read_plain(p);

    if (peek(p) == '"' && tc_text_is_utf8(plain)) {
        *out = (string_token){start, plain.len, false};
        return accept(p, '"');
    }
    for (;; plain = read_plain(p)) {
        tc_text_repair(&p->decoded, plain);
        if (accept(p, '"'))
            break;
        if (!accept(p, '\\'))
            return expected(p, "the string's closing quote");
        if (!read_escape(p))
            return false;
    }
    *out = (string_token){mark, p->decoded.len - mark, true};
    return (p->status = tc_buf_status(&p->decoded, p->err)) == TC_OK;
}

/* The token's text, valid until the next string is read. It leaves the stack. */
static tc_str pop_string(parser *p, string_token token)
{
    if (!token.decoded)
        return (tc_str){p->text.ptr + token.start, token.len};
    p->decoded.len = token.start;
    return (tc_str){p->decoded.data + token.start, token.len};
}

static json_t *parse_string(parser *p)
{
    string_token token = {0};
    tc_str text;

    if (!read_string(p, &token))
        return NULL;
    text = pop_string(p, token);
    return allocated(p, json_stringn_nocheck(text.ptr, text.len));
}

static json_t *oversized_number(parser *p, tc_str digits)
{
    tc_buf marked = {0};
    json_t *value;

    tc_buf_putc(&marked, TC_JSON_MARK);
    tc_buf_put(&marked, digits);
    value = marked.failed ? NULL : json_stringn_nocheck(marked.data, marked.len);
    tc_buf_free(&marked);
    return allocated(p, value);
}

static bool skip_digits(parser *p)
{
    size_t start = p->at;

    while (peek(p) >= '0' && peek(p) <= '9')
        p->at++;
    return p->at > start;
}

static json_t *parse_number(parser *p)
{
    size_t start = p->at;
    json_error_t why;
    json_t *value;

    accept(p, '-');
    /* Python writes these for numbers out of range. 1e999 is JSON, and reads back the same. */
    if (accept_word(p, "Infinity"))
        return oversized_number(p, tc_str_of(p->text.ptr[start] == '-' ? "-1e999" : "1e999"));
    if (accept_word(p, "NaN"))
        return json_null();
    if (!accept(p, '0') && !skip_digits(p))
        return expected(p, p->at == start ? "a value" : "a digit");
    if (accept(p, '.') && !skip_digits(p))
        return expected(p, "a digit");
    if (accept(p, 'e') || accept(p, 'E')) {
        (void)(accept(p, '+') || accept(p, '-'));
        if (!skip_digits(p))
            return expected(p, "a digit");
    }
    value = json_loadb(p->text.ptr + start, p->at - start, JSON_DECODE_ANY, &why);
    if (!value && json_error_code(&why) == json_error_numeric_overflow)
        return oversized_number(p, tc_str_slice(p->text, start, p->at));
    return allocated(p, value);
}

/* Adds a member under a marked key, which the object's size makes new. */
static bool add_marked(json_t *object, tc_str key, json_t *value)
{
    tc_buf marked = {0};
    bool added;

    tc_buf_put(&marked, key);
    tc_buf_printf(&marked, "%c%zu", TC_JSON_MARK, json_object_size(object));
    added = !marked.failed && json_object_setn_nocheck(object, marked.data, marked.len, value) == 0;
    tc_buf_free(&marked);
    return added;
}

/*
 * While an object is read, the first value of a repeated key has the plain key. This takes over
 * such an object and returns one in the same order in which the last has it, or NULL.
 */
static json_t *let_last_win(json_t *object)
{
    json_t *settled = json_object();
    tc_map to_come = {0};
    tc_map_entry *entry;
    bool ok = settled != NULL;

    tc_json_each_member(key, value, object)
        if ((ok = ok && (entry = tc_map_put(&to_come, key, NULL))))
            entry->value++;
    tc_json_each_member(key, value, object)
        ok = ok && (--tc_map_find(&to_come, key)->value
                        ? add_marked(settled, key, value)
                        : json_object_setn_nocheck(settled, key.ptr, key.len, value) == 0);
    tc_map_free(&to_come);
    json_decref(object);
    if (ok)
        return settled;
    json_decref(settled);
    return NULL;
}

static bool read_member(parser *p, json_t *object)
{
    string_token token = {0};
    json_t *value;
    bool added;
    tc_str key;

    if (!accept(p, '"'))
        return expected(p, "a key in double quotes");
    if (!read_string(p, &token))
        return false;
    skip_space(p);
    if (!accept(p, ':'))
        return expected(p, "':'");
    if (!(value = parse_value(p)))
        return false;
    key = pop_string(p, token);
    if (json_object_getn(object, key.ptr, key.len)) {
        p->repeats = true;
        added = add_marked(object, key, value);
    } else {
        added = json_object_setn_nocheck(object, key.ptr, key.len, value) == 0;
    }
    json_decref(value);
    return added || allocated(p, NULL);
}

static bool read_element(parser *p, json_t *array)
{
    json_t *value = parse_value(p);

    return value && (json_array_append_new(array, value) == 0 || allocated(p, NULL));
}

/* Reads the items of an object or array, and its closing bracket. */
static bool read_items(parser *p, json_t *container, char close)
{
    skip_space(p);
    if (accept(p, close))
        return true;
    for (;;) {
        if (!(close == '}' ? read_member(p, container) : read_element(p, container)))
            return false;
        skip_space(p);
        if (accept(p, close))
            return true;
        if (!accept(p, ','))
            return expected(p, close == '}' ? "',' or '}'" : "',' or ']'");
        skip_space(p);
        if ((p->flags & TC_JSON_RELAXED) && accept(p, close))
            return true;
    }
}

static json_t *parse_container(parser *p, char close)
{
    bool outer_repeats = p->repeats;
    json_t *container;

    if (++p->depth > TC_JSON_MAX_DEPTH) {
        p->status = tc_fail(p->err, TC_ELIMIT, "the JSON nests deeper than the limit of %d levels",
                            TC_JSON_MAX_DEPTH);
        return NULL;
    }
    p->repeats = false;
    container = allocated(p, close == '}' ? json_object() : json_array());
    if (container && !read_items(p, container, close)) {
        json_decref(container);
        return NULL;
    }
    if (p->repeats)
        container = allocated(p, let_last_win(container));
    p->repeats = outer_repeats;
    p->depth--;
    return container;
}

static json_t *parse_any(parser *p)
{
    if (accept(p, '"'))
        return parse_string(p);
    if (accept(p, '{'))
        return parse_container(p, '}');
    if (accept(p, '['))
        return parse_container(p, ']');
    if (accept_word(p, "true"))
        return json_true();
    if (accept_word(p, "false"))
        return json_false();
    if (accept_word(p, "null"))
        return json_null();
    return parse_number(p);
}

static json_t *parse_value(parser *p)
{
    json_t *value;
    size_t start;

    skip_space(p);
    if (++p->values > TC_JSON_MAX_VALUES) {
        p->status = tc_fail(p->err, TC_ELIMIT, "the JSON holds more than the limit of %d values",
                            TC_JSON_MAX_VALUES);
        return NULL;
    }
    start = p->at;
    value = parse_any(p);
    if (value && p->seen)
        p->seen(value, start, p->context);
    return value;
}

static tc_json_place place_of(tc_str text, size_t offset)
{
    tc_json_place place = {.offset = offset, .line = 1, .column = 1};
    size_t line_start = 0;

    for (const char *lf;
         line_start < offset && (lf = memchr(text.ptr + line_start, '\n', offset - line_start));) {
        line_start = (size_t)(lf - text.ptr) + 1;
        place.line++;
    }
    for (size_t at = line_start; at < offset; at++)
        place.column += (text.ptr[at] & 0xC0) != 0x80;
    return place;
}

tc_status tc_json_parse(json_t **out, tc_str text, unsigned flags, tc_json_place *place,
                        tc_error *err)
{
    return tc_json_parse_seen(out, text, flags, NULL, NULL, place, err);
}

tc_status tc_json_parse_seen(json_t **out, tc_str text, unsigned flags, tc_json_seen *seen,
                             void *context, tc_json_place *place, tc_error *err)
{
    parser p = {.text = text, .flags = flags, .seen = seen, .context = context, .err = err};
    json_t *value;

    accept_word(&p, "\xEF\xBB\xBF");
    value = parse_value(&p);
    if (value && !(flags & TC_JSON_PREFIX)) {
        skip_space(&p);
        if (p.at < text.len) {
            json_decref(value);
            value = expected(&p, "nothing more after the value");
        }
    }
    if (place)
        *place = place_of(text, p.at);
    if (value)
        *out = value;
    tc_buf_free(&p.decoded);
    return p.status;
}
