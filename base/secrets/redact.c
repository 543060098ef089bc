#include "base/secrets/redact.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/json/json.h"

enum { MIN_KNOWN = 6, MIN_KNOWN_WORD = 12 };

/* Stands for a hidden byte while a text is worked on. UTF-8 never has it. */
#define HIDDEN '\xfe'

typedef struct {
    tc_secrets *known;
    tc_str text;
} learning;

void tc_secrets_add(tc_secrets *known, tc_str value)
{
    tc_map_entry *start, *added;
    size_t small = 0;

    while (small < value.len && islower((unsigned char)value.ptr[small]))
        small++;
    if (value.len < MIN_KNOWN || (small == value.len && small < MIN_KNOWN_WORD) ||
        tc_map_find(&known->values, value))
        return;
    if (known->values.count >= TC_MAX_SECRETS) {
        known->status = TC_ELIMIT;
    } else if ((start = tc_map_put(&known->starts, tc_str_slice(value, 0, MIN_KNOWN), NULL)) &&
               (added = tc_map_put(&known->values, value, NULL))) {
        added->value = start->value;
        start->value = known->values.count;
    } else {
        known->status = TC_ENOMEM;
    }
}

static void learn(const tc_secret *secret, void *context)
{
    const learning *from = context;

    if (secret->grade >= TC_SECRET_POSSIBLE)
        tc_secrets_add(from->known, tc_str_slice(from->text, secret->start, secret->end));
}

void tc_secrets_learn(tc_secrets *known, tc_str name, tc_str text)
{
    tc_secrets_each(name, text, learn, &(learning){known, text});
}

void tc_secrets_merge(tc_secrets *known, const tc_secrets *more)
{
    for (size_t i = 0; more && i < more->values.count; i++)
        tc_secrets_add(known, more->values.entries[i].key);
}

void tc_secrets_add_cookie(tc_secrets *known, tc_str cookie)
{
    tc_str name;

    tc_str_split(&cookie, '=', &name);
    cookie = tc_str_trim(cookie);
    if (tc_str_starts(cookie, "\"") && tc_str_ends(cookie, "\""))
        cookie = tc_str_slice(cookie, 1, cookie.len - 1);
    tc_secrets_add(known, cookie);
}

tc_status tc_secrets_status(const tc_secrets *known, tc_error *err)
{
    if (known->status == TC_ELIMIT)
        return tc_fail(err, TC_ELIMIT, "more than %d different credentials", TC_MAX_SECRETS);
    return known->status == TC_OK ? TC_OK : tc_fail_memory(err);
}

void tc_secrets_free(tc_secrets *known)
{
    tc_map_free(&known->values);
    tc_map_free(&known->starts);
    known->status = TC_OK;
}

/* Visits the known values in a text, those that overlap too. */
static void each_known(tc_str text, const tc_secrets *known, tc_secret_visit *visit, void *context)
{
    for (size_t at = 0; known && known->values.count > 0 && at + MIN_KNOWN <= text.len; at++) {
        const tc_map_entry *entry = tc_map_find(&known->starts, (tc_str){text.ptr + at, MIN_KNOWN});

        while (entry && entry->value > 0) {
            entry = &known->values.entries[entry->value - 1];
            if (tc_str_equal(tc_str_slice(text, at, at + entry->key.len), entry->key))
                visit(&(tc_secret){at, at + entry->key.len, TC_SECRET_CERTAIN}, context);
        }
    }
}

static void cover_secret(const tc_secret *secret, void *copy)
{
    memset((char *)copy + secret->start, HIDDEN, secret->end - secret->start);
}

/* Appends a copy that has been worked on, and frees it. */
static void put_covered(tc_buf *out, char *copy, size_t len)
{
    out->failed |= !copy;
    for (size_t i = 0; copy && i < len; i++) {
        if (copy[i] != HIDDEN)
            tc_buf_putc(out, copy[i]);
        else if (i == 0 || copy[i - 1] != HIDDEN)
            tc_buf_puts(out, TC_REDACTED);
    }
    free(copy);
}

void tc_redact_named(tc_buf *out, const tc_secrets *known, tc_str name, tc_str text)
{
    char *copy = tc_str_copy(text);

    if (copy) {
        each_known(text, known, cover_secret, copy);
        tc_secrets_each(name, text, cover_secret, copy);
    }
    put_covered(out, copy, text.len);
}

