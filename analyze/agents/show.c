#include "analyze/agents/inventory.h"
#include "base/json/json.h"

enum { MAX_DEPTH = 100 };

/* The names in one of an agent's lists: the toolsets, or all else that has a name. */
static json_t *names_in(const json_t *record, const char *list, bool toolsets)
{
    json_t *names = json_array();

    tc_json_each(entry, json_object_get(record, list))
        if (tc_str_is(tc_json_get_str(entry, "kind"), "toolset") == toolsets &&
            !tc_str_is(tc_json_get_str(entry, "name"), "{\u2026}"))
            names = tc_json_push(names, json_incref(json_object_get(entry, "name")));
    return names;
}

static json_t *row_of(const tc_agent *agent)
{
    static const char *const kept[] = {"name",
                                       "class",
                                       "file",
                                       "line",
                                       "instruction",
                                       "global_instruction",
                                       "static_instruction",
                                       "description",
                                       "resolved"};
    json_t *row = json_object();

    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        json_t *value = json_object_get(agent->record, kept[i]);

        row = tc_json_with(row, kept[i], value ? json_incref(value) : json_null());
    }
    row = tc_json_with(row, "tools", names_in(agent->record, "tools", false));
    row = tc_json_with(row, "toolsets", names_in(agent->record, "tools", true));
    row = tc_json_with(row, "sub_agents", names_in(agent->record, "sub_agents", false));
    row = tc_json_with(row, "takes_in", tc_json_text(agent->takes_in));
    row = tc_json_with(row, "acts", tc_json_text(agent->acts));
    row = tc_json_with(row, "exposed", json_boolean(agent->takes_in && agent->acts));
    return tc_json_with(row, "not_read", json_incref(json_object_get(agent->record, "gaps")));
}

typedef struct {
    tc_doc *doc;
    tc_inventory *inventory;
    tc_buf stem; /* what stands before each line below the agent in hand */
} tree;

/* The agents above a line, to tell a cycle from an agent that two others share. */
typedef struct lineage {
    const tc_agent *agent;
    const struct lineage *above;
    size_t depth;
} lineage;

static void show_agent(tree *t, tc_agent *agent, const lineage *above);

static void show_entry(tree *t, const json_t *entry, bool last, const lineage *above)
{
    tc_agent *agent = tc_inventory_find(t->inventory, entry);
    tc_str kind = tc_json_get_str(entry, "kind");
    tc_buf *words = tc_doc_line(t->doc, 0);
    size_t len = t->stem.len;

    tc_buf_printf(words, "%s%s%s ", tc_buf_text(&t->stem), last ? "└─ " : "├─ ",
                  !kind.len                    ? "sub-agent"
                  : agent                      ? "agent as tool"
                  : tc_str_is(kind, "toolset") ? "toolset"
                                               : "tool");
    tc_buf_puts(&t->stem, last ? "   " : "│  ");
    if (agent) {
        show_agent(t, agent, above);
    } else {
        words = tc_doc_mark(t->doc, TC_TINT_FOREIGN, tc_json_get_str(entry, "name"));
        if (tc_str_is(kind, "builtin"))
            tc_buf_puts(words, "  (built in)");
        else if (!tc_str_is(kind, "function"))
            tc_doc_mark(t->doc, TC_TINT_YELLOW, TC_STR("  not read"));
    }
    tc_buf_truncate(&t->stem, len);
}

/* Goes on with an open line. */
static void show_agent(tree *t, tc_agent *agent, const lineage *above)
{
    const json_t *tools = json_object_get(agent->record, "tools"),
                 *subs = json_object_get(agent->record, "sub_agents");
    size_t count = json_array_size(tools) + json_array_size(subs);
    const lineage here = {agent, above, above ? above->depth + 1 : 0};
    tc_buf *words = tc_doc_mark(t->doc, TC_TINT_NAME, tc_json_get_str(agent->record, "name"));

    while (above && above->agent != agent)
        above = above->above;
    if (agent->shown || here.depth > MAX_DEPTH) {
        tc_buf_puts(words, above          ? "  (a cycle)"
                           : agent->shown ? "  (shown above)"
                                          : "  (shown below)");
        return;
    }
    agent->shown = true;
    tc_buf_printf(words, "  %s  ", tc_json_get_text(agent->record, "class"));
    tc_buf_printf(tc_doc_span(t->doc, TC_TINT_PLACE), "%s:%lld",
                  tc_json_get_text(agent->record, "file"),
                  json_integer_value(json_object_get(agent->record, "line")));
    if (agent->takes_in && agent->acts)
        tc_doc_mark(t->doc, TC_TINT_RED, TC_STR("  [exposed]"));
    for (size_t i = 0; i < count; i++)
        show_entry(t,
                   i < json_array_size(tools) ? json_array_get(tools, i)
                                              : json_array_get(subs, i - json_array_size(tools)),
                   i + 1 == count, &here);
}

