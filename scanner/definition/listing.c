#include "scanner/definition/listing.h"

#include "base/hash.h"
#include "base/json/json.h"
#include "scanner/definition/dialect.h"
#include "scanner/definition/fields.h"

/* The tools come first, and then the others in the order of their bits. */
static const struct {
    const char *key, *other_spelling;
    tc_fields field;
} lists[1 + TC_OTHER_KINDS] = {
    {"tools", "functions", TC_FIELD_NAME},
    {"prompts", "prompts", TC_FIELD_PROMPTS},
    {"resources", "resources", TC_FIELD_RESOURCES},
    {"resourceTemplates", "resource_templates", TC_FIELD_RESOURCE_TEMPLATES},
    {"agents", "agents", TC_FIELD_AGENTS},
};

/* The state of one tc_listing_add. */
typedef struct {
    tc_listing *listing;
    tc_fields met, continued; /* lists, and those of them that a cursor stood beside */
    tc_buf text;
    bool failed;
} reader;

static json_t *entries_of(reader *r, size_t list)
{
    tc_listing *listing = r->listing;
    const char *key = lists[list].key;

    if (list == 0)
        return listing->tools ? listing->tools : (listing->tools = json_array());
    if (!json_object_get(listing->others, key))
        listing->others =
            tc_json_with(listing->others ? listing->others : json_object(), key, json_array());
    return json_object_get(listing->others, key);
}

static tc_str hash_entry(tc_digest *digest, reader *r, const json_t *entry)
{
    tc_buf_clear(&r->text);
    tc_json_write(&r->text, entry, TC_JSON_CANONICAL);
    *digest = tc_sha256(tc_buf_str(&r->text));
    return (tc_str){(const char *)digest->bytes, sizeof digest->bytes};
}

/* A transcript may hold a list twice. Most have it once, so hashing waits for the second page. */
static json_t *meet_list(reader *r, size_t list)
{
    json_t *entries = entries_of(r, list);
    size_t *hashed = &r->listing->earlier[list].count;
    tc_digest digest;

    for (; !(r->met & lists[list].field) && *hashed < json_array_size(entries); ++*hashed)
        r->failed |= !tc_map_put(&r->listing->earlier[list].hashes,
                                 hash_entry(&digest, r, json_array_get(entries, *hashed)), NULL);
    r->met |= lists[list].field;
    r->failed |= !entries;
    return entries;
}

static void add_entry(reader *r, size_t list, const json_t *given)
{
    json_t *entries = meet_list(r, list);
    const json_t *group = list == 0 ? tc_tool_group(given) : NULL;
    tc_digest digest;

    tc_json_each(item, group)
        add_entry(r, list, item);
    if ((group && json_object_size(given) == 1) || r->listing->count > TC_MAX_LISTED)
        return;
    if (!json_is_object(given))
        tc_gap_add(&r->listing->gaps, "an entry of \"%s\" is not an object", lists[list].key);

    json_t *entry = list == 0 ? tc_tool_respell(given) : json_incref((json_t *)given);

    if (r->listing->earlier[list].count == 0 ||
        !tc_map_find(&r->listing->earlier[list].hashes, hash_entry(&digest, r, entry))) {
        r->failed |= json_array_append(entries, entry) != 0;
        r->listing->count++;
    }
    json_decref(entry);
}

static void add_list(reader *r, size_t list, const json_t *entries)
{
    if (json_is_array(entries))
        meet_list(r, list);
    else if ((json_is_string(entries) || json_is_object(entries)) && tc_json_has_content(entries))
        tc_gap_add(&r->listing->gaps, "\"%s\" is not an array", lists[list].key);
    tc_json_each(entry, entries)
        add_entry(r, list, entry);
}

/* Instructions that are not a string are read as JSON text, as a client might pass them on. */
static void add_instructions(reader *r, const json_t *value)
{
    tc_buf *all = &r->listing->instructions;
    tc_str text = tc_json_str(value);

    if (!tc_json_has_content(value) || (text.ptr && tc_str_equal(text, tc_buf_str(all))))
        return;
    tc_buf_puts(all, all->len > 0 ? "\n" : "");
    if (text.ptr)
        tc_buf_put(all, text);
    else
        tc_json_write(all, value, 0);
}

static bool names_list(const reader *r, tc_str key, size_t list)
{
    return (tc_str_is(key, lists[list].key) || tc_str_is(key, lists[list].other_spelling)) &&
           (lists[list].field != TC_FIELD_AGENTS || r->listing->takes_agents);
}

static void add_value(reader *r, const json_t *value);

static void add_members(reader *r, const json_t *message)
{
    tc_fields here = 0;
    bool has_cursor = false;

    tc_json_each_member(key, member, message) {
        for (size_t list = 0; list < TC_COUNT(lists); list++) {
            if (names_list(r, key, list)) {
                add_list(r, list, member);
                here |= json_is_array(member) ? lists[list].field : 0;
            }
        }
        if (tc_str_is(key, "instructions"))
            add_instructions(r, member);
        else if (tc_str_is(key, "nextCursor") || tc_str_is(key, "next_cursor"))
            has_cursor |= !json_is_null(member);
        else if (tc_str_is(key, "hasMore") || tc_str_is(key, "has_more"))
            has_cursor |= json_is_true(member);
        else if (tc_str_is(key, "result") || tc_str_is(key, "toolConfig"))
            add_value(r, member);
    }
    r->continued |= has_cursor ? here : 0;
}

