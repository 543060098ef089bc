#include "scanner/definition/dialect.h"

#include "base/json/json.h"
#include "scanner/definition/fields.h"

typedef struct {
    const char *found, *meant;
} spelling;

static const spelling member_spellings[] = {
    {"input_schema", "inputSchema"},
    {"args_schema", "inputSchema"},
    {"parameters", "inputSchema"},
    {"parameters_json_schema", "inputSchema"},
    {"parametersJsonSchema", "inputSchema"},
    {"output_schema", "outputSchema"},
    {"meta", "_meta"},
    {0},
};

static const spelling hint_spellings[] = {
    {"read_only_hint", "readOnlyHint"},
    {"destructive_hint", "destructiveHint"},
    {"idempotent_hint", "idempotentHint"},
    {"open_world_hint", "openWorldHint"},
    {0},
};

/* The key of the member that holds the tool itself, or NULL. */
static const char *wrapper_key(const json_t *value)
{
    static const char *const keys[] = {"function", "toolSpec", "custom"};

    for (size_t i = 0; !json_object_get(value, "name") && i < TC_COUNT(keys); i++)
        if (json_object_get(json_object_get(value, keys[i]), "name"))
            return keys[i];
    return NULL;
}

static bool has_schema(const json_t *value)
{
    return json_object_get(value, "inputSchema") || json_object_get(value, "input_schema") ||
           json_object_get(json_object_get(value, "parameters"), "properties");
}

static bool has_only_tool_members(const json_t *value)
{
    tc_json_each_member(key, member, value) {
        /* An empty list does not make a server of what is otherwise a described tool. */
        if (tc_str_is(key, "tools") && json_array_size(member) == 0 &&
            json_object_get(value, "description"))
            continue;
        if (!(tc_field_named(key) & TC_FIELDS_ALL))
            return false;
    }
    return true;
}

bool tc_is_tool(const json_t *value, bool in_array)
{
    if (!json_object_get(value, "name"))
        return wrapper_key(value) || tc_tool_group(value);
    if (has_schema(value) || has_only_tool_members(value))
        return true;
    return in_array && json_object_get(value, "description") && !json_object_get(value, "tools");
}

const json_t *tc_tool_group(const json_t *entry)
{
    const json_t *group = json_object_get(entry, "functionDeclarations");

    if (!group)
        group = json_object_get(entry, "function_declarations");
    return json_is_array(group) ? group : NULL;
}

/* A member keeps its key where the proper one is taken, so that neither value is lost. */
static const char *proper_key(const json_t *object, tc_str key, const spelling *spellings)
{
    for (; spellings->found; spellings++)
        if (tc_str_is(key, spellings->found) && !json_object_get(object, spellings->meant))
            return spellings->meant;
    return NULL;
}

static json_t *respell(const json_t *object, const spelling *spellings)
{
    const spelling *used = spellings;
    const char *key;
    size_t len;
    json_t *member;

    while (used->found && !json_object_get(object, used->found))
        used++;
    if (!used->found)
        return json_incref((json_t *)object);

    json_t *copy = json_object();

    json_object_keylen_foreach((json_t *)object, key, len, member) {
        const char *proper = proper_key(object, (tc_str){key, len}, spellings);
        tc_str chosen =
            proper && !json_object_get(copy, proper) ? tc_str_of(proper) : (tc_str){key, len};

        if (json_object_setn_nocheck(copy, chosen.ptr, chosen.len, member) != 0) {
            json_decref(copy);
            return NULL;
        }
    }
    return copy;
}

/* Takes over the tool, and gives a copy with one member replaced. */
static json_t *replace(json_t *tool, const char *key, json_t *value)
{
    json_t *copy = json_object();

    if (json_object_update(copy, tool) != 0) {
        json_decref(copy);
        copy = NULL;
    }
    json_decref(tool);
    return tc_json_with(copy, key, value);
}

/* What the wrapper holds besides the tool and its "type" stays, under the wrapper's key. */
static json_t *unwrap(const json_t *wrapper, const char *key)
{
    json_t *tool = json_incref(json_object_get(wrapper, key));
    json_t *rest = replace(json_incref((json_t *)wrapper), key, json_null());

    if (tc_str_is(tc_json_get_str(rest, "type"), key))
        json_object_del(rest, "type");
    if (rest && !tc_json_has_content(rest)) {
        json_decref(rest);
        return tool;
    }
    if (json_object_get(tool, key))
        rest = tc_json_with(rest, key, json_incref(json_object_get(tool, key)));
    return replace(tool, key, rest);
}

json_t *tc_tool_respell(const json_t *tool)
{
    const char *key = wrapper_key(tool);
    json_t *inner = key ? unwrap(tool, key) : json_incref((json_t *)tool);
    json_t *proper = respell(inner, member_spellings);
    json_t *schema = json_object_get(proper, "inputSchema");
    json_t *annotations = json_object_get(proper, "annotations");
    json_t *hints = respell(annotations, hint_spellings);

    json_decref(inner);
    if (key && json_object_size(schema) == 1 && json_object_get(schema, "json")) /* Bedrock's */
        proper = replace(proper, "inputSchema", json_incref(json_object_get(schema, "json")));
    if (hints != annotations)
        return replace(proper, "annotations", hints);
    json_decref(hints);
    return proper;
}