/* First from the agents that no other uses, then from what is left: those are in cycles. */
static void show_trees(tc_doc *doc, tc_inventory *inventory)
{
    tree t = {doc, inventory};

    for (int in_cycles = 0; in_cycles <= 1; in_cycles++) {
        for (size_t i = 0; i < inventory->count; i++) {
            tc_agent *agent = &inventory->agents[i];

            if (agent->shown || (agent->used && !in_cycles))
                continue;
            tc_doc_line(doc, 0);
            show_agent(&t, agent, NULL);
            tc_doc_gap(doc);
        }
    }
    tc_buf_free(&t.stem);
}

static void show_exposed(tc_doc *doc, const tc_inventory *inventory)
{
    bool some = false;

    for (size_t i = 0; i < inventory->count; i++) {
        const tc_agent *agent = &inventory->agents[i];

        if (!agent->takes_in || !agent->acts)
            continue;
        if (!some)
            tc_buf_puts(tc_doc_heading(doc, 2),
                        "Exposed: may take in outside content, and send or change things");
        some = true;
        tc_doc_item(doc, 0);
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, tc_json_get_str(agent->record, "name")),
                    " takes in through ");
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(agent->takes_in)),
                    " and acts through ");
        tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(agent->acts));
    }
    if (some)
        tc_doc_gap(doc);
}

static size_t show_unread(tc_doc *doc, tc_str subject, const json_t *reasons, size_t shown)
{
    tc_json_each(reason, reasons) {
        if (shown++ == 0)
            tc_buf_puts(tc_doc_heading(doc, 2), "Not read");
        tc_doc_item(doc, 0);
        if (subject.len)
            tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, subject), ": ");
        tc_doc_mark(doc, TC_TINT_NONE, tc_json_str(reason));
    }
    return shown;
}

static void show_coverage(tc_doc *doc, const tc_inventory *inventory)
{
    size_t definitions = inventory->count + inventory->tools,
           resolved = inventory->agents_resolved + inventory->tools_resolved;
    tc_buf *words = tc_doc_say(doc, TC_TINT_NONE);

    if (inventory->count == 0)
        tc_buf_puts(words, "No agents found. Only Google's ADK, in Python or YAML, is read.");
    else
        tc_put_words(words, "Resolved in full: $i of $c ($p): $i of $c, and $i of $c.", resolved,
                     definitions, "definition", (double)resolved / (double)definitions,
                     inventory->agents_resolved, inventory->count, "agent",
                     inventory->tools_resolved, inventory->tools, "tool");
    if (inventory->set_aside)
        tc_put_words(words,
                     " Left out: $c in tests, fixtures or vendored code (pass --include-tests).",
                     inventory->set_aside, "agent");
    tc_doc_set(doc, "coverage",
               json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "definitions",
                         tc_json_count(definitions), "resolved", tc_json_count(resolved), "agents",
                         tc_json_count(inventory->count), "agents_resolved",
                         tc_json_count(inventory->agents_resolved), "tools",
                         tc_json_count(inventory->tools), "tools_resolved",
                         tc_json_count(inventory->tools_resolved), "toolsets",
                         tc_json_count(inventory->toolsets), "agents_set_aside",
                         tc_json_count(inventory->set_aside)));
}

void tc_show_inventory(tc_doc *doc, tc_inventory *inventory, json_t *unread)
{
    size_t shown = 0;

    tc_doc_list(doc, "agents",
                "name,class,file,line,instruction,global_instruction,static_instruction,"
                "description,resolved,tools,toolsets,sub_agents,takes_in,acts,exposed,not_read");
    for (size_t i = 0; i < inventory->count; i++)
        tc_doc_row(doc, row_of(&inventory->agents[i]));
    show_trees(doc, inventory);
    show_exposed(doc, inventory);
    for (size_t j = 0; j < inventory->count; j++) {
        const tc_agent *agent = &inventory->agents[j];

        shown = show_unread(doc, tc_json_get_str(agent->record, "name"),
                            json_object_get(agent->record, "gaps"), shown);
    }
    if (show_unread(doc, TC_STR(""), unread, shown))
        tc_doc_gap(doc);
    tc_doc_set(doc, "not_read", json_incref(unread));
    show_coverage(doc, inventory);
}
