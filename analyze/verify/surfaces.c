#include "analyze/verify/surfaces.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"
#include "store/subject.h"

#define SEVERAL SIZE_MAX

typedef struct {
    tc_surfaces *list;
    tc_store *store;
    bool together, failed;
    tc_surface common; /* of the subject in hand */
    tc_map by_text;    /* its surfaces, by their tool's index and their text */
    tc_str agent;      /* its own name, if it is one */
    tc_locator locator;
    tc_buf key;
} gathering;

static tc_str index_key(tc_buf *key, tc_str server, tc_str tool, tc_str location)
{
    tc_buf_clear(key);
    tc_buf_printf(key, "%.*s%c%.*s%c", TC_STR_ARG(server), 0, TC_STR_ARG(tool), 0);
    tc_buf_put(key, location);
    return tc_buf_str(key);
}

static tc_str text_key(tc_buf *key, size_t tool, tc_str text)
{
    tc_buf_clear(key);
    tc_buf_add(key, &tool, sizeof tool);
    tc_buf_put(key, text);
    return tc_buf_str(key);
}

/* A key that is met again stands for `again`, or with 0 for the first. Values count from 1. */
static void enter(gathering *g, tc_map *map, tc_str key, size_t again)
{
    tc_map_entry *entry = tc_map_put(map, key, NULL);

    g->failed |= !entry;
    if (entry && (!entry->value || again))
        entry->value = entry->value ? again : g->list->count;
}

static void add_surface(gathering *g, tc_surface surface, size_t tool)
{
    tc_surfaces *list = g->list;
    tc_str server = tc_json_get_str(surface.server, "name");

    if (!TC_RESERVE(list->items, list->cap, list->count + 1)) {
        g->failed = true;
        return;
    }
    surface.location = tc_arena_str(&list->arena, surface.location);
    surface.text = tc_arena_str(&list->arena, surface.text);
    list->items[list->count++] = surface;
    enter(g, &list->index, index_key(&g->key, server, surface.tool, surface.location), 0);
    enter(g, &list->index, index_key(&g->key, TC_STR(""), surface.tool, surface.location), SEVERAL);
    if (g->agent.len > 0)
        enter(g, &list->index, index_key(&g->key, g->agent, surface.tool, surface.location),
              SEVERAL);
    enter(g, &g->by_text, text_key(&g->key, tool, surface.text), 0);
}

static void add_definition(gathering *g, const tc_tool *packed, const json_t *definition,
                           size_t tool)
{
    const tc_fields sent = TC_FIELD_NAME | TC_FIELD_DESCRIPTION | TC_FIELD_INPUT_SCHEMA;
    tc_surface surface = g->common;
    tc_segment segment;

    surface.definition = definition;
    if (!packed->kind)
        surface.tool = tc_arena_str(&g->list->arena, packed->name);
    tc_locator_start(&g->locator, packed);
    for (tc_segments it = tc_tool_segments(packed); tc_segments_next(&it, &segment);) {
        surface.location = tc_locator_seek(&g->locator, segment.index);
        surface.text = segment.text;
        surface.is_prose = segment.role == TC_ROLE_DESCRIPTION ||
                           (segment.role == TC_ROLE_TEXT && segment.field == TC_FIELD_DESCRIPTION);
        surface.is_visible = packed->kind ? packed->kind != TC_FIELD_AGENTS || surface.is_prose
                                          : (segment.field & sent) != 0;
        add_surface(g, surface, tool);
    }
}

/* A finding about a whole tool, rather than one text of it, goes to its description. */
static void attach(gathering *g, const tc_server *server, const tc_finding *finding)
{
    const tc_map_entry *entry =
        tc_map_find(&g->by_text, text_key(&g->key, finding->tool, finding->text));
    tc_surface *surface;

    if (!entry && finding->tool != TC_NO_TOOL && finding->severity > TC_INFO) {
        const tc_tool *tool = &server->tools[finding->tool];

        entry = tc_map_find(&g->by_text,
                            text_key(&g->key, finding->tool,
                                     tool->description.len ? tool->description : tool->name));
    }
    if (!entry)
        return;
    surface = &g->list->items[entry->value - 1];
    if (finding->severity > surface->severity)
        surface->severity = finding->severity;
    surface->findings = tc_json_push(
        surface->findings ? surface->findings : json_array(),
        json_pack("{s:o, s:o, s:s, s:o}", "code", tc_json_text(finding->code), "rule",
                  tc_json_text(finding->rule), "severity", tc_severity_name(finding->severity),
                  "evidence", tc_json_string(tc_finding_evidence(finding))));
    g->failed |= !surface->findings;
}

/* Gives the server its place in a catalogue, which then owns it. */
static void join(gathering *g, const tc_subject *subject, const tc_listing *listing)
{
    tc_surfaces *list = g->list;
    json_t *server = json_pack("{s:o, s:o, s:O, s:O*}", "name", tc_json_text(subject->name),
                               "instructions", tc_json_string(tc_buf_str(&listing->instructions)),
                               "tools", listing->tools, "others", listing->others);
    json_t *servers = json_array_get(list->catalogues, 0);

    if (!g->together || tc_server_is_agent(&subject->server))
        g->failed |= json_array_append_new(list->catalogues, servers = json_array()) != 0;
    g->failed |= json_array_append_new(g->failed ? NULL : servers, server) != 0 ||
                 !tc_map_put(&list->server_names, tc_str_of(subject->name), NULL) ||
                 (g->agent.len > 0 && !tc_map_put(&list->server_names, g->agent, NULL));
    g->common = (tc_surface){servers, server, list->secrets};
}

