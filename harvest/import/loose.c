/*
 * What people have besides corpus files. A document that names its server, as a Smithery detail
 * does, is a subject of its own. All else in a file (replies, their pages, bare tools) adds up to
 * one server, named after the file.
 */
#include "base/hash.h"
#include "base/json/json.h"
#include "harvest/import/importer.h"
#include "scanner/definition/fields.h"

static bool has_schema(const json_t *value)
{
    return json_object_get(value, "inputSchema") || json_object_get(value, "input_schema");
}

static bool has_only_tool_members(const json_t *value)
{
    const char *key;
    size_t len;
    json_t *member;

    json_object_keylen_foreach((json_t *)value, key, len, member) {
        if (!tc_field_named(tc_json_key(key, len)))
            return false;
    }
    return true;
}

/* A name and a description are not enough for a document alone: package.json has those too. */
static bool is_tool(const json_t *value, bool in_array)
{
    if (!json_object_get(value, "name") || tc_is_corpus_line(value))
        return false;
    if (has_schema(value) || has_only_tool_members(value))
        return true;
    return in_array && json_object_get(value, "description") && !json_object_get(value, "tools");
}

bool tc_is_tool_array(const json_t *value)
{
    bool has_tool = false;

    for (size_t i = 0; i < json_array_size(value); i++) {
        if (i == 0 && tc_is_corpus_line(json_array_get(value, i)))
            return false;
        has_tool = has_tool || is_tool(json_array_get(value, i), true);
    }
    return has_tool || (json_is_array(value) && json_array_size(value) == 0);
}

static tc_digest hash_tool(const json_t *tool, tc_buf *text)
{
    tc_buf_clear(text);
    tc_json_write(text, tool, TC_JSON_CANONICAL);
    return tc_sha256(tc_buf_str(text));
}

static tc_str digest_key(const tc_digest *digest)
{
    return (tc_str){(const char *)digest->bytes, sizeof digest->bytes};
}

