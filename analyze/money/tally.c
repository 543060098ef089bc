#include "analyze/money/tally.h"

#include <stdlib.h>

#include "base/array.h"

tc_status tc_tally_add(tc_tally *tally, tc_str text, tc_error *err)
{
    tc_map_entry *entry = tc_map_put(&tally->counts, text, NULL);

    if (!entry)
        return tc_fail_memory(err);
    entry->value++;
    return TC_OK;
}

static int commonest_first(const void *left, const void *right)
{
    const tc_tally_row *a = left, *b = right;

    return a->count != b->count ? TC_COMPARE(b->count, a->count) : tc_str_compare(a->text, b->text);
}

tc_status tc_tally_rank(tc_tally *tally, tc_error *err)
{
    tally->rows = calloc(tally->counts.count + 1, sizeof *tally->rows);
    if (!tally->rows)
        return tc_fail_memory(err);
    tally->row_count = tally->counts.count;
    for (size_t i = 0; i < tally->row_count; i++)
        tally->rows[i] =
            (tc_tally_row){tally->counts.entries[i].key, tally->counts.entries[i].value};
    tc_sort(tally->rows, tally->row_count, sizeof *tally->rows, commonest_first);
    return TC_OK;
}

json_t *tc_tally_json(const tc_tally *tally, size_t most, const char *key)
{
    json_t *list = json_array();

    for (size_t i = 0; i < tally->row_count && i < most; i++)
        list = tc_json_push(list, json_pack("{s:o, s:o}", key, tc_json_string(tally->rows[i].text),
                                            "tools", tc_json_count(tally->rows[i].count)));
    return list;
}

void tc_tally_free(tc_tally *tally)
{
    tc_map_free(&tally->counts);
    free(tally->rows);
    *tally = (tc_tally){0};
}
