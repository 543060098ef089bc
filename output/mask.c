#include "output/mask.h"

#include "base/json/json.h"

typedef struct {
    tc_secrets *known;
    tc_str text;
} learning;

static bool is_named(const tc_secret *secret)
{
    return secret->grade >= TC_SECRET_POSSIBLE && !secret->by_look;
}

static void learn(const tc_secret *secret, void *context)
{
    const learning *from = context;

    if (is_named(secret))
        tc_secrets_add(from->known, tc_str_slice(from->text, secret->start, secret->end));
}

void tc_mask_learn(tc_secrets *known, tc_str name, tc_str text)
{
    tc_secrets_each(name, text, learn, &(learning){known, text});
}

static void cover(const tc_secret *secret, void *text)
{
    if (is_named(secret))
        memset((char *)text + secret->start, '*', secret->end - secret->start);
}

void tc_mask(char *text, size_t len, const tc_secrets *known)
{
    const tc_str whole = {text, len};

    /* Only an address that stands alone: inside a description it is evidence. */
    if ((tc_str_starts(whole, "http://") || tc_str_starts(whole, "https://")) &&
        !memchr(text, ' ', len))
        tc_secrets_each(TC_STR(""), whole, cover, text);
    tc_redact_prose(text, len, known);
}

/* Whether masking changes a string of the value. With `apply`, it does so. */
static bool mask_strings(json_t *value, const tc_secrets *known, tc_buf *copy, bool apply)
{
    const tc_str text = tc_json_str(value);
    bool changed = false;

    tc_json_each(item, value)
        changed |= mask_strings(item, known, copy, apply);
    for (void *it = json_object_iter(value); it; it = json_object_iter_next(value, it))
        changed |= mask_strings(json_object_iter_value(it), known, copy, apply);
    if (text.len == 0)
        return changed;
    tc_buf_clear(copy);
    tc_buf_put(copy, text);
    tc_mask(copy->data, copy->len, known);
    changed = !copy->failed && !tc_str_equal(tc_buf_str(copy), text);
    if (changed && apply)
        copy->failed = json_string_setn_nocheck(value, copy->data, copy->len) != 0;
    return changed;
}

json_t *tc_mask_json(json_t *value, const tc_secrets *known)
{
    tc_buf copy = {0};

    /* Parts of the value may be shared with its maker, who must not see them change. */
    if (mask_strings(value, known, &copy, false)) {
        json_t *own = json_deep_copy(value);

        json_decref(value);
        value = own;
        mask_strings(value, known, &copy, true);
    }
    if (copy.failed) {
        json_decref(value);
        value = NULL;
    }
    tc_buf_free(&copy);
    return value;
}
