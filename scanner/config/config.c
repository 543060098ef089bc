#include "scanner/config/config.h"

#include <stdlib.h>

#include "base/array.h"
#include "scanner/config/entry.h"
#include "scanner/config/texts.h"

/* Deep enough for customizations.vscode.mcp.servers in a development container's file. */
enum { MAX_MAP_DEPTH = 5 };

typedef struct {
    tc_config *config; /* NULL: only look */
    tc_str name;       /* of the document, which a bundle gives its one server */
    tc_buf location;
    bool found;
    size_t entries;
} search;

static bool holds_entry(const json_t *map, bool every)
{
    size_t entries = 0;

    tc_json_each_member(key, value, map)
        entries += tc_config_is_entry(value);
    tc_json_each(item, map)
        entries += tc_config_is_entry(item);
    return entries > 0 && (!every || entries == json_object_size(map));
}

static bool is_server_map(tc_str parent, tc_str key, const json_t *value)
{
    if (tc_str_ends(key, "mcpServers") || tc_str_is(key, "mcp_servers") ||
        tc_str_is(key, "context_servers") || tc_str_is(key, "mcp.servers") ||
        tc_str_is(key, "modelContextProtocolServers"))
        return json_is_object(value) || json_is_array(value);
    if (tc_str_is(key, "extensions"))
        return holds_entry(value, false);
    if (tc_str_is(key, "servers"))
        return json_is_object(value) && (!parent.ptr || tc_str_is(parent, "mcp"));
    return tc_str_is(key, "mcp") && !json_object_get(value, "servers") && holds_entry(value, false);
}

/* Gemini CLI runs this command line as a server named "mcp". */
static bool is_server_line(tc_str parent, tc_str key, const json_t *value)
{
    return tc_json_str(value).len > 0 &&
           tc_str_is(key, tc_str_is(parent, "mcp") ? "serverCommand" : "mcpServerCommand");
}

/* `key` is what the entry adds to the location. */
static void add_entry(search *s, tc_str name, tc_str key, const json_t *node)
{
    tc_config *config = s->config;
    const size_t mark = s->location.len;
    tc_config_entry *entry;

    s->found = true;
    if (!config || ++s->entries > TC_CONFIG_MAX_ENTRIES)
        return;
    if (!TC_RESERVE(config->entries, config->cap, config->count + 1)) {
        config->arena.failed = true;
        return;
    }
    entry = &config->entries[config->count++];
    if (name.len > TC_CONFIG_MAX_NAME)
        name = key = TC_STR("(long name)");
    tc_buf_puts(&s->location, mark > 0 && key.len > 0 ? "." : "");
    tc_buf_put(&s->location, key);
    entry->name = name.len > 0 ? name : TC_STR("(unnamed)");
    entry->location = tc_arena_str(&config->arena, tc_buf_str(&s->location));
    tc_buf_truncate(&s->location, mark);
    if (key.ptr || json_is_object(node))
        tc_config_entry_read(entry, node, &config->arena);
    else
        tc_config_entry_of_line(entry, node, &config->arena);
}

static void add_entries(search *s, const json_t *map)
{
    s->found = true;
    tc_json_each_member(key, value, map)
        add_entry(s, key, key, value);
    tc_json_each(value, map) {
        const tc_str name = tc_json_get_str(value, "name");

        add_entry(s, name, name.ptr ? name : TC_STR(""), value);
    }
}

static void find_maps(search *s, tc_str parent, const json_t *object, int depth)
{
    const size_t mark = s->location.len;

    tc_json_each_member(key, value, object) {
        tc_buf_puts(&s->location, mark > 0 ? "." : "");
        tc_buf_put(&s->location, tc_str_slice(key, 0, key.len <= TC_CONFIG_MAX_NAME ? key.len : 0));
        if (is_server_map(parent, key, value))
            add_entries(s, value);
        else if (is_server_line(parent, key, value))
            add_entry(s, TC_STR("mcp"), (tc_str){0}, value);
        else if (tc_str_is(key, "mcp_config") && tc_config_is_entry(value))
            add_entry(s, s->name, (tc_str){0}, value);
        else if (depth < MAX_MAP_DEPTH && !tc_str_is(key, "properties"))
            find_maps(s, key, value, depth + 1);
        if (s->config && (depth == 0 || tc_str_is(parent, "mcp")))
            tc_config_roots_read(&s->config->roots, key, value, &s->config->arena);
        tc_buf_truncate(&s->location, mark);
    }
}

/* A client's settings may have no servers and still have it run commands. */
static bool has_hooks(const json_t *root)
{
    tc_json_each_member(key, value, root)
        if (tc_config_is_command(tc_str_of(key.ptr), value) &&
            !tc_str_is(tc_str_of(key.ptr), "cmd"))
            return true;
    tc_json_each_member(key, value, json_object_get(root, "hooks"))
        if (json_is_object(json_array_get(value, 0)))
            return true;
    return json_object_get(json_object_get(root, "statusLine"), "command") ||
           json_object_get(json_object_get(root, "tools"), "discoveryCommand");
}

