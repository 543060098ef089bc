/*
 * The program's one JSON reader and writer, over jansson's values.
 *
 * jansson's own parser refuses things that real servers send. This reader accepts them:
 *   - a number too large for jansson keeps its digits;
 *   - half a surrogate pair and invalid UTF-8 are repaired (base/text.h), and \u0000 is kept;
 *   - a repeated key keeps every value. Lookup finds the last, as in JavaScript and Python, and
 *     iteration meets them all: compare tc_json_key(key, len), never the raw key.
 * The first and the last are marked with a byte that UTF-8 never has. So read strings with
 * tc_json_str rather than json_string_value, and write with tc_json_write rather than json_dumps.
 */
#ifndef TC_JSON_H
#define TC_JSON_H

#include <jansson.h>

#include "base/buf.h"

/* A million of the dearest value, the empty object, take some 230 MB. */
enum { TC_JSON_MAX_DEPTH = 512, TC_JSON_MAX_VALUES = 1000000 };

/* The mark described above: the first byte of an oversized number, or a repeated key's suffix. */
#define TC_JSON_MARK '\xff'

enum {
    TC_JSON_RELAXED = 1 << 0, /* comments and trailing commas, as configuration files have */
    TC_JSON_PREFIX = 1 << 1,  /* stop after one value instead of refusing what follows it */
};

/* Where reading stopped: after the value, or at the mistake. Line and column count from 1. */
typedef struct {
    size_t offset, line, column;
} tc_json_place;

/* Reads UTF-8 text. The message gives the cause alone; `place`, which may be NULL, says where. */
tc_status tc_json_parse(json_t **out, tc_str text, unsigned flags, tc_json_place *place,
                        tc_error *err);

/* As tc_json_parse, and shows `seen` each value with the offset of its first byte. */
typedef void tc_json_seen(const json_t *value, size_t offset, void *context);
tc_status tc_json_parse_seen(json_t **out, tc_str text, unsigned flags, tc_json_seen *seen,
                             void *context, tc_json_place *place, tc_error *err);

enum {
    TC_JSON_CANONICAL = 1 << 0, /* sorted keys, and 1.0 as 1: the form that is hashed */
    TC_JSON_PRETTY = 1 << 1,
    TC_JSON_INERT = 1 << 2, /* also escape controls and invisible characters, for output */
    TC_JSON_YAML = 1 << 3,  /* and as YAML needs: no surrogate pairs, no raw U+FFFE or U+FFFF */
};

/* A NULL value is written as null. */
void tc_json_write(tc_buf *out, const json_t *value, unsigned flags);

/* The same for a value that stands `depth` levels deep in a document that is being written. */
void tc_json_write_at(tc_buf *out, const json_t *value, unsigned flags, size_t depth);
void tc_json_write_str(tc_buf *out, tc_str text, unsigned flags);

/* A string's text, terminated; ptr is NULL for NULL and for any other type. */
tc_str tc_json_str(const json_t *value);

/* The same for an object's member. The object may be NULL or of another type. */
tc_str tc_json_get_str(const json_t *object, const char *key);
const char *tc_json_get_text(const json_t *object, const char *key);
/* A member that we wrote with tc_json_count; 0 if it is missing. */
size_t tc_json_get_count(const json_t *object, const char *key);

/* A key as it was written, given the key that iteration yields. */
tc_str tc_json_key(const char *key, size_t len);

/*
 * Loops that declare their own variables: each value is a json_t *, and `key` a tc_str as from
 * tc_json_key, whose ptr alone is the raw key. The container is evaluated once. NULL, or a value of
 * another type, is empty.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define tc_json_each(item, array)  \
    TC_JSON_ONCE(item##_at, array) \
    for (json_t * item; (item = json_array_get(item##_at.container, item##_at.index++));)
#define tc_json_each_member(key, value, object)                         \
    TC_JSON_ONCE(value##_at, object)                                    \
    for (tc_str key; value##_at.container; value##_at.container = NULL) \
        for (json_t * value; (value = tc_json_next_member(&key, &value##_at));)
/* Runs once, so that `break` leaves the whole. */
#define TC_JSON_ONCE(at, of) \
    for (tc_json_cursor at = {(json_t *)(of), 0, NULL}; at.container; at.container = NULL)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct {
    json_t *container;
    size_t index;
    void *member;
} tc_json_cursor;

json_t *tc_json_next_member(tc_str *key, tc_json_cursor *at);

/* A new string from any bytes, repaired to UTF-8. A NULL ptr gives null; NULL means no memory. */
json_t *tc_json_string(tc_str text);
/* The same from a buffer, which it frees. NULL also if an append had failed. */
json_t *tc_json_take(tc_buf *text);

/*
 * Building without a check at each step. These take over their values and return the container, or
 * NULL, with everything freed, if either was NULL or memory ran out.
 */
json_t *tc_json_with(json_t *object, const char *key, json_t *value);
json_t *tc_json_with_all(json_t *object, json_t *members);
json_t *tc_json_push(json_t *array, json_t *value);

static inline json_t *tc_json_text(const char *text)
{
    return tc_json_string(tc_str_of(text));
}

/* For a member that is a string even where there is no text. */
static inline json_t *tc_json_string_or_empty(tc_str text)
{
    return tc_json_string(text.ptr ? text : TC_STR(""));
}

static inline json_t *tc_json_count(size_t count)
{
    return json_integer((json_int_t)count);
}

/* Whether a value says anything: null, "", and containers that hold only such values do not. */
bool tc_json_has_content(const json_t *value);

#endif
