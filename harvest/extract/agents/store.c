#include <stdlib.h>

#include "base/json/json.h"
#include "harvest/extract/agents/agents.h"
#include "store/observation.h"

static void put_instructions(tc_buf *out, const json_t *agent)
{
    static const char *const keys[] = {"global_instruction", "static_instruction", "instruction",
                                       "fallbacks"};

    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        tc_str text = tc_json_get_str(agent, keys[i]);

        tc_buf_puts(out, out->len && text.len ? "\n\n" : "");
        tc_buf_put(out, text);
    }
}

static json_t *names_of(const json_t *entries)
{
    json_t *names = json_array();

    tc_json_each(entry, entries)
        names = tc_json_push(names, json_incref(json_object_get(entry, "name")));
    return names;
}

/* With the names of what it can use, so that a lock notices a built-in tool that is added. */
static json_t *others_of(const json_t *agent)
{
    return json_pack(
        "{s:[{s:O, s:O*, s:O*, s:O*, s:o, s:o}]}", "agents", "name", json_object_get(agent, "name"),
        "description", json_object_get(agent, "description"), "outputSchema",
        json_object_get(agent, "outputSchema"), "runs_code", json_object_get(agent, "runs_code"),
        "tools", names_of(json_object_get(agent, "tools")), "sub_agents",
        names_of(json_object_get(agent, "sub_agents")));
}

tc_status tc_agent_store(tc_store *store, int64_t snapshot, const json_t *agent,
                         const char *repository, tc_error *err)
{
    const json_t *entries = json_object_get(agent, "tools"),
                 *reasons = json_object_get(agent, "gaps");
    json_t *tools = json_array(), *lines = json_array(), *paths = json_array(),
           *others = others_of(agent), *provenance;
    tc_fields *unknown = calloc(json_array_size(entries) + 1, sizeof *unknown);
    const char *path = tc_json_get_text(agent, "file");
    tc_buf name = {0}, instructions = {0}, gaps = {0};
    tc_status status;

    for (size_t i = 0; unknown && i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);

        if (!json_object_get(entry, "definition"))
            continue;
        unknown[json_array_size(tools)] =
            (tc_fields)json_integer_value(json_object_get(entry, "unknown"));
        tools = tc_json_push(tools, json_incref(json_object_get(entry, "definition")));
        lines = tc_json_push(lines, json_incref(json_object_get(entry, "line")));
        paths = tc_json_push(paths, json_incref(json_object_get(entry, "file")));
    }
    provenance = json_pack("{s:o, s:o, s:O}", "lines", lines, "paths", paths, "line",
                           json_object_get(agent, "line"));
    tc_json_each(reason, reasons)
        tc_gap_add(&gaps, "%s", tc_json_str(reason).ptr);
    put_instructions(&instructions, agent);
    tc_buf_printf(&name, "%s/%s#%s", repository, path, tc_json_get_text(agent, "name"));
    if (json_object_get(agent, "variant"))
        tc_buf_printf(&name, "~%lld", json_integer_value(json_object_get(agent, "variant")));
    if (!unknown || !tools || !others || !provenance || name.failed || instructions.failed ||
        gaps.failed)
        status = tc_fail_memory(err);
    else
        status =
            tc_observation_add(NULL, store, snapshot,
                               &(tc_observation){.name = name.data,
                                                 .outcome = TC_OUTCOME_OK,
                                                 .tools = tools,
                                                 .unknown = unknown,
                                                 .instructions = tc_buf_str(&instructions),
                                                 .others = others,
                                                 .gaps = tc_buf_str(&gaps),
                                                 .repository = repository,
                                                 .path = path,
                                                 .set_aside = tc_json_get_text(agent, "set_aside"),
                                                 .provenance = provenance},
                               err);
    json_decref(tools);
    json_decref(others);
    json_decref(provenance);
    free(unknown);
    tc_buf_free(&name);
    tc_buf_free(&instructions);
    tc_buf_free(&gaps);
    return status;
}