/* A transcript may list the tools twice, so a later reply adds only what no earlier one had. */
static tc_status add_tools(tc_loose_server *server, const json_t *tools, tc_error *err)
{
    tc_buf text = {0};
    bool failed = !server->tools && !(server->tools = json_array());

    for (; !failed && server->hashed < json_array_size(server->tools); server->hashed++) {
        tc_digest hash = hash_tool(json_array_get(server->tools, server->hashed), &text);

        failed = !tc_map_put(&server->seen, digest_key(&hash), NULL);
    }
    for (size_t i = 0; !failed && i < json_array_size(tools); i++) {
        json_t *tool = json_array_get(tools, i);
        tc_digest hash = server->hashed > 0 ? hash_tool(tool, &text) : (tc_digest){0};

        if (!tc_map_find(&server->seen, digest_key(&hash)))
            failed = json_array_append(server->tools, tool) != 0;
    }
    failed = failed || text.failed;
    tc_buf_free(&text);
    if (json_array_size(server->tools) > TC_IMPORT_MAX_LOOSE_TOOLS)
        return tc_fail(err, TC_ELIMIT, "the file's server has more than the limit of %d tools",
                       TC_IMPORT_MAX_LOOSE_TOOLS);
    return failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status add_one_tool(tc_loose_server *server, const json_t *tool, tc_error *err)
{
    json_t *tools = tc_json_push(json_array(), json_incref((json_t *)tool));
    tc_status status = tools ? add_tools(server, tools, err) : tc_fail_memory(err);

    json_decref(tools);
    return status;
}

/* Requests, notifications and other replies pass, so that a whole transcript can be imported. */
static tc_status add_message(tc_loose_server *server, const json_t *message, const json_t *tools,
                             tc_error *err)
{
    const json_t *result = json_object_get(message, "result");

    tc_import_join(&server->instructions, message, "instructions");
    tc_import_join(&server->instructions, result, "instructions");
    if (server->error.len == 0)
        tc_import_put_error(&server->error, json_object_get(message, "error"));
    if (!tools)
        return TC_OK;
    server->more_pages = tc_json_get_str(result ? result : message, "nextCursor").len > 0;
    return add_tools(server, tools, err);
}

static json_t *with_text(json_t *object, const char *key, tc_str text)
{
    return text.len > 0 ? tc_json_with(object, key, tc_json_string(text)) : object;
}

static tc_status add_named_server(tc_importer *importer, const json_t *detail, tc_str name,
                                  const json_t *tools, tc_error *err)
{
    const char *chosen = importer->options->name;
    tc_import_target *target = NULL;
    tc_buf instructions = {0};
    json_t *provenance = json_object();

    provenance =
        with_text(provenance, "server_description", tc_json_get_str(detail, "description"));
    provenance = with_text(provenance, "endpoint", tc_json_get_str(detail, "deploymentUrl"));
    tc_import_join(&instructions, detail, "instructions");
    tc_observation observation = {
        .name = chosen ? chosen : tc_import_text(&importer->scratch, name),
        .outcome = json_array_size(tools) > 0 ? TC_OUTCOME_OK : TC_OUTCOME_NOT_LISTED,
        .tools = tools,
        .instructions = tc_buf_str(&instructions),
        .provenance = provenance,
    };
    bool failed = !provenance || instructions.failed || importer->scratch.failed;
    tc_status status = failed ? tc_fail_memory(err) : TC_OK;
    if (status == TC_OK)
        status = tc_import_find_target(&target, importer, NULL, TC_UNIT_SERVER, NULL, err);
    if (status == TC_OK)
        status = tc_import_add(importer, target, &observation, err);
    json_decref(provenance);
    tc_buf_free(&instructions);
    return status;
}

static tc_status add_to_server(tc_loose_server *server, const json_t *value, const json_t *tools,
                               tc_error *err)
{
    if (tc_is_tool_array(value))
        return add_tools(server, value, err);
    if (is_tool(value, false))
        return add_one_tool(server, value, err);
    if (tools || json_object_get(value, "jsonrpc") || json_object_get(value, "protocolVersion"))
        return add_message(server, value, tools, err);
    if (json_object_get(value, "mcpServers"))
        return tc_fail(err, TC_EINPUT,
                       "this is a client configuration, which holds no definitions; `toolcensus "
                       "harvest config` asks its servers for them");
    if (json_object_get(value, "tools"))
        return tc_fail(err, TC_EINPUT, "\"tools\" must be an array");
    return tc_fail(err, TC_EINPUT,
                   "no tool definitions here: expected a corpus line, a tools/list reply, an array "
                   "of tools or a Smithery detail");
}

tc_status tc_import_loose(tc_importer *importer, const json_t *value, tc_error *err)
{
    tc_str name = tc_json_get_str(value, "qualifiedName");
    json_t *tools = NULL;
    tc_status status = tc_reply_tools(&tools, value, err);

    if (name.len == 0 && tools)
        name = tc_json_get_str(value, "name");
    if (status == TC_OK && name.len > 0 && !has_schema(value)) {
        status = add_named_server(importer, value, name, tools, err);
    } else if (status == TC_OK) {
        status = add_to_server(&importer->loose, value, tools, err);
        if (status == TC_OK && importer->loose.line == 0)
            importer->loose.line = importer->line;
    }
    json_decref(tools);
    return status;
}

tc_status tc_import_loose_server(tc_importer *importer, tc_error *err)
{
    const tc_loose_server *server = &importer->loose;
    tc_import_target *target = NULL;
    tc_observation observation = {
        .name = importer->options->name ? importer->options->name : importer->stem,
        .tools = server->tools,
        .instructions = tc_buf_str(&server->instructions),
    };

    if (server->line == 0)
        return TC_OK;
    if (!server->tools && server->error.len == 0)
        return tc_fail(err, TC_EINPUT, "%s: none of the messages is a reply to tools/list",
                       importer->origin);
    if (!server->tools) {
        observation.reason = tc_import_text(&importer->scratch, tc_buf_str(&server->error));
        observation.outcome = tc_outcome_of_error(tc_buf_str(&server->error));
        if (observation.outcome == TC_OUTCOME_UNREACHABLE) /* it did answer */
            observation.outcome = TC_OUTCOME_BAD_REPLY;
    }
    if (server->instructions.failed || server->error.failed || importer->scratch.failed)
        return tc_fail_memory(err);
    importer->line = server->line;
    tc_status status = tc_import_find_target(&target, importer, NULL, TC_UNIT_SERVER, NULL, err);
    if (status != TC_OK)
        return status;
    if (server->more_pages) {
        target->shortfall = "the reply has a nextCursor, and the page after it is missing";
        tc_import_warn(importer, "%s: %s", importer->origin, target->shortfall);
    }
    return tc_import_add(importer, target, &observation, err);
}

void tc_loose_server_free(tc_loose_server *server)
{
    json_decref(server->tools);
    tc_map_free(&server->seen);
    tc_buf_free(&server->instructions);
    tc_buf_free(&server->error);
    *server = (tc_loose_server){0};
}