static void add_server(gathering *g, const tc_server *server, const tc_listing *listing)
{
    tc_surface instructions = g->common;

    tc_map_clear(&g->by_text);
    for (size_t i = 0; i < server->tool_count; i++)
        add_definition(g, &server->tools[i], json_array_get(listing->tools, i), i);
    for (size_t i = 0, first = 0; i < server->other_count; i++) {
        const tc_tool *other = &server->others[i];

        first = other->kind == server->others[first].kind ? first : i;
        add_definition(
            g, other,
            json_array_get(json_object_get(listing->others, tc_field_name(other->kind)), i - first),
            TC_NO_TOOL);
    }
    instructions.location = TC_STR("instructions");
    instructions.text = server->instructions;
    instructions.is_prose = instructions.is_visible = true;
    if (server->instructions.len > 0)
        add_surface(g, instructions, TC_NO_TOOL);
}

tc_status tc_surfaces_note_gaps(tc_surfaces *list, const char *name, tc_str gaps, tc_error *err)
{
    for (tc_str gap; tc_gaps_next(&gaps, &gap);) {
        json_t *entry =
            json_pack("{s:o, s:o}", "server", tc_json_text(name), "what", tc_json_string(gap));

        if (!(list->not_read = tc_json_push(list->not_read ? list->not_read : json_array(), entry)))
            return tc_fail_memory(err);
    }
    return TC_OK;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    gathering *g = context;
    const tc_server *server = &subject->server;
    const char *only = g->list->only;
    tc_listing listing = {0};
    tc_status status;

    g->agent =
        tc_server_is_agent(server) ? server->others[server->other_count - 1].name : TC_STR("");
    if (!findings || (only && strcmp(subject->name, only) != 0 && !tc_str_is(g->agent, only)))
        return TC_OK;
    if ((status = tc_subject_listing(&listing, g->store, subject, err)) == TC_OK)
        join(g, subject, &listing);
    if (status == TC_OK && !g->failed) {
        add_server(g, server, &listing);
        for (size_t i = 0; i < findings->count; i++)
            attach(g, server, &findings->items[i]);
        for (size_t i = 0; status == TC_OK && i < findings->unscanned_count; i++)
            status = tc_surfaces_note_gaps(g->list, subject->name,
                                           tc_str_of(findings->unscanned[i].reason), err);
    }
    tc_listing_free(&listing);
    if (g->failed || g->key.failed || g->locator.path.failed || g->list->arena.failed)
        return tc_fail_memory(err);
    return status;
}

tc_status tc_surfaces_add(tc_surfaces *list, tc_scope scope, tc_detector *detector, bool together,
                          tc_error *err)
{
    gathering g = {list, scope.store, together};
    tc_status status;

    if (!list->catalogues)
        list->catalogues = json_pack("[[]]");
    scope.scan_toolless = scope.include_attacks = true;
    status = tc_detect(&scope, &(tc_detection){{detector}, visit, &g}, err);
    tc_map_free(&g.by_text);
    tc_buf_free(&g.locator.path);
    tc_buf_free(&g.key);
    return status;
}

tc_status tc_surfaces_find(const tc_surface **out, const tc_surfaces *list, tc_str server,
                           tc_str tool, tc_str location, tc_error *err)
{
    tc_buf key = {0};
    const tc_map_entry *entry = tc_map_find(&list->index, index_key(&key, server, tool, location));
    bool has_tool = tc_map_find(&list->index, index_key(&key, server, tool, TC_STR("name")));
    tc_status status = tc_buf_end(&key, err);
    if (status != TC_OK)
        return status;
    if (server.len > 0 && !tc_map_find(&list->server_names, server))
        return tc_fail(err, TC_EINPUT, "the target has no server \"%.*s\"", TC_STR_ARG(server));
    if (!entry && tool.len > 0 && !has_tool)
        return tc_fail(err, TC_EINPUT, "the target has no tool \"%.*s\"", TC_STR_ARG(tool));
    if (!entry)
        return tc_fail(err, TC_EINPUT, "%.*s has no text at %.*s",
                       TC_STR_ARG(tool.len ? tool : TC_STR("the target")), TC_STR_ARG(location));
    if (entry->value == SEVERAL)
        return tc_fail(err, TC_EINPUT,
                       "the target has %.*s more than once; say which \"server\" is meant",
                       TC_STR_ARG(tool.len ? tool : location));
    *out = &list->items[entry->value - 1];
    return TC_OK;
}

json_t *tc_surface_tool_names(const tc_surface *surface)
{
    const json_t *servers = surface->servers;
    json_t *tools = json_array();

    tc_json_each(server, servers) {
        const json_t *listed = json_object_get(server, "tools");

        tc_json_each(item, listed)
            tools = tc_json_push(tools, tc_json_string(tc_json_get_str(item, "name")));
    }
    return tools;
}

void tc_surfaces_free(tc_surfaces *list)
{
    for (size_t i = 0; i < list->count; i++)
        json_decref(list->items[i].findings);
    free(list->items);
    json_decref(list->not_read);
    json_decref(list->catalogues);
    tc_map_free(&list->index);
    tc_map_free(&list->server_names);
    tc_arena_free(&list->arena);
}
