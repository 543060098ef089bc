#include "analyze/agents/inventory.h"

#include <stdlib.h>
#include <strings.h>

#include "base/identifier.h"
#include "base/json/json.h"

/* A tool is judged by the words of its name, and by the modules and functions that it calls. */
typedef struct {
    const char *words;           /* any of these is enough */
    const char *verbs, *objects; /* or one of each */
    const char *modules, *functions;
} signs;

static const signs of_taking_in = {
    "search browse scrape crawl fetch download web url webpage retrieve retrieval rag inbox rss",
    "read get list load open check parse",
    "email emails mail message messages page site file files document documents pdf issue issues "
    "ticket tickets comment comments review reviews news feed",
    "requests httpx aiohttp urllib.request imaplib feedparser bs4 selenium playwright.sync_api "
    "playwright.async_api",
    "urlopen VertexAiRagRetrieval",
};
static const signs of_acting = {
    "send publish upload delete remove write create update pay purchase refund cancel execute bash "
    "shell deploy reply forward commit submit",
    "post run book place make transfer save",
    "message comment tweet command code script sql flight hotel order payment money funds file",
    "smtplib subprocess shutil",
    "post put patch delete write write_text write_bytes sendmail send_message system unlink commit",
};

static bool lists(const char *list, tc_str word)
{
    for (tc_str rest = tc_str_of(list), each; tc_str_split(&rest, ' ', &each);)
        if (each.len == word.len && strncasecmp(each.ptr, word.ptr, word.len) == 0)
            return true;
    return false;
}

static bool shows(const json_t *tool, const signs *of)
{
    bool sure = tc_str_is(tc_json_get_str(tool, "kind"), "toolset"), verb = false, object = false;
    tc_buf words = {0};

    tc_identifier_words(&words, tc_json_get_str(tool, "name"));
    for (tc_str rest = tc_buf_str(&words), word; tc_str_split(&rest, ' ', &word);) {
        sure |= lists(of->words, word);
        verb |= lists(of->verbs, word);
        object |= lists(of->objects, word);
    }
    tc_buf_free(&words);
    tc_json_each_member(call, value, json_object_get(tool, "calls")) {
        const char *dot = strrchr(call.ptr, '.');

        sure |= lists(of->functions, tc_str_of(dot ? dot + 1 : call.ptr)) ||
                (dot && lists(of->modules, (tc_str){call.ptr, (size_t)(dot - call.ptr)}));
    }
    return sure || (verb && object);
}

tc_agent *tc_inventory_find(const tc_inventory *inventory, const json_t *entry)
{
    const tc_map_entry *found = tc_map_find(&inventory->ids, tc_json_get_str(entry, "agent"));

    return found ? &inventory->agents[found->value] : NULL;
}

/* A tool that several agents share is one definition. */
static bool count_tool(tc_inventory *inventory, tc_map *seen, const tc_agent *agent,
                       const json_t *tool)
{
    tc_str kind = tc_json_get_str(tool, "kind");
    const json_t *place = json_object_get(tool, "file") ? tool : agent->record;
    tc_buf key = {0};
    bool added = false, fine;

    tc_buf_printf(&key, "%s:%lld:%s", tc_json_get_text(place, "file"),
                  json_integer_value(json_object_get(place, "line")),
                  tc_json_get_text(tool, "name"));
    fine = tc_map_put(seen, tc_buf_str(&key), &added) != NULL;
    tc_buf_free(&key);
    inventory->toolsets += added && tc_str_is(kind, "toolset");
    if (added && (tc_str_is(kind, "function") || tc_str_is(kind, "unknown"))) {
        inventory->tools++;
        inventory->tools_resolved +=
            tc_str_is(kind, "function") && !json_integer_value(json_object_get(tool, "unknown"));
    }
    return fine;
}

static bool weigh_own_tools(tc_inventory *inventory, tc_map *seen, tc_agent *agent)
{
    const json_t *tools = json_object_get(agent->record, "tools");
    bool fine = true;

    inventory->agents_resolved += json_is_true(json_object_get(agent->record, "resolved"));
    if (json_object_get(agent->record, "runs_code"))
        agent->acts = "its code executor";
    for (size_t i = 0; fine && i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i);

        fine = count_tool(inventory, seen, agent, tool);
        if (json_object_get(tool, "agent"))
            continue;
        if (!agent->takes_in && shows(tool, &of_taking_in))
            agent->takes_in = tc_json_get_text(tool, "name");
        if (!agent->acts && shows(tool, &of_acting))
            agent->acts = tc_json_get_text(tool, "name");
    }
    return fine;
}

/* An agent reads what those below it report, and can have them act. True if it learned more. */
static bool inherit(tc_inventory *inventory, tc_agent *agent, const char *list)
{
    const tc_agent before = *agent;

    tc_json_each(entry, json_object_get(agent->record, list)) {
        tc_agent *below = tc_inventory_find(inventory, entry);

        if (!below)
            continue;
        below->used = true;
        agent->takes_in = agent->takes_in ? agent->takes_in : below->takes_in;
        agent->acts = agent->acts ? agent->acts : below->acts;
    }
    return agent->takes_in != before.takes_in || agent->acts != before.acts;
}

tc_status tc_inventory_of(tc_inventory *out, const json_t *records, bool include_tests,
                          tc_error *err)
{
    tc_map seen = {0};
    bool fine;

    *out = (tc_inventory){.agents = calloc(json_array_size(records) + 1, sizeof *out->agents)};
    fine = out->agents != NULL;
    for (size_t i = 0; fine && i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        tc_map_entry *entry;
        bool added;

        if (json_object_get(record, "set_aside") && !include_tests) {
            out->set_aside++;
            continue;
        }
        if ((entry = tc_map_put(&out->ids, tc_json_get_str(record, "id"), &added)) && added)
            entry->value = out->count;
        out->agents[out->count].record = record;
        fine = entry && weigh_own_tools(out, &seen, &out->agents[out->count++]);
    }
    for (bool more = fine; more;) {
        more = false;
        for (size_t i = 0; i < out->count; i++) {
            more |= inherit(out, &out->agents[i], "tools");
            more |= inherit(out, &out->agents[i], "sub_agents");
        }
    }
    tc_map_free(&seen);
    return fine ? TC_OK : tc_fail_memory(err);
}

void tc_inventory_free(tc_inventory *inventory)
{
    free(inventory->agents);
    tc_map_free(&inventory->ids);
}
