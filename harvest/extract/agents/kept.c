/* Which readings of agents to keep: one agent is read at its own place and by each that uses it. */
#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"
#include "harvest/extract/agents/adk.h"

json_t *tc_agents_keep(tc_agents *agents, tc_eval *eval, json_t *record, bool tentative)
{
    tc_buf key = {0};
    char digest[65];
    tc_map_entry *entry;
    json_t *kept = NULL;
    bool added;

    tc_json_write(&key, record, TC_JSON_CANONICAL);
    tc_sha256_hex(digest, tc_buf_str(&key));
    tc_eval_spend(eval, key.len / 64);
    entry = key.failed ? NULL : tc_map_put(&agents->known, tc_str_of(digest), &added);
    if (entry && added) {
        entry->value = json_array_size(agents->records);
        json_array_append_new(agents->records,
                              tc_json_with(json_incref(record), "tentative", json_true()));
    }
    if (entry && (kept = json_array_get(agents->records, entry->value)) && !tentative)
        json_object_del(kept, "tentative");
    eval->project->out_of_memory |= !kept;
    tc_buf_free(&key);
    return kept;
}

/* Numbers the agents of one name in one file, from 1; 0 when memory runs out. */
static size_t next_variant(tc_map *map, const json_t *record)
{
    tc_buf key = {0};
    tc_map_entry *entry;

    tc_buf_puts(&key, tc_json_get_text(record, "file"));
    tc_json_write(&key, json_object_get(record, "name"), 0);
    entry = tc_map_put(map, tc_buf_str(&key), NULL);
    tc_buf_free(&key);
    return entry ? ++entry->value : 0;
}

static int by_place(const void *left, const void *right)
{
    const json_t *a = *(json_t *const *)left, *b = *(json_t *const *)right;
    int order = tc_str_compare(tc_json_get_str(a, "file"), tc_json_get_str(b, "file"));

    if (!order)
        order = TC_COMPARE(json_integer_value(json_object_get(a, "line")),
                           json_integer_value(json_object_get(b, "line")));
    if (!order)
        order = TC_COMPARE(!!json_object_get(a, "tentative"), !!json_object_get(b, "tentative"));
    return order ? order
                 : TC_COMPARE(json_integer_value(json_object_get(a, "variant")),
                              json_integer_value(json_object_get(b, "variant")));
}

static bool add_missing(json_t *record, const json_t *twin, const char *key)
{
    json_t *list = json_object_get(record, key);
    const size_t own = json_array_size(list);

    tc_json_each(entry, json_object_get(twin, key)) {
        size_t at = 0;

        while (at < own && !json_equal(json_array_get(list, at), entry))
            at++;
        if (at == own && json_array_append(list, entry) != 0)
            return false;
    }
    return true;
}

/* Readings of one agent that are both incomplete become one, which loses no text of either. */
static bool absorb(json_t *record, const json_t *twin)
{
    tc_buf texts = {0};
    bool fine = add_missing(record, twin, "tools") && add_missing(record, twin, "sub_agents") &&
                add_missing(record, twin, "gaps");

    tc_buf_put(&texts, tc_json_get_str(record, "fallbacks"));
    for (tc_str rest = TC_STR(TC_AGENT_TEXTS " fallbacks"), key; tc_str_split(&rest, ' ', &key);) {
        const json_t *text = json_object_getn(twin, key.ptr, key.len);

        if (text && !json_equal(text, json_object_getn(record, key.ptr, key.len))) {
            tc_buf_puts(&texts, texts.len ? "\n\n" : "");
            tc_buf_put(&texts, tc_json_str(text));
        }
    }
    fine = fine && !texts.failed &&
           (texts.len == 0 ||
            json_object_set_new(record, "fallbacks", tc_json_string(tc_buf_str(&texts))) == 0);
    tc_buf_free(&texts);
    return fine;
}

static bool agree_on(const json_t *a, const json_t *b, const char *key)
{
    return json_object_get(a, key) == json_object_get(b, key) ||
           json_equal(json_object_get(a, key), json_object_get(b, key));
}

static bool are_twins(const json_t *a, const json_t *b)
{
    enum { MAX_TEXT = 1 << 16, MAX_TOOLS = 500 };

    return json_array_size(json_object_get(a, "gaps")) > 0 &&
           json_array_size(json_object_get(b, "gaps")) > 0 && agree_on(a, b, "id") &&
           agree_on(a, b, "resolved") && agree_on(a, b, "outputSchema") &&
           agree_on(a, b, "runs_code") && tc_json_get_str(a, "fallbacks").len < MAX_TEXT &&
           json_array_size(json_object_get(a, "tools")) < MAX_TOOLS &&
           (json_is_false(json_object_get(a, "resolved")) || agree_on(a, b, "instruction"));
}

bool tc_agents_finish(tc_agents *agents)
{
    size_t count = json_array_size(agents->records);
    json_t **sorted = calloc(count + 1, sizeof(json_t *)), *kept = json_array();
    const json_t *sure = NULL;
    bool fine = sorted && kept;

    tc_map_clear(&agents->known);
    for (size_t i = 0; fine && i < count; i++)
        fine = json_object_set_new(sorted[i] = json_array_get(agents->records, i), "variant",
                                   tc_json_count(i)) == 0;
    tc_sort(sorted, fine ? count : 0, sizeof(json_t *), by_place);
    for (size_t i = 0; fine && i < count; i++) {
        json_t *last = json_array_get(kept, json_array_size(kept) - 1);
        size_t variant;

        /* A place that was read with its callers need not be guessed at without them. */
        if (!json_object_get(sorted[i], "tentative"))
            sure = sorted[i];
        else if (sure && agree_on(sure, sorted[i], "file") && agree_on(sure, sorted[i], "line"))
            continue;
        if (are_twins(last, sorted[i])) {
            fine = absorb(last, sorted[i]);
            continue;
        }
        variant = next_variant(&agents->known, sorted[i]);
        json_object_del(sorted[i], "variant");
        fine = variant && json_array_append(kept, sorted[i]) == 0 &&
               (variant == 1 ||
                json_object_set_new(sorted[i], "variant", tc_json_count(variant)) == 0);
    }
    fine = fine && (count == 0 || (json_array_clear(agents->records) == 0 &&
                                   json_array_extend(agents->records, kept) == 0));
    json_decref(kept);
    free(sorted);
    tc_map_free(&agents->known);
    return fine;
}
