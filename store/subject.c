#include "store/subject.h"

#include <stdlib.h>

#include "base/json/json.h"
#include "scanner/definition/listing.h"
#include "store/definition.h"

#define SELECT_SUBJECTS                                                                      \
    "SELECT o.id, o.name, o.outcome, o.fetched_at, o.reply_sha256, o.set_aside, o.repeats,"  \
    " o.unknown, o.side_name, coalesce(side.side, o.side_given, o.side_key & 1), o.list_id," \
    " ifnull(l.clone_id, l.id), l.hash, l.size, d.url, d.reason, d.repository, d.path,"      \
    " d.provenance, d.instructions, d.others, d.gaps FROM observation o"                     \
    " LEFT JOIN detail d ON d.id = o.detail_id"                                              \
    " LEFT JOIN tool_list l ON l.id = o.list_id"                                             \
    " LEFT JOIN side ON side.name = ifnull(o.side_name, o.name) WHERE o.snapshot_id = ?"

enum {
    ID,
    NAME,
    OUTCOME,
    FETCHED_AT,
    REPLY_SHA256,
    SET_ASIDE,
    REPEATS,
    UNKNOWN,
    SIDE_NAME,
    SIDE,
    LIST_ID,
    CLONE_ID,
    LIST_HASH,
    LIST_SIZE,
    URL,
    REASON,
    REPOSITORY,
    PATH,
    PROVENANCE,
    INSTRUCTIONS,
    OTHERS,
    GAPS,
};

tc_digest tc_own_text_digest(const tc_subject *subject)
{
    const tc_digest parts[] = {tc_sha256(subject->server.instructions), tc_sha256(subject->others),
                               tc_sha256(subject->server.gaps)};

    return tc_sha256((tc_str){(const char *)parts, sizeof parts});
}

struct tc_cursor {
    tc_query subjects;
    char *name;
    bool omits_tools;
};

tc_status tc_cursor_open(tc_cursor **out, tc_store *store, int64_t snapshot, const char *name,
                         tc_error *err)
{
    tc_cursor *cursor = calloc(1, sizeof *cursor);

    if (!cursor || (name && !(cursor->name = tc_str_copy(tc_str_of(name))))) {
        free(cursor);
        return tc_fail_memory(err);
    }
    if (name)
        cursor->subjects = tc_select(store, SELECT_SUBJECTS " AND o.name = ?", tc_sql_int(snapshot),
                                     tc_sql_text(cursor->name));
    else
        cursor->subjects =
            tc_select(store, SELECT_SUBJECTS " ORDER BY o.name", tc_sql_int(snapshot));
    *out = cursor;
    return TC_OK;
}

static tc_status read_tools(tc_subject *subject, const tc_query *row, tc_arena *arena,
                            tc_error *err)
{
    /* Nothing that JSON can be read from is longer, so a larger size is damage. */
    size_t size = subject->list_size;
    if (size == 0 || size > INT32_MAX)
        return tc_store_damaged(row->store, "a tool list is gone", err);

    tc_tool *tools = tc_arena_alloc(arena, size * sizeof *tools);
    int64_t *ids = tc_arena_alloc(arena, size * sizeof *ids);
    if (!tools || !ids)
        return tc_fail_memory(err);

    tc_str unknown = tc_column_blob(row, UNKNOWN);
    tc_status status = TC_OK;
    size_t count = 0;
    tc_query items = tc_select(row->store,
                               "SELECT i.definition_id, s.version, s.packed FROM tool_list_item i"
                               " LEFT JOIN split s ON s.id = i.definition_id WHERE i.list_id = ?"
                               " ORDER BY i.position",
                               tc_sql_int(tc_column_int(row, LIST_ID)));
    for (; status == TC_OK && count < size && tc_query_row(&items); count++) {
        ids[count] = tc_column_int(&items, 0);
        status = tc_column_tool(&tools[count], &items, 0, arena, err);
        if (count < unknown.len)
            tools[count].unknown = (unsigned char)unknown.ptr[count];
    }
    status = tc_query_end_with(&items, status, err);
    if (status == TC_OK && count < size)
        return tc_store_damaged(row->store, "a tool list is cut short", err);
    subject->server.tools = tools;
    subject->server.tool_count = count;
    subject->definition_ids = ids;
    return status;
}

tc_status tc_stored_json(json_t **out, const tc_store *store, tc_str text, tc_error *err)
{
    tc_status status = text.len > 0 ? tc_json_parse(out, text, 0, NULL, err) : TC_OK;

    return status == TC_EINPUT ? tc_store_damaged(store, "some JSON cannot be read", err) : status;
}

static tc_status read_others(tc_subject *subject, const tc_store *store, tc_arena *arena,
                             tc_error *err)
{
    json_t *others = NULL;
    tc_status status = tc_stored_json(&others, store, subject->others, err);

    if (status == TC_OK)
        status = tc_server_set_others(&subject->server, others, arena, err);
    json_decref(others);
    return status;
}

