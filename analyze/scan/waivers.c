#include "analyze/scan/waivers.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "scanner/match/finding.h"

enum { SECONDS_A_DAY = 86400, KEY_MEMBERS = 5 };

static tc_str *slot_for(tc_waiver *waiver, tc_str name)
{
    const struct {
        const char *name;
        tc_str *slot;
    } slots[] = {
        {"fingerprint", &waiver->key.fingerprint},
        {"code", &waiver->key.code},
        {"server", &waiver->key.server},
        {"tool", &waiver->key.tool},
        {"location", &waiver->key.location},
        {"reason", &waiver->reason},
        {"expires", &waiver->expires},
    };

    for (size_t i = 0; i < TC_COUNT(slots); i++) {
        if (tc_str_is(name, slots[i].name))
            return slots[i].slot;
    }
    return NULL;
}

/* An unknown key is a mistake: a misspelt "tool" would widen the waiver to every tool. */
static tc_status read_members(tc_waiver *waiver, const json_t *object, tc_error *err)
{
    if (!json_is_object(object))
        return tc_fail(err, TC_EINPUT, "a waiver must be an object");
    tc_json_each_member(name, value, object) {
        tc_str *slot = slot_for(waiver, name);

        if (!slot)
            return tc_fail(err, TC_EINPUT,
                           "unknown key \"%.*s\"; a waiver has fingerprint, code, server, tool, "
                           "location, reason and expires",
                           TC_STR_ARG(name));
        if (slot->ptr)
            return tc_fail(err, TC_EINPUT, "\"%.*s\" is given twice", TC_STR_ARG(name));
        if (!(*slot = tc_json_str(value)).ptr)
            return tc_fail(err, TC_EINPUT, "\"%.*s\" must be a string", TC_STR_ARG(name));
    }
    return TC_OK;
}

static tc_status read_waiver(tc_waiver *waiver, const json_t *object, int64_t now, tc_error *err)
{
    tc_status status = read_members(waiver, object, err);
    const tc_str fingerprint = waiver->key.fingerprint;
    int64_t end;

    if (status != TC_OK)
        return status;
    if (tc_str_trim(waiver->reason).len == 0)
        return tc_fail(err, TC_EINPUT, "a waiver needs a \"reason\"");
    if (!fingerprint.ptr && !waiver->key.code.ptr)
        return tc_fail(err, TC_EINPUT, "a waiver needs a \"fingerprint\" or a \"code\"");
    if (fingerprint.ptr && (fingerprint.len != TC_FINGERPRINT_SIZE - 1 ||
                            strspn(fingerprint.ptr, "0123456789abcdef") != fingerprint.len))
        return tc_fail(err, TC_EINPUT, "a \"fingerprint\" is %d hex digits, as scan prints it",
                       TC_FINGERPRINT_SIZE - 1);
    if (!waiver->expires.ptr)
        return TC_OK;
    if (!tc_time_parse(&end, waiver->expires))
        return tc_fail(err, TC_EINPUT, "\"expires\" must be a date such as 2027-03-31");
    /* A date alone holds to the end of that day. */
    waiver->expired =
        now >= end + (waiver->expires.len <= strlen("2027-03-31") ? SECONDS_A_DAY : 0);
    return TC_OK;
}

static tc_str member_of(const tc_waiver_key *key, unsigned index)
{
    const tc_str members[KEY_MEMBERS] = {key->fingerprint, key->code, key->server, key->tool,
                                         key->location};

    return members[index];
}

/* Lends those members of a key that are bits of `shape`, as one text. */
static tc_str spell(tc_waivers *waivers, const tc_waiver_key *key, unsigned shape)
{
    tc_buf_clear(&waivers->scratch);
    tc_buf_putc(&waivers->scratch, (char)shape);
    for (unsigned i = 0; i < KEY_MEMBERS; i++) {
        const tc_str member = shape & 1U << i ? member_of(key, i) : TC_STR("");

        tc_buf_add(&waivers->scratch, &member.len, sizeof member.len);
        tc_buf_put(&waivers->scratch, member);
    }
    return tc_buf_str(&waivers->scratch);
}

static tc_status index_waiver(tc_waivers *waivers, size_t at, tc_error *err)
{
    const tc_waiver_key *key = &waivers->items[at].key;
    tc_map_entry *entry;
    unsigned shape = 0;
    bool added;

    for (unsigned i = 0; i < KEY_MEMBERS; i++)
        shape |= member_of(key, i).ptr ? 1U << i : 0;
    waivers->shapes |= (uint32_t)1 << shape;
    if (!(entry = tc_map_put(&waivers->index, spell(waivers, key, shape), &added)))
        return tc_fail_memory(err);
    entry->value = added ? at : entry->value;
    return tc_buf_status(&waivers->scratch, err);
}

tc_status tc_waivers_parse(tc_waivers *out, tc_str text, int64_t now, tc_error *err)
{
    tc_status status = tc_json_places_parse(&out->document, text, TC_JSON_RELAXED, err);
    const json_t *list = out->document.root, *item;
    size_t i;

    if (status != TC_OK)
        return status;
    if (json_is_object(list))
        list = json_object_get(list, "waivers");
    if (!json_is_array(list))
        return tc_fail(err, TC_EINPUT, "expected {\"waivers\": [...]}");
    if (json_array_size(list) > TC_MAX_WAIVERS)
        return tc_fail(err, TC_ELIMIT, "more than %d waivers", TC_MAX_WAIVERS);
    if (!TC_RESERVE(out->items, out->cap, json_array_size(list)))
        return tc_fail_memory(err);
    json_array_foreach(list, i, item) {
        tc_waiver *waiver = &out->items[out->count++];

        waiver->line = tc_json_places_find(&out->document, item).line;
        if ((status = read_waiver(waiver, item, now, err)) != TC_OK)
            return waiver->line ? tc_fail_at(err, status, "line %zu", waiver->line)
                                : tc_fail_at(err, status, "waiver %zu", i + 1);
        if (!waiver->expired && (status = index_waiver(out, i, err)) != TC_OK)
            return status;
    }
    return TC_OK;
}

/* `members` are bits of those that a waiver must have. */
static const tc_waiver *apply(tc_waivers *waivers, const tc_waiver_key *finding, unsigned members)
{
    size_t first = waivers->count;

    for (unsigned shape = 0; shape < 1U << KEY_MEMBERS; shape++) {
        const tc_map_entry *entry =
            waivers->shapes >> shape & 1 && (shape & members) == members
                ? tc_map_find(&waivers->index, spell(waivers, finding, shape))
                : NULL;

        if (entry && entry->value < first)
            first = entry->value;
    }
    if (first == waivers->count || waivers->scratch.failed)
        return NULL;
    waivers->items[first].uses++;
    return &waivers->items[first];
}

const tc_waiver *tc_waivers_apply(tc_waivers *waivers, const tc_waiver_key *finding)
{
    return apply(waivers, finding, 0);
}

const tc_waiver *tc_waivers_apply_exact(tc_waivers *waivers, const tc_waiver_key *finding)
{
    return apply(waivers, finding, 1);
}

void tc_waivers_free(tc_waivers *waivers)
{
    free(waivers->items);
    tc_map_free(&waivers->index);
    tc_buf_free(&waivers->scratch);
    tc_json_places_free(&waivers->document);
    *waivers = (tc_waivers){0};
}
