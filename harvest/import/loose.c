/*
 * What people have besides corpus files. A document that names its server, as a Smithery detail
 * does, is a subject of its own. All else in a file (replies, their pages, bare tools) adds up to
 * one server, named after the file.
 */
#include "base/json/json.h"
#include "harvest/import/importer.h"
#include "scanner/definition/dialect.h"

bool tc_is_tool_array(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *item = json_array_get(value, i);

        if (tc_is_corpus_line(item) ? i == 0 : tc_is_tool(item, true))
            return !tc_is_corpus_line(item);
    }
    return json_is_array(value) && json_array_size(value) == 0;
}

static json_t *with_text(json_t *object, const char *key, tc_str text)
{
    return text.len > 0 ? tc_json_with(object, key, tc_json_string(text)) : object;
}

/* A server's own description is provenance, unless the caller will scan: it could be a tool's. */
static tc_status add_named_server(tc_importer *importer, const json_t *detail, tc_str name,
                                  tc_error *err)
{
    const char *chosen = importer->options->name;
    tc_import_target *target = NULL;
    tc_listing listing = {0};
    json_t *provenance = json_object();

    provenance =
        with_text(provenance, "server_description", tc_json_get_str(detail, "description"));
    provenance = with_text(provenance, "endpoint", tc_json_get_str(detail, "deploymentUrl"));
    tc_observation observation = {
        .name = chosen ? chosen : tc_import_text(&importer->scratch, name),
        .provenance = provenance,
    };
    tc_status status = !provenance || importer->scratch.failed ? tc_fail_memory(err) : TC_OK;
    if (status == TC_OK)
        status = (importer->options->keep_conflicts ? tc_listing_add
                                                    : tc_listing_add_server)(&listing, detail, err);
    if (json_array_size(listing.tools) == 0)
        observation.outcome = TC_OUTCOME_NOT_LISTED;
    if (status == TC_OK)
        status = tc_import_find_target(&target, importer, NULL, TC_UNIT_SERVER, NULL, err);
    if (status == TC_OK)
        status = tc_import_add(importer, target, observation, &listing, err);
    json_decref(provenance);
    tc_listing_free(&listing);
    return status;
}

static bool has_list(const json_t *value)
{
    static const char *const keys[] = {"tools",     "functions",         "prompts",
                                       "resources", "resourceTemplates", "resource_templates"};

    for (size_t i = 0; i < TC_COUNT(keys); i++)
        if (json_is_array(json_object_get(value, keys[i])))
            return true;
    return json_is_object(value) && (has_list(json_object_get(value, "result")) ||
                                     has_list(json_object_get(value, "toolConfig")));
}

/* Requests, notifications and other replies pass, so that a whole transcript can be imported. */
static tc_status add_to_server(tc_loose_server *server, const json_t *value, tc_error *err)
{
    bool is_tool = tc_is_tool(value, false);

    if (is_tool || tc_is_tool_array(value) || has_list(value) ||
        json_object_get(value, "jsonrpc") || json_object_get(value, "protocolVersion")) {
        if (!is_tool && server->error.len == 0)
            tc_import_put_error(&server->error, json_object_get(value, "error"));
        return tc_listing_add(&server->listing, value, err);
    }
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

    if (name.len == 0 && json_is_array(json_object_get(value, "tools")))
        name = tc_json_get_str(value, "name");
    if (name.len > 0 && !tc_is_tool(value, false))
        return add_named_server(importer, value, name, err);

    tc_status status = add_to_server(&importer->loose, value, err);
    if (status == TC_OK && importer->loose.line == 0)
        importer->loose.line = importer->line;
    return status;
}

tc_status tc_import_loose_server(tc_importer *importer, tc_error *err)
{
    tc_loose_server *server = &importer->loose;
    tc_listing *listing = &server->listing;
    tc_import_target *target = NULL;
    tc_observation observation = {
        .name = importer->options->name ? importer->options->name : importer->stem,
    };

    if (server->line == 0)
        return TC_OK;
    if (!listing->tools && server->error.len > 0) {
        observation.reason = tc_import_text(&importer->scratch, tc_buf_str(&server->error));
        observation.outcome = tc_outcome_of_error(tc_buf_str(&server->error));
        if (observation.outcome == TC_OUTCOME_UNREACHABLE) /* it did answer */
            observation.outcome = TC_OUTCOME_BAD_REPLY;
    } else if (!listing->tools && listing->others) {
        observation.outcome = TC_OUTCOME_NOT_LISTED;
    } else if (!listing->tools) {
        return tc_fail(err, TC_EINPUT, "%s: none of the messages is a reply to tools/list",
                       importer->origin);
    }
    if (server->error.failed || importer->scratch.failed)
        return tc_fail_memory(err);
    importer->line = server->line;
    tc_status status = tc_import_find_target(&target, importer, NULL, TC_UNIT_SERVER, NULL, err);
    if (status != TC_OK)
        return status;
    if (listing->unfinished)
        target->shortfall = "the reply has a nextCursor, and the page after it is missing";
    return tc_import_add(importer, target, observation, listing, err);
}

void tc_loose_server_free(tc_loose_server *server)
{
    tc_listing_free(&server->listing);
    tc_buf_free(&server->error);
    *server = (tc_loose_server){0};
}