void tc_redact(tc_buf *out, tc_str text)
{
    tc_redact_named(out, NULL, TC_STR(""), text);
}

/* Stars are written behind the search, so that a value which overlaps another is still found. */
typedef struct {
    char *text;
    size_t start, end;
} starring;

static void star(const tc_secret *secret, void *context)
{
    starring *span = context;

    if (secret->start > span->end) {
        memset(span->text + span->start, '*', span->end - span->start);
        span->start = secret->start;
    }
    span->end = secret->end > span->end ? secret->end : span->end;
}

void tc_redact_prose(char *text, size_t len, const tc_secrets *known)
{
    const tc_str whole = {text, len};
    starring span = {text};
    const char *kind;

    for (size_t at = 0; at < len; at++) {
        if (at == 0 || !tc_secret_is_word_char(text[at - 1]))
            memset(text + at, '*', tc_secret_format(&kind, tc_str_slice(whole, at, len)));
    }
    each_known(whole, known, star, &span);
    if (span.end > 0)
        memset(text + span.start, '*', span.end - span.start);
}

/* Works on the copy of a text. */
typedef void rewriter(char *copy, tc_str text, const void *context);

static void put_rewritten(tc_buf *out, tc_str text, rewriter *rewrite, const void *context)
{
    char *copy = tc_str_copy(text);

    if (copy)
        rewrite(copy, text, context);
    tc_buf_clear(out);
    put_covered(out, copy, text.len);
}

/* A copy with every string and key rewritten. */
static json_t *rewrite_json(const json_t *value, rewriter *rewrite, const void *context)
{
    json_t *copy, *member;
    tc_buf text = {0};
    const char *key;
    size_t len;

    if (tc_json_str(value).ptr) {
        put_rewritten(&text, tc_json_str(value), rewrite, context);
        copy = tc_json_string(tc_buf_str(&text));
    } else if (json_is_object(value)) {
        copy = json_object();
    } else {
        copy = json_is_array(value) ? json_array() : json_incref((json_t *)value);
    }
    tc_json_each(item, value)
        copy = tc_json_push(copy, rewrite_json(item, rewrite, context));
    json_object_keylen_foreach((json_t *)value, key, len, member) {
        put_rewritten(&text, (tc_str){key, len}, rewrite, context);
        text.failed |= json_object_setn_new_nocheck(copy, tc_buf_text(&text), text.len,
                                                    rewrite_json(member, rewrite, context)) != 0;
    }
    if (text.failed) {
        json_decref(copy);
        copy = NULL;
    }
    tc_buf_free(&text);
    return copy;
}

static void cover_known(char *copy, tc_str text, const void *known)
{
    each_known(text, known, cover_secret, copy);
}

json_t *tc_redact_json(const json_t *value, const tc_secrets *known)
{
    return rewrite_json(value, cover_known, known);
}

static void cover_echoes(char *copy, tc_str text, const void *echoes)
{
    for (const tc_echo *echo = echoes; echo->value.len > 0; echo++) {
        const tc_str value = echo->value;

        for (const char *at = text.ptr;
             (at = memmem(at, text.len - (size_t)(at - text.ptr), value.ptr, value.len));
             at += value.len) {
            if (echo->stand_in)
                tc_secret_stand_in(copy + (at - text.ptr), value, echo->stand_in);
            else
                memset(copy + (at - text.ptr), HIDDEN, value.len);
        }
    }
}

json_t *tc_replace_json(const json_t *value, const tc_echo *echoes)
{
    return rewrite_json(value, cover_echoes, echoes);
}

void tc_secrets_within(tc_secrets *found, const tc_secrets *known, const json_t *value)
{
    json_t *member;
    const char *key;
    size_t len;

    each_known(tc_json_str(value), known, learn, &(learning){found, tc_json_str(value)});
    tc_json_each(item, value)
        tc_secrets_within(found, known, item);
    json_object_keylen_foreach((json_t *)value, key, len, member) {
        each_known((tc_str){key, len}, known, learn, &(learning){found, {key, len}});
        tc_secrets_within(found, known, member);
    }
}
