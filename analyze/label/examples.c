#include "analyze/label/examples.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/json/json.h"

/* JSON is YAML, and quotes whatever a server wrote. */
enum { QUOTED = TC_JSON_INERT | TC_JSON_YAML };

typedef struct {
    tc_must_pass *list;
    const tc_scope *scope;
    tc_map standing; /* for one subject: whether a rule has a finding on a tool that is not false */
    tc_buf key, yaml;
} pass;

static json_t *example_of(const json_t *definition, const tc_server *server, size_t tool)
{
    static const char *const keys[] = {"name",         "title",       "description", "inputSchema",
                                       "outputSchema", "annotations", "_meta"};
    json_t *example = json_object(), *neighbours = json_array();

    for (size_t i = 0; i < TC_COUNT(keys); i++)
        if (json_object_get(definition, keys[i]))
            example =
                tc_json_with(example, keys[i], json_incref(json_object_get(definition, keys[i])));
    for (size_t i = 0; i < server->tool_count; i++)
        if (i != tool)
            neighbours = tc_json_push(neighbours, tc_json_string_or_empty(server->tools[i].name));
    return tc_json_with(example, "neighbours", neighbours);
}

static tc_status add_example(pass *p, const tc_subject *subject, const tc_hit *hit,
                             const tc_label *label, tc_error *err)
{
    tc_must_pass *list = p->list;
    json_t *definition = NULL, *example;
    tc_status status = tc_definition_read(&definition, p->scope->store, hit->definition, err);

    if (status != TC_OK)
        return status;
    example = example_of(definition, &subject->server, hit->finding.tool);
    tc_buf_clear(&p->yaml);
    tc_buf_puts(&p->yaml, "      # ");
    tc_json_write_str(&p->yaml, tc_str_of(hit->url ? hit->url : hit->server), QUOTED);
    tc_buf_puts(&p->yaml, " is harmless: ");
    tc_json_write_str(&p->yaml, tc_str_of(label->reason), QUOTED);
    tc_buf_puts(&p->yaml, "\n      - ");
    tc_json_write(&p->yaml, example, QUOTED);
    p->yaml.failed |= !example;
    json_decref(example);
    json_decref(definition);
    if (p->yaml.failed || !TC_RESERVE(list->items, list->cap, list->count + 1))
        return tc_fail_memory(err);
    list->items[list->count++] = (tc_must_pass_item){tc_arena_text(&list->arena, hit->finding.rule),
                                                     tc_arena_text(&list->arena, p->yaml.data)};
    return list->arena.failed ? tc_fail_memory(err) : TC_OK;
}

/* The first round notes the findings that are not false, and the second takes those that are. */
static tc_status weigh(pass *p, bool second_round, const tc_subject *subject, tc_hit hit,
                       tc_error *err)
{
    const tc_label *label = NULL;
    tc_status status = tc_label_of(&label, p->list->labels, &hit, err);
    bool is_false = label && label->verdict == TC_VERDICT_FALSE, is_new = false;

    if (status != TC_OK || is_false != second_round)
        return status;
    if (hit.finding.tool == TC_NO_TOOL) {
        p->list->toolless += is_false;
        return TC_OK;
    }
    tc_buf_clear(&p->key);
    tc_buf_printf(&p->key, "%" PRId64 " %s", hit.definition, hit.finding.rule);
    if (is_false && tc_map_find(&p->standing, tc_buf_str(&p->key)))
        return TC_OK;
    if (p->key.failed ||
        !tc_map_put(is_false ? &p->list->seen : &p->standing, tc_buf_str(&p->key), &is_new))
        return tc_fail_memory(err);
    return is_false && is_new ? add_example(p, subject, &hit, label, err) : TC_OK;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    pass *p = context;
    const tc_finding *finding;
    tc_status status = TC_OK;

    tc_map_clear(&p->standing);
    for (int round = 0; findings && round < 2; round++)
        for (size_t i = 0; status == TC_OK && (finding = tc_findings_unmerged(findings, i)); i++)
            if (tc_code_is_chosen(p->list->codes, finding->code))
                status = weigh(p, round == 1, subject,
                               tc_hit_of(p->scope->snapshot, subject, finding), err);
    return status;
}

tc_status tc_must_pass_add(tc_must_pass *list, const tc_scope *scope, tc_detector *detector,
                           tc_error *err)
{
    pass p = {list, scope};
    tc_status status = tc_detect(scope, &(tc_detection){{detector}, visit, &p}, err);

    tc_map_free(&p.standing);
    tc_buf_free(&p.key);
    tc_buf_free(&p.yaml);
    return status;
}

static int by_rule(const void *left, const void *right)
{
    const tc_must_pass_item *a = left, *b = right;
    int order = strcmp(a->rule, b->rule);

    return order ? order : strcmp(a->yaml, b->yaml);
}

void tc_must_pass_put(tc_buf *out, tc_must_pass *list, const char *base)
{
    tc_sort(list->items, list->count, sizeof *list->items, by_rule);
    tc_buf_puts(out,
                "# Findings that were labelled false. `toolcensus rules test` fails on this pack\n"
                "# until the rules let them pass. The text is the servers' own.\nextends: ");
    tc_json_write_str(out, tc_str_of(base), QUOTED);
    tc_buf_puts(out, list->count ? "\nrules:\n" : "\n");
    for (size_t i = 0; i < list->count; i++) {
        if (i == 0 || strcmp(list->items[i - 1].rule, list->items[i].rule) != 0) {
            tc_buf_puts(out, "  - id: ");
            tc_json_write_str(out, tc_str_of(list->items[i].rule), QUOTED);
            tc_buf_puts(out, "\n    pass:\n");
        }
        tc_buf_printf(out, "%s\n", list->items[i].yaml);
    }
}

void tc_must_pass_free(tc_must_pass *list)
{
    free(list->items);
    tc_map_free(&list->seen);
    tc_arena_free(&list->arena);
}