static const char *copy_text(tc_arena *arena, const tc_query *row, int column)
{
    tc_str text = tc_column_str(row, column);

    return text.ptr ? tc_arena_str(arena, text).ptr : NULL;
}

static tc_status read_subject(tc_subject *subject, const tc_query *row, tc_arena *arena,
                              tc_error *err)
{
    *subject = (tc_subject){
        .id = tc_column_int(row, ID),
        .name = copy_text(arena, row, NAME),
        .url = copy_text(arena, row, URL),
        .fetched_at = copy_text(arena, row, FETCHED_AT),
        .reply_sha256 = copy_text(arena, row, REPLY_SHA256),
        .reason = copy_text(arena, row, REASON),
        .repository = copy_text(arena, row, REPOSITORY),
        .path = copy_text(arena, row, PATH),
        .set_aside = copy_text(arena, row, SET_ASIDE),
        .provenance = copy_text(arena, row, PROVENANCE),
        .group = copy_text(arena, row, SIDE_NAME),
        .repeats = (size_t)tc_column_int(row, REPEATS),
        .side = tc_column_int(row, SIDE) ? TC_SIDE_TEST : TC_SIDE_TUNE,
        .list_id = tc_column_int(row, CLONE_ID),
        .list_size = (size_t)tc_column_int(row, LIST_SIZE),
        .list_hash = tc_column_digest(row, LIST_HASH),
    };
    if (!subject->group)
        subject->group = subject->name;
    if (!tc_column_is_null(row, INSTRUCTIONS))
        subject->server.instructions = tc_arena_str(arena, tc_column_str(row, INSTRUCTIONS));
    subject->others = tc_str_of(copy_text(arena, row, OTHERS));
    subject->server.gaps = tc_str_of(copy_text(arena, row, GAPS));
    if (arena->failed)
        return tc_fail_memory(err);
    if (!subject->name || !subject->fetched_at ||
        !tc_outcome_parse(&subject->outcome, tc_column_str(row, OUTCOME)))
        return tc_store_damaged(row->store, "an observation cannot be read", err);
    return TC_OK;
}

tc_status tc_cursor_next(tc_cursor *cursor, const tc_subject **out, tc_arena *arena, tc_error *err)
{
    *out = NULL;
    if (!tc_query_row(&cursor->subjects)) {
        tc_status status = tc_query_end(&cursor->subjects, err);

        return status == TC_OK ? tc_store_check_unchanged(cursor->subjects.store, err) : status;
    }

    tc_subject *subject = tc_arena_alloc(arena, sizeof *subject);
    if (!subject)
        return tc_fail_memory(err);
    tc_status status = read_subject(subject, &cursor->subjects, arena, err);
    if (status == TC_OK && subject->outcome == TC_OUTCOME_OK && !cursor->omits_tools)
        status = read_tools(subject, &cursor->subjects, arena, err);
    if (status == TC_OK && subject->others.len > 0 && !cursor->omits_tools)
        status = read_others(subject, cursor->subjects.store, arena, err);
    if (status == TC_OK)
        *out = subject;
    return status;
}

void tc_cursor_close(tc_cursor *cursor)
{
    if (!cursor)
        return;
    tc_query_end(&cursor->subjects, NULL);
    free(cursor->name);
    free(cursor);
}

void tc_cursor_omit_tools(tc_cursor *cursor)
{
    cursor->omits_tools = true;
}

tc_status tc_subject_find(const tc_subject **out, tc_store *store, int64_t snapshot,
                          const char *name, tc_arena *arena, tc_error *err)
{
    tc_cursor *cursor = NULL;
    tc_status status = tc_cursor_open(&cursor, store, snapshot, name, err);

    if (status == TC_OK)
        status = tc_cursor_next(cursor, out, arena, err);
    tc_cursor_close(cursor);
    return status;
}

tc_status tc_subject_listing(tc_listing *out, tc_store *store, const tc_subject *subject,
                             tc_error *err)
{
    tc_status status = TC_OK;

    out->tools = json_array();
    for (size_t i = 0; i < subject->server.tool_count && status == TC_OK; i++) {
        json_t *definition = NULL;

        if ((status = tc_definition_read(&definition, store, subject->definition_ids[i], err)) ==
            TC_OK)
            out->tools = tc_json_push(out->tools, definition);
    }
    if (status == TC_OK && subject->others.len > 0)
        status = tc_json_parse(&out->others, subject->others, 0, NULL, err);
    tc_buf_put(&out->instructions, subject->server.instructions);
    tc_buf_put(&out->gaps, subject->server.gaps);
    return !out->tools || out->instructions.failed || out->gaps.failed ? tc_fail_memory(err)
                                                                       : status;
}
