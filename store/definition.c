#include "store/definition.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "store/subject.h"

static int compare_digests(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(tc_digest));
}

tc_status tc_tool_list_hash(tc_tool_list *out, const json_t *tools, tc_error *err)
{
    tc_buf text = {0};

    *out = (tc_tool_list){.tools = tools, .count = json_array_size(tools)};
    if (out->count == 0)
        return TC_OK;
    if (!(out->hashes = calloc(out->count, sizeof *out->hashes)))
        return tc_fail_memory(err);
    for (size_t i = 0; i < out->count; i++) {
        tc_buf_clear(&text);
        tc_json_write(&text, json_array_get(tools, i), TC_JSON_CANONICAL);
        out->hashes[i] = tc_sha256(tc_buf_str(&text));
    }
    tc_buf_clear(&text);
    tc_buf_add(&text, out->hashes, out->count * sizeof *out->hashes);
    out->order_hash = tc_sha256(tc_buf_str(&text));
    tc_sort(text.data, text.len / sizeof(tc_digest), sizeof(tc_digest), compare_digests);
    out->hash = tc_sha256(tc_buf_str(&text));

    return tc_buf_end(&text, err);
}

void tc_tool_list_free(tc_tool_list *list)
{
    free(list->hashes);
    tc_arena_free(&list->arena);
    *list = (tc_tool_list){0};
}

/* Gives texts[0] and texts[1] a definition's JSON and packed form. */
static tc_status write_texts(tc_str *texts, const json_t *definition, tc_buf *scratch,
                             tc_arena *arena, tc_error *err)
{
    tc_status status;

    tc_buf_clear(scratch);
    tc_json_write(scratch, definition, 0);
    texts[0] = tc_arena_str(arena, tc_buf_str(scratch));
    tc_buf_clear(scratch);
    status = tc_tool_pack(scratch, definition, err);
    texts[1] = tc_arena_str(arena, tc_buf_str(scratch));
    return scratch->failed || arena->failed ? tc_fail_memory(err) : status;
}

tc_tool_list *tc_tools_prepare(const json_t *tools)
{
    tc_tool_list *list = malloc(sizeof *list);
    bool whole = list && tc_tool_list_hash(list, tools, NULL) == TC_OK &&
                 (list->texts = tc_arena_alloc(&list->arena, 2 * list->count * sizeof(tc_str)));
    tc_buf scratch = {0};

    for (size_t i = 0; whole && i < list->count; i++)
        whole = write_texts(&list->texts[2 * i], json_array_get(tools, i), &scratch, &list->arena,
                            NULL) == TC_OK;
    tc_buf_free(&scratch);
    if (whole)
        return list;
    tc_prepared_free(list);
    return NULL;
}

void tc_prepared_free(tc_tool_list *list)
{
    if (list)
        tc_tool_list_free(list);
    free(list);
}

/* The state of storing one list. */
typedef struct {
    tc_store *store;
    const tc_tool_list *list;
    tc_buf scratch;
    tc_arena arena;
    tc_fields shown;
} list_writer;

static tc_status put_split(tc_store *store, int64_t id, tc_str packed, tc_error *err)
{
    return tc_change(store, err, "INSERT OR REPLACE INTO split VALUES (?, ?, ?)", tc_sql_int(id),
                     tc_sql_int(TC_TOOL_PACK_VERSION), tc_sql_blob(packed.ptr, packed.len));
}

static tc_status insert_definition(int64_t *id, tc_tool *tool, list_writer *writer, size_t index,
                                   tc_error *err)
{
    const tc_tool_list *list = writer->list;
    tc_str own[2], *texts = list->texts ? &list->texts[2 * index] : own;
    tc_status status = list->texts ? TC_OK
                                   : write_texts(own, json_array_get(list->tools, index),
                                                 &writer->scratch, &writer->arena, err);

    if (status != TC_OK)
        return status;
    if (!tc_tool_open(tool, texts[1]))
        return tc_fail_memory(err);
    status = tc_change(writer->store, err, "INSERT INTO definition (hash, json) VALUES (?, ?)",
                       tc_sql_digest(&list->hashes[index]), tc_sql_str(texts[0]));
    if (status != TC_OK)
        return status;
    *id = sqlite3_last_insert_rowid(writer->store->db);
    return put_split(writer->store, *id, texts[1], err);
}

static tc_status put_definition(int64_t *id, list_writer *writer, size_t index, tc_error *err)
{
    tc_tool tool = {0};
    tc_status status = TC_OK;
    tc_query query = tc_select(writer->store,
                               "SELECT id, version, packed FROM definition JOIN split USING (id)"
                               " WHERE hash = ?",
                               tc_sql_digest(&writer->list->hashes[index]));
    bool known = tc_query_row(&query);

    tc_arena_reset(&writer->arena);
    if (known) {
        *id = tc_column_int(&query, 0);
        status = tc_column_tool(&tool, &query, 0, &writer->arena, err);
    }
    status = tc_query_end_with(&query, status, err);
    if (status == TC_OK && !known)
        status = insert_definition(id, &tool, writer, index, err);
    writer->shown |= tool.present;
    return status;
}

