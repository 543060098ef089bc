#include "store/label.h"

#include <stdlib.h>

#include "base/array.h"
#include "store/query.h"

static const char *const verdict_names[] = {"true", "false", "unsure"};

const char *tc_verdict_name(tc_verdict verdict)
{
    return verdict_names[verdict];
}

bool tc_verdict_parse(tc_verdict *out, tc_str name)
{
    for (size_t i = 0; i < TC_COUNT(verdict_names); i++) {
        if (tc_str_is(name, verdict_names[i])) {
            *out = (tc_verdict)i;
            return true;
        }
    }
    return false;
}

tc_status tc_label_put(tc_store *store, const tc_label *label, tc_error *err)
{
    return tc_change(store, err,
                     "INSERT OR REPLACE INTO label VALUES (?, ?, ?, ?, ?, ?,"
                     " (SELECT ifnull(max(id), 0) FROM definition))",
                     tc_sql_text(label->fingerprint), tc_sql_text(tc_verdict_name(label->verdict)),
                     tc_sql_text(label->reason), tc_sql_text(label->code),
                     tc_sql_text(label->labelled_by),
                     tc_sql_text(label->labelled_at ? label->labelled_at : ""));
}

tc_status tc_label_remove(bool *removed, tc_store *store, const char *fingerprint, tc_error *err)
{
    tc_status status =
        tc_change(store, err, "DELETE FROM label WHERE fingerprint = ?", tc_sql_text(fingerprint));

    if (status == TC_OK && removed)
        *removed = sqlite3_changes(store->db) > 0;
    return status;
}

static tc_status add_label(tc_labels *list, const tc_query *row, tc_error *err)
{
    tc_map_entry *entry = tc_map_put(&list->index, tc_column_str(row, 0), NULL);

    if (!entry || !TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    entry->value = list->count;

    tc_label *label = &list->items[list->count++];
    *label = (tc_label){
        .fingerprint = entry->key.ptr,
        .reason = tc_arena_text(&list->arena, tc_column_text(row, 2)),
        .code = tc_arena_text(&list->arena, tc_column_text(row, 3)),
        .labelled_by = tc_arena_text(&list->arena, tc_column_text(row, 4)),
        .labelled_at =
            tc_column_str(row, 5).len ? tc_arena_text(&list->arena, tc_column_text(row, 5)) : NULL,
        .last_definition = tc_column_int(row, 6),
    };
    if (!tc_verdict_parse(&label->verdict, tc_column_str(row, 1)))
        return tc_store_damaged(row->store, "a label has no verdict", err);
    return list->arena.failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_labels_read(tc_labels *out, tc_store *store, tc_error *err)
{
    tc_labels list = {0};
    tc_status status = TC_OK;
    tc_query query = tc_query_open(store,
                                   "SELECT fingerprint, verdict, reason, code, labelled_by,"
                                   " labelled_at, last_definition FROM label ORDER BY fingerprint",
                                   NULL);

    while (status == TC_OK && tc_query_row(&query))
        status = add_label(&list, &query, err);
    status = tc_query_end_with(&query, status, err);
    if (status == TC_OK)
        *out = list;
    else
        tc_labels_free(&list);
    return status;
}

const tc_label *tc_labels_find(const tc_labels *list, const char *fingerprint)
{
    const tc_map_entry *entry = tc_map_find(&list->index, tc_str_of(fingerprint));

    return entry ? &list->items[entry->value] : NULL;
}

void tc_labels_free(tc_labels *list)
{
    free(list->items);
    tc_map_free(&list->index);
    tc_arena_free(&list->arena);
    *list = (tc_labels){0};
}
