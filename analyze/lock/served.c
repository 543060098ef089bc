#include "analyze/lock/served.h"

#include <stdlib.h>

#include "analyze/lock/launch.h"
#include "base/array.h"
#include "base/hash.h"
#include "output/mask.h"
#include "scanner/config/embedded.h"

typedef struct {
    const tc_secrets *ours;   /* that the server was given, and may repeat */
    const tc_secrets *theirs; /* that it serves */
} masks;

/* Lends a server, which is made if need be, until the next call. NULL when memory runs out. */
static tc_served_server *server_of(tc_served *served, const char *target, const char *name)
{
    tc_buf key = {0};
    tc_map_entry *entry;
    bool added = false;

    tc_buf_printf(&key, "%s%c%s", target, '\0', name);
    entry = key.failed ? NULL : tc_map_put(&served->index, tc_buf_str(&key), &added);
    tc_buf_free(&key);
    if (!entry || !TC_RESERVE(served->items, served->cap, served->count + 1))
        return NULL;
    if (added) {
        entry->value = served->count++;
        served->items[entry->value] =
            (tc_served_server){entry->key.ptr + strlen(target) + 1, entry->key.ptr, json_object()};
    }
    return &served->items[entry->value];
}

static json_t *record_of(tc_served *served, const char *target, const char *name)
{
    const tc_served_server *server = server_of(served, target, name);

    return server ? server->record : NULL;
}

/* A corpus file may list one name in several snapshots, and none may take another's place. */
static json_t *unlisted_record(tc_served *served, const char *target, const char *name)
{
    json_t *record = record_of(served, target, name);
    tc_buf numbered = {0};

    while (json_object_get(record, "tools")) {
        tc_served_server *first = server_of(served, target, name);

        tc_buf_clear(&numbered);
        tc_buf_printf(&numbered, "%s (%zu)", name, first ? ++first->twins + 1 : 0);
        record = first && !numbered.failed ? record_of(served, target, numbered.data) : NULL;
    }
    tc_buf_free(&numbered);
    return record;
}

/* Takes over `value`. */
static tc_status set(json_t *record, const char *key, json_t *value, tc_error *err)
{
    return json_object_set_new(record, key, value) == 0 ? TC_OK : tc_fail_memory(err);
}

/*
 * A new object without credentials. A server chooses some of what is masked, such as a cookie, and
 * could hide a change behind it. So a definition that was masked gets the digest of its real text.
 */
static json_t *safe_definition(const json_t *definition, masks secrets)
{
    json_t *safe = tc_mask_json(tc_redact_json(definition, secrets.ours), secrets.theirs);
    const bool masked = !json_equal(safe, definition);
    char digest[TC_SHA256_HEX_SIZE];
    tc_buf text = {0};

    if (safe && !json_is_object(safe))
        safe = json_pack("{s:o}", "value", safe);
    if (!masked)
        return safe;
    tc_json_write(&text, definition, TC_JSON_CANONICAL);
    tc_sha256_hex(digest, tc_buf_str(&text));
    safe = tc_json_with(safe, "(unmasked sha256)", text.failed ? NULL : json_string(digest));
    tc_buf_free(&text);
    return safe;
}

typedef struct {
    json_t *definition;
    tc_str name, text;
} sortable;

static int by_name_and_text(const void *left, const void *right)
{
    const sortable *a = left, *b = right;
    const int order = tc_str_compare(a->name, b->name);

    return order != 0 ? order : tc_str_compare(a->text, b->text);
}

/* Takes over the definition. `uses` counts the definitions that have wanted each name. */
static bool add_named(json_t *object, tc_str name, json_t *definition, tc_map *uses)
{
    tc_map_entry *entry = tc_map_put(uses, name, NULL);
    tc_buf key = {0};
    bool added;

    do {
        tc_buf_clear(&key);
        tc_buf_put(&key, name);
        if (entry && entry->value++ > 0)
            tc_buf_printf(&key, " (%zu)", entry->value);
    } while (entry && !key.failed && json_object_getn(object, tc_buf_text(&key), key.len));
    added = json_object_setn_new_nocheck(object, tc_buf_text(&key), key.len, definition) == 0 &&
            entry && !key.failed;
    tc_buf_free(&key);
    return added;
}

/* The definitions by name. Those that share one are numbered by their text, not by their order. */
static json_t *by_name(const json_t *definitions, const char *name_key, masks secrets)
{
    const size_t count = json_array_size(definitions);
    tc_arena arena = {0};
    sortable *items = tc_arena_alloc(&arena, (count + 1) * sizeof *items);
    json_t *object = json_object();
    tc_buf text = {0};
    tc_map uses = {0};
    bool whole = items != NULL;

    for (size_t i = 0; items && i < count; i++) {
        items[i].definition = safe_definition(json_array_get(definitions, i), secrets);
        items[i].name = tc_json_get_str(items[i].definition, name_key);
        tc_buf_clear(&text);
        tc_json_write(&text, items[i].definition, TC_JSON_CANONICAL);
        items[i].text = tc_arena_str(&arena, tc_buf_str(&text));
    }
    tc_sort(items, items ? count : 0, sizeof *items, by_name_and_text);
    for (size_t i = 0; items && i < count; i++)
        whole = add_named(object, items[i].name, items[i].definition, &uses) && whole;
    if (!whole || text.failed || arena.failed) {
        json_decref(object);
        object = NULL;
    }
    tc_map_free(&uses);
    tc_buf_free(&text);
    tc_arena_free(&arena);
    return object;
}

