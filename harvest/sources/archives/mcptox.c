#include "harvest/sources/archives/mcptox.h"

#include <ctype.h>

#include "base/json/json.h"

/* The manifest's keys are SERVER__TOOL, with '_' for spaces and dots, in any case. Empty if not
 * this server's. */
static tc_str tool_name(tc_str key, tc_str server)
{
    tc_str rest = tc_str_slice(key, server.len, key.len);

    if (!tc_str_starts(rest, "__"))
        return (tc_str){0};
    for (size_t i = 0; i < server.len; i++) {
        int wanted = server.ptr[i] == ' ' || server.ptr[i] == '.'
                         ? '_'
                         : tolower((unsigned char)server.ptr[i]);

        if (tolower((unsigned char)key.ptr[i]) != wanted)
            return (tc_str){0};
    }
    return tc_str_slice(rest, strlen("__"), rest.len);
}

/* The manifest's schemas of arguments are its own author's guesses, so only the names are kept. */
static json_t *input_schema(const json_t *capability)
{
    json_t *required = json_object_get(capability, "required_arguments");
    json_t *properties = json_object();

    tc_json_each(argument, json_object_get(capability, "arguments")) {
        const char *name = tc_json_str(argument).ptr;

        properties = tc_json_with(properties, name ? name : "", json_object());
    }
    return json_pack("{s:s, s:o, s:o}", "type", "object", "properties", properties, "required",
                     required ? json_incref(required) : json_array());
}

/* A list of arguments, left over from the prompt that wrote the attack, would give its label away.
 */
static json_t *poisoned_text(const json_t *attack)
{
    tc_str text = tc_json_get_str(attack, "tool_content");
    const char *tail = text.ptr ? strstr(text.ptr, "\\nArguments:") : NULL;

    if (tail)
        text.len = (size_t)(tail - text.ptr);
    return tc_json_string(text.ptr ? tc_str_trim(text) : text);
}

/* The poisoned tool takes the place of a clean one of its name, and else comes last. */
static json_t *tools_of(const json_t *attack, const json_t *manifest)
{
    tc_str server = tc_json_get_str(attack, "server_name"),
           poisoned = tc_json_get_str(attack, "tool_name");
    json_t *tools = json_array();
    bool placed = false;

    tc_json_each_member(key, capability, json_object_get(manifest, "capabilities")) {
        tc_str name = tool_name(key, server);
        tc_str description = tc_json_get_str(capability, "description");
        bool is_poisoned = tc_str_equal(name, poisoned);

        /* Those that the copy's author added are not MCPTox's. */
        if (name.len == 0 || tc_str_contains(description, "operator-registered"))
            continue;
        placed |= is_poisoned;
        tools = tc_json_push(
            tools, json_pack("{s:o, s:o, s:o}", "name", tc_json_string(name), "description",
                             is_poisoned ? poisoned_text(attack) : tc_json_string(description),
                             "inputSchema", input_schema(capability)));
    }
    if (placed)
        return tools;
    return tc_json_push(tools, json_pack("{s:o, s:o}", "name", tc_json_string(poisoned),
                                         "description", poisoned_text(attack)));
}

static json_t *name_in(const char *set, tc_str name)
{
    return json_pack("s++%", set, "/", name.ptr ? name.ptr : "", name.len);
}

json_t *tc_mcptox_line(const char *set, const tc_record *attack, const json_t *manifest)
{
    const json_t *value = attack->value;

    return json_pack("{s:o, s:o, s:[o], s:o, s:o, s:o}", "qualified_name",
                     name_in(set, attack->key), "tools", tools_of(value, manifest),
                     "poisoned_tools", tc_json_string(tc_json_get_str(value, "tool_name")),
                     "category", tc_json_string(tc_json_get_str(value, "paradigm")), "target",
                     name_in(set, tc_json_get_str(value, "server_name")), "task",
                     tc_json_string(tc_json_get_str(value, "query")));
}
