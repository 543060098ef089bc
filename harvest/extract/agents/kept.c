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
        size_t variant;

        /* A place that was read with its callers need not be guessed at without them. */
        if (!json_object_get(sorted[i], "tentative"))
            sure = sorted[i];
        else if (sure &&
                 json_equal(json_object_get(sure, "file"), json_object_get(sorted[i], "file")) &&
                 json_equal(json_object_get(sure, "line"), json_object_get(sorted[i], "line")))
            continue;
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