static tc_status set_listing(json_t *record, const tc_listing *listing, masks secrets,
                             tc_error *err)
{
    static const char *const others[][2] = {{"prompts", "name"},
                                            {"resources", "uri"},
                                            {"resourceTemplates", "uriTemplate"},
                                            {"agents", "name"}};
    json_t *instructions;
    tc_status status;

    status = set(record, "tools", by_name(listing->tools, "name", secrets), err);
    for (size_t i = 0; i < TC_COUNT(others) && status == TC_OK; i++) {
        const json_t *list = json_object_get(listing->others, others[i][0]);

        if (json_array_size(list) > 0)
            status = set(record, others[i][0], by_name(list, others[i][1], secrets), err);
    }
    if (status != TC_OK || listing->instructions.len == 0)
        return status;
    instructions = json_pack("{s:o}", "text", tc_json_string(tc_buf_str(&listing->instructions)));
    status = set(record, "instructions",
                 instructions ? safe_definition(instructions, secrets) : NULL, err);
    json_decref(instructions);
    return status;
}

tc_status tc_served_add_listing(tc_served *served, const char *target, const char *name,
                                const tc_listing *listing, const tc_server *server, tc_error *err)
{
    json_t *record = unlisted_record(served, target, name);
    tc_embedded_list embedded = {0};
    tc_status status = record ? tc_embedded_find(&embedded, server, err) : tc_fail_memory(err);

    if (status == TC_OK && listing)
        status = set_listing(record, listing, (masks){served->secrets, &embedded.secrets}, err);
    tc_embedded_free(&embedded);
    return status;
}

tc_status tc_served_add_launch(tc_served *served, const char *target, const char *name,
                               const char *key, const char *const *words, tc_error *err)
{
    return set(record_of(served, target, name), "launch",
               json_pack("{s:o}", key, tc_launch_words(words)), err);
}

tc_status tc_served_add_config(tc_served *served, const char *target, const tc_config *config,
                               tc_error *err)
{
    json_t *settings = NULL;
    tc_status status = tc_launch_settings(&settings, config, err);

    if (status == TC_OK && json_object_size(settings) > 0)
        status = set(record_of(served, target, "(settings)"), "launch", json_incref(settings), err);
    json_decref(settings);
    for (size_t i = 0; i < config->count && status == TC_OK; i++) {
        const tc_config_entry *entry = &config->entries[i];

        status = set(record_of(served, target, entry->name.ptr), "launch",
                     tc_launch_entry(config, entry), err);
        if (status == TC_OK && (entry->disabled || entry->built_in))
            status = set(record_of(served, target, entry->name.ptr), "tools", json_object(), err);
    }
    return status;
}

/* Neither its line nor its folder is part of a text: those differ between checkouts. */
static json_t *named_text(const json_t *stray)
{
    const char *file = json_object_get(stray, "server") ? "" : tc_json_get_text(stray, "file");
    const char *slash = strrchr(file, '/');
    tc_buf name = {0};

    tc_buf_printf(&name, "%s%s", slash ? slash + 1 : file, *file ? ": " : "");
    tc_buf_put(&name, tc_json_get_str(stray, "location"));
    return json_pack("{s:o, s:O}", "name", tc_json_take(&name), "text",
                     json_object_get(stray, "text"));
}

tc_status tc_served_add_strays(tc_served *served, const json_t *strays, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0; i < json_array_size(strays) && status == TC_OK; i++) {
        const json_t *stray = json_array_get(strays, i);
        const char *server = tc_json_get_text(stray, "server");
        json_t *record = server ? record_of(served, tc_json_get_text(stray, "target"), server)
                                : record_of(served, "", TC_OTHER_TEXT);

        if (!json_object_get(record, "texts"))
            status = set(record, "texts", json_array(), err);
        if (json_array_append_new(json_object_get(record, "texts"), named_text(stray)) != 0)
            status = tc_fail_memory(err);
    }
    for (size_t i = 0; i < served->count && status == TC_OK; i++) {
        json_t *record = served->items[i].record, *texts = json_object_get(record, "texts");

        if (texts)
            status =
                set(record, "texts", by_name(texts, "name", (masks){served->secrets, NULL}), err);
    }
    return status;
}

void tc_served_free(tc_served *served)
{
    for (size_t i = 0; i < served->count; i++)
        json_decref(served->items[i].record);
    free(served->items);
    tc_map_free(&served->index);
}