/* People also paste the map alone, or one entry. */
static void find_entries(search *s, const json_t *root)
{
    s->name = tc_json_get_str(root, "name");
    find_maps(s, (tc_str){0}, root, 0);
    if (s->found || json_is_array(root) || json_is_array(json_object_get(root, "tools")) ||
        json_object_get(root, "inputSchema"))
        return;
    if (holds_entry(root, true)) {
        add_entries(s, root);
    } else if (json_object_get(root, "command") ||
               (tc_config_is_entry(root) && !json_object_get(root, "description"))) {
        add_entry(s, s->name, s->name, root);
    } else {
        s->found = has_hooks(root);
    }
}

bool tc_config_recognise(const json_t *root)
{
    search s = {0};

    find_entries(&s, root);
    tc_buf_free(&s.location);
    return s.found;
}

static void learn(const tc_config_string *string, void *secrets)
{
    /* Outside the entries an application keeps thousands of random identifiers. */
    if (string->entry || tc_secret_name(string->name))
        tc_secrets_learn(secrets, string->name, string->text);
}

/* Gemini CLI lists the servers that it leaves out, or the only ones that it takes. */
static void switch_off(tc_config *config, const json_t *names, bool those_listed)
{
    tc_map listed = {0};

    tc_json_each(name, names)
        config->arena.failed |= !tc_map_put(&listed, tc_json_str(name), NULL);
    for (size_t i = 0; i < config->count && listed.count > 0; i++)
        config->entries[i].disabled |=
            (tc_map_find(&listed, config->entries[i].name) != NULL) == those_listed;
    tc_map_free(&listed);
}

static tc_status name_entries(tc_config *config, tc_error *err)
{
    tc_map taken = {0};
    tc_buf text = {0};

    for (size_t i = 0; i < config->count && !text.failed; i++) {
        tc_config_entry *entry = &config->entries[i];
        tc_map_entry *uses;

        tc_buf_clear(&text);
        tc_redact_named(&text, &config->secrets, TC_STR(""), entry->location);
        entry->location = tc_arena_str(&config->arena, tc_buf_str(&text));
        tc_buf_clear(&text);
        tc_redact_named(&text, &config->secrets, TC_STR(""), entry->name);
        while ((uses = tc_map_put(&taken, tc_buf_str(&text), NULL)) && ++uses->value > 1 &&
               !text.failed)
            tc_buf_printf(&text, " (%zu)", uses->value);
        text.failed = text.failed || !uses;
        entry->name = tc_arena_str(&config->arena, tc_buf_str(&text));
    }
    tc_map_free(&taken);
    return tc_buf_end(&text, err);
}

static tc_status check_limits(const tc_config *config, const search *s, tc_error *err)
{
    if (!s->found)
        return tc_fail(err, TC_EINPUT,
                       "not a client configuration: it has no \"mcpServers\", \"servers\", "
                       "\"mcp_servers\", \"context_servers\" or \"extensions\"");
    if (s->entries > TC_CONFIG_MAX_ENTRIES)
        return tc_fail(err, TC_ELIMIT, "more than %d servers", TC_CONFIG_MAX_ENTRIES);
    for (size_t i = 0; i < config->count; i++) {
        if (config->roots.count + config->entries[i].roots.count > TC_CONFIG_MAX_ROOTS)
            return tc_fail(err, TC_ELIMIT, "more than %d roots for one server",
                           TC_CONFIG_MAX_ROOTS);
    }
    return TC_OK;
}

tc_status tc_config_read(tc_config *out, tc_str text, tc_error *err)
{
    search s = {.config = out};
    const json_t *root;
    tc_status status;

    if (!out->document.root &&
        (status = tc_json_places_parse(&out->document, text, TC_JSON_RELAXED, err)) != TC_OK)
        return status;
    out->text = tc_arena_str(&out->arena, text);
    find_entries(&s, out->document.root);
    root = out->document.root;
    switch_off(out, json_object_get(json_object_get(root, "mcp"), "excluded"), true);
    switch_off(out, json_object_get(json_object_get(root, "mcp"), "allowed"), false);
    switch_off(out, json_object_get(root, "excludeMCPServers"), true);
    switch_off(out, json_object_get(root, "allowMCPServers"), false);
    out->arena.failed = out->arena.failed || s.location.failed;
    tc_buf_free(&s.location);
    if ((status = check_limits(out, &s, err)) != TC_OK)
        return status;
    if (!tc_config_strings(out, learn, &out->secrets))
        return tc_fail_memory(err);
    if ((status = tc_secrets_status(&out->secrets, err)) != TC_OK ||
        (status = name_entries(out, err)) != TC_OK)
        return status;
    return out->arena.failed ? tc_fail_memory(err) : TC_OK;
}

void tc_config_free(tc_config *config)
{
    for (size_t i = 0; i < config->count; i++)
        tc_config_entry_free(&config->entries[i]);
    free(config->entries);
    free(config->roots.items);
    tc_secrets_free(&config->secrets);
    tc_json_places_free(&config->document);
    tc_arena_free(&config->arena);
    *config = (tc_config){0};
}
