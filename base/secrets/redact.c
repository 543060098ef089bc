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

/* Looks in `text` and writes to its copy, so that values which overlap are each found. */
static void cover_known(char *copy, tc_str text, const tc_secrets *known, char cover)
{
    for (size_t at = 0; known && known->values.count > 0 && at + MIN_KNOWN <= text.len; at++) {
        const tc_map_entry *entry = tc_map_find(&known->starts, (tc_str){text.ptr + at, MIN_KNOWN});

        while (entry && entry->value > 0) {
            entry = &known->values.entries[entry->value - 1];
            if (tc_str_equal(tc_str_slice(text, at, at + entry->key.len), entry->key))
                memset(copy + at, cover, entry->key.len);
        }
    }
}

static void cover_secret(const tc_secret *secret, void *copy)
{
    memset((char *)copy + secret->start, HIDDEN, secret->end - secret->start);
}

static void put_redacted(tc_buf *out, const tc_secrets *known, const tc_str *name, tc_str text)
{
    char *copy = tc_str_copy(text);

    if (!copy) {
        out->failed = true;
        return;
    }
    cover_known(copy, text, known, HIDDEN);
    if (name)
        tc_secrets_each(*name, text, cover_secret, copy);
    for (size_t i = 0; i < text.len; i++) {
        if (copy[i] != HIDDEN)
            tc_buf_putc(out, copy[i]);
        else if (i == 0 || copy[i - 1] != HIDDEN)
            tc_buf_puts(out, TC_REDACTED);
    }
    free(copy);
}

void tc_redact_named(tc_buf *out, const tc_secrets *known, tc_str name, tc_str text)
{
    put_redacted(out, known, &name, text);
}

void tc_redact(tc_buf *out, tc_str text)
{
    tc_redact_named(out, NULL, TC_STR(""), text);
}

void tc_redact_prose(char *text, size_t len, const tc_secrets *known)
{
    const tc_str whole = {text, len};
    const char *kind;

    for (size_t at = 0; at < len; at++) {
        if (at == 0 || !tc_secret_is_word_char(text[at - 1]))
            memset(text + at, '*', tc_secret_format(&kind, tc_str_slice(whole, at, len)));
    }
    cover_known(text, whole, known, '*');
}

static json_t *redact_object(const json_t *object, const tc_secrets *known)
{
    json_t *copy = json_object(), *member;
    tc_buf name = {0};
    const char *key;
    size_t len;

    json_object_keylen_foreach((json_t *)object, key, len, member) {
        tc_buf_clear(&name);
        put_redacted(&name, known, NULL, (tc_str){key, len});
        if (name.failed || json_object_setn_new_nocheck(copy, tc_buf_text(&name), name.len,
                                                        tc_redact_json(member, known)) != 0) {
            json_decref(copy);
            copy = NULL;
            break;
        }
    }
    tc_buf_free(&name);
    return copy;
}

json_t *tc_redact_json(const json_t *value, const tc_secrets *known)
{
    tc_str text = tc_json_str(value);
    json_t *copy, *item;
    size_t i;

    if (text.ptr) {
        tc_buf redacted = {0};

        put_redacted(&redacted, known, NULL, text);
        copy = redacted.failed ? NULL : tc_json_string(tc_buf_str(&redacted));
        tc_buf_free(&redacted);
        return copy;
    }
    if (json_is_object(value))
        return redact_object(value, known);
    if (!json_is_array(value))
        return json_incref((json_t *)value);
    copy = json_array();
    json_array_foreach(value, i, item) {
        if (json_array_append_new(copy, tc_redact_json(item, known)) != 0) {
            json_decref(copy);
            return NULL;
        }
    }
    return copy;
}