/* What could be a tool or a server is read as both, so that neither reading can hide text. */
static void add_value(reader *r, const json_t *value)
{
    bool is_named = json_object_get(value, "name");

    if (json_is_array(value))
        add_list(r, 0, value);
    else if (tc_is_tool(value, false) ||
             (is_named && !json_is_array(json_object_get(value, "tools"))))
        add_entry(r, 0, value);
    else if (is_named)
        add_instructions(r, json_object_get(value, "description"));
    add_members(r, value);
}

static bool is_batch(const json_t *value)
{
    tc_json_each(item, value)
        if (!json_object_get(item, "jsonrpc") || json_object_get(item, "name"))
            return false;
    return json_array_size(value) > 0;
}

static tc_status listing_status(const tc_listing *listing, bool failed, tc_error *err)
{
    if (failed || listing->instructions.failed || listing->gaps.failed)
        return tc_fail_memory(err);
    if (listing->count > TC_MAX_LISTED)
        return tc_fail(err, TC_ELIMIT, "the server has more than the limit of %d tools",
                       TC_MAX_LISTED);
    return TC_OK;
}

static tc_status read_page(tc_listing *listing, void (*add)(reader *, const json_t *),
                           const json_t *value, tc_error *err)
{
    reader r = {.listing = listing};

    add(&r, value);
    listing->unfinished = (listing->unfinished & ~r.met) | r.continued;
    r.failed |= r.text.failed;
    tc_buf_free(&r.text);
    return listing_status(listing, r.failed, err);
}

tc_status tc_listing_add(tc_listing *listing, const json_t *value, tc_error *err)
{
    tc_status status = TC_OK;

    if (!is_batch(value))
        return read_page(listing, add_value, value, err);
    for (size_t i = 0; status == TC_OK && i < json_array_size(value); i++)
        status = read_page(listing, add_value, json_array_get(value, i), err);
    return status;
}

tc_status tc_listing_add_server(tc_listing *listing, const json_t *object, tc_error *err)
{
    return read_page(listing, add_members, object, err);
}

tc_status tc_listing_end(tc_listing *listing, tc_error *err)
{
    for (size_t list = 0; list < TC_COUNT(lists); list++)
        if (listing->unfinished & lists[list].field)
            tc_gap_add(&listing->gaps,
                       "the list of %s has a nextCursor or hasMore, and the next page is missing",
                       lists[list].key);
    return listing_status(listing, false, err);
}

void tc_listing_free(tc_listing *listing)
{
    json_decref(listing->tools);
    json_decref(listing->others);
    tc_buf_free(&listing->instructions);
    tc_buf_free(&listing->gaps);
    for (size_t list = 0; list < TC_COUNT(lists); list++)
        tc_map_free(&listing->earlier[list].hashes);
    *listing = (tc_listing){0};
}

/* Packs the definitions of one kind into `out`, which has room for them. */
static tc_status pack_all(tc_tool *out, const json_t *definitions, tc_fields kind, tc_arena *arena,
                          tc_error *err)
{
    tc_status status = TC_OK;
    tc_buf packed = {0};

    for (size_t i = 0; i < json_array_size(definitions) && status == TC_OK; i++) {
        tc_buf_clear(&packed);
        status = tc_definition_pack(&packed, json_array_get(definitions, i), kind, err);
        if (status == TC_OK && !tc_tool_open(&out[i], tc_arena_str(arena, tc_buf_str(&packed))))
            status = tc_fail_memory(err);
        out[i].kind = kind;
    }
    tc_buf_free(&packed);
    return status;
}

tc_status tc_server_from_json(tc_server *out, const json_t *definitions, tc_arena *arena,
                              tc_error *err)
{
    size_t count = json_array_size(definitions);
    tc_tool *tools = tc_arena_alloc(arena, (count + 1) * sizeof *tools);
    tc_status status = tools ? pack_all(tools, definitions, 0, arena, err) : tc_fail_memory(err);

    if (status == TC_OK)
        *out = (tc_server){.tools = tools, .tool_count = count};
    return status;
}

tc_status tc_server_set_others(tc_server *server, const json_t *others, tc_arena *arena,
                               tc_error *err)
{
    size_t count = 0;

    for (size_t list = 1; list < TC_COUNT(lists); list++)
        count += json_array_size(json_object_get(others, lists[list].key));

    tc_tool *next = tc_arena_alloc(arena, (count + 1) * sizeof *next);
    tc_status status = next ? TC_OK : tc_fail_memory(err);

    server->others = next;
    for (size_t list = 1; status == TC_OK && list < TC_COUNT(lists); list++) {
        const json_t *definitions = json_object_get(others, lists[list].key);

        status = pack_all(next, definitions, lists[list].field, arena, err);
        next += json_array_size(definitions);
    }
    server->other_count = status == TC_OK ? count : 0;
    return status;
}

tc_status tc_listing_server(tc_server *out, const tc_listing *listing, tc_arena *arena,
                            tc_error *err)
{
    tc_status status = tc_server_from_json(out, listing->tools, arena, err);

    if (status != TC_OK)
        return status;
    out->instructions = tc_arena_str(arena, tc_buf_str(&listing->instructions));
    out->gaps = tc_arena_str(arena, tc_buf_str(&listing->gaps));
    status = tc_server_set_others(out, listing->others, arena, err);
    return arena->failed ? tc_fail_memory(err) : status;
}
