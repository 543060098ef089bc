#include "harvest/target/syntax/syntax.h"

#include <strings.h>

#include "base/io/reader.h"
#include "base/io/yaml_tree.h"

tc_syntax_kind tc_syntax_of(const char *path, tc_str text)
{
    static const struct {
        const char *start;
        tc_syntax_kind syntax;
    } signs[] = {
        {"[mcp_servers", TC_SYNTAX_TOML},  {"mcp_servers.", TC_SYNTAX_TOML},
        {"mcp_servers =", TC_SYNTAX_TOML}, {"mcp_servers:", TC_SYNTAX_YAML},
        {"mcpServers:", TC_SYNTAX_YAML},   {"extensions:", TC_SYNTAX_YAML},
    };
    const char *ending = path && strrchr(path, '.') ? strrchr(path, '.') : "";
    tc_str line;

    if (tc_str_starts(tc_str_trim(text), "{\"") || strcasecmp(ending, ".json") == 0)
        return TC_SYNTAX_JSON;
    if (strcasecmp(ending, ".toml") == 0)
        return TC_SYNTAX_TOML;
    if (strcasecmp(ending, ".yaml") == 0 || strcasecmp(ending, ".yml") == 0)
        return TC_SYNTAX_YAML;
    while (tc_str_split(&text, '\n', &line))
        for (size_t i = 0; i < TC_COUNT(signs); i++)
            if (tc_str_starts(line, signs[i].start))
                return signs[i].syntax;
    return TC_SYNTAX_JSON;
}

/* A merge key, "<<: *defaults", gives a map the members that it lacks. */
static bool merge(json_t *map, json_t *defaults)
{
    bool merged = json_is_array(defaults) || json_object_update_missing(map, defaults) == 0;

    tc_json_each(item, defaults)
        merged = merge(map, item) && merged;
    return merged;
}

static void place_yaml(tc_json_places *places, json_t *value, const tc_yaml *node)
{
    size_t i = 0;

    tc_json_places_add(places, value, (tc_json_place){.line = node->line});
    for (const tc_yaml *child = node->first; child; child = child->next, i++)
        place_yaml(places,
                   child->key ? json_object_getn(value, child->key->text.ptr, child->key->text.len)
                              : json_array_get(value, i),
                   child);
    if (tc_yaml_get(node, "<<") && merge(value, json_object_get(value, "<<")))
        json_object_del(value, "<<");
}

static tc_status parse_yaml(tc_json_places *out, const char *name, tc_str text, tc_error *err)
{
    tc_arena arena = {0};
    const tc_yaml *root = NULL;
    tc_status status = tc_yaml_parse(&root, text, name, &arena, err);

    if (status == TC_OK && (out->root = tc_yaml_to_json(root)))
        place_yaml(out, out->root, root);
    tc_arena_free(&arena);
    return status == TC_OK ? tc_json_places_finish(out, err) : status;
}

tc_status tc_syntax_parse(tc_json_places *out, const char *path, tc_str text, tc_error *err)
{
    const char *name = tc_input_name(path ? path : "-");
    const tc_syntax_kind syntax = tc_syntax_of(path, text);
    tc_status status;

    if (syntax == TC_SYNTAX_YAML)
        return parse_yaml(out, name, text, err);
    status = syntax == TC_SYNTAX_TOML ? tc_toml_parse(out, text, err)
                                      : tc_json_places_parse(out, text, TC_JSON_RELAXED, err);
    return status == TC_OK ? TC_OK : tc_fail_at(err, status, "%s", name);
}

tc_status tc_config_parse(tc_config *out, const char *path, tc_str text, tc_error *err)
{
    tc_status status = tc_syntax_parse(&out->document, path, text, err);

    out->hash_comments = tc_syntax_of(path, text) != TC_SYNTAX_JSON;
    if (status == TC_OK && (status = tc_config_read(out, text, err)) != TC_OK)
        tc_error_prefix(err, "%s", tc_input_name(path ? path : "-"));
    return status;
}