/* The definitions go first, so that one that cannot be split leaves no half list behind. */
static tc_status insert_list(int64_t *id, tc_store *store, const tc_tool_list *list, tc_error *err)
{
    list_writer writer = {store, list};
    int64_t *ids = calloc(list->count, sizeof *ids);
    tc_status status = ids ? TC_OK : tc_fail_memory(err);

    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        status = put_definition(&ids[i], &writer, i, err);
    if (status == TC_OK)
        status = tc_change(store, err,
                           "INSERT INTO tool_list (hash, order_hash, clone_id, size, shown) VALUES"
                           " (?1, ?2, (SELECT ifnull(clone_id, id) FROM tool_list WHERE hash = ?1),"
                           " ?3, ?4)",
                           tc_sql_digest(&list->hash), tc_sql_digest(&list->order_hash),
                           tc_sql_int((int64_t)list->count), tc_sql_int(writer.shown));
    *id = sqlite3_last_insert_rowid(store->db);
    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        status = tc_change(store, err, "INSERT INTO tool_list_item VALUES (?, ?, ?)",
                           tc_sql_int(*id), tc_sql_int((int64_t)i), tc_sql_int(ids[i]));
    free(ids);
    tc_buf_free(&writer.scratch);
    tc_arena_free(&writer.arena);
    return status;
}

tc_status tc_tool_list_put(int64_t *id, tc_store *store, const tc_tool_list *list, tc_error *err)
{
    tc_query query = tc_select(store, "SELECT id FROM tool_list WHERE hash = ? AND order_hash = ?",
                               tc_sql_digest(&list->hash), tc_sql_digest(&list->order_hash));
    tc_status status = tc_query_number(id, query, err);

    return status == TC_OK && *id == 0 ? insert_list(id, store, list, err) : status;
}

tc_status tc_definition_json(tc_buf *out, tc_store *store, int64_t definition_id, tc_error *err)
{
    tc_query query =
        tc_select(store, "SELECT json FROM definition WHERE id = ?", tc_sql_int(definition_id));
    bool found = tc_query_row(&query);

    if (found)
        tc_buf_put(out, tc_column_str(&query, 0));
    tc_status status = tc_query_end(&query, err);
    if (status != TC_OK)
        return status;
    return found ? tc_buf_status(out, err) : tc_store_damaged(store, "a definition is gone", err);
}

tc_status tc_definition_read(json_t **out, tc_store *store, int64_t definition_id, tc_error *err)
{
    tc_buf text = {0};
    tc_status status = tc_definition_json(&text, store, definition_id, err);

    if (status == TC_OK)
        status = tc_json_parse(out, tc_buf_str(&text), 0, NULL, err);
    tc_buf_free(&text);
    return status == TC_EINPUT ? tc_store_damaged(store, "a definition is not JSON", err) : status;
}

static tc_status split_anew(tc_buf *packed, tc_store *store, int64_t id, tc_error *err)
{
    json_t *definition = NULL;
    tc_status status = tc_definition_read(&definition, store, id, err);

    if (status == TC_OK)
        status = tc_tool_pack(packed, definition, err);
    json_decref(definition);
    return status;
}

tc_status tc_column_tool(tc_tool *out, const tc_query *query, int column, tc_arena *arena,
                         tc_error *err)
{
    tc_str packed;

    if (tc_column_int(query, column + 1) == TC_TOOL_PACK_VERSION) {
        packed = tc_arena_str(arena, tc_column_blob(query, column + 2));
    } else {
        tc_buf fresh = {0};
        tc_status status = split_anew(&fresh, query->store, tc_column_int(query, column), err);

        packed = tc_arena_take(arena, &fresh);
        if (status != TC_OK)
            return status;
    }
    if (arena->failed)
        return tc_fail_memory(err);
    if (!tc_tool_open(out, packed))
        return tc_store_damaged(query->store, "a definition cannot be read", err);
    return TC_OK;
}

static tc_status split_all_anew(tc_store *store, tc_error *err)
{
    tc_buf packed = {0};
    tc_status status = TC_OK;
    tc_query query = tc_query_open(store, "SELECT id FROM definition ORDER BY id", NULL);

    while (status == TC_OK && tc_query_row(&query)) {
        int64_t id = tc_column_int(&query, 0);

        tc_buf_clear(&packed);
        status = split_anew(&packed, store, id, err);
        if (status == TC_OK)
            status = put_split(store, id, tc_buf_str(&packed), err);
    }
    tc_buf_free(&packed);
    return tc_query_end_with(&query, status, err);
}

tc_status tc_definitions_refresh(tc_store *store, tc_error *err)
{
    int64_t version = 0;
    tc_query query = tc_query_open(store, "SELECT value FROM setting WHERE name = 'split'", NULL);
    tc_status status = tc_query_number(&version, query, err);

    if (status != TC_OK || version == TC_TOOL_PACK_VERSION)
        return status;
    status = tc_change(store, err, "INSERT OR REPLACE INTO setting VALUES ('split', ?)",
                       tc_sql_int(TC_TOOL_PACK_VERSION));
    if (status == TC_OK)
        status = split_all_anew(store, err);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}
