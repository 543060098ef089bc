#include "analyze/recall/show.h"

#include "analyze/detect/show_caveats.h"
#include "analyze/stats/show.h"

enum { MISS_BYTES = 400 };

static const char *category_of(const tc_recall_group *group)
{
    return group->category && !*group->category ? "(none)" : group->category;
}

static void show_groups(tc_doc *doc, const tc_recall *recall)
{
    tc_doc_table(doc, "`set|`category|>caught|share (95% interval)|>clusters");
    for (size_t i = 1; i < recall->group_count; i++) {
        const tc_recall_group *group = &recall->groups[i];
        bool has_others = group[-1].category || (i + 1 < recall->group_count && group[1].category);

        /* A set that gives no categories has one row. */
        if (group->category && !*group->category && !has_others)
            continue;
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), group->category ? "" : group->set);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), category_of(group));
        tc_show_rate_cells(doc, &group->caught);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), group->caught.clusters);
    }
}

static void show_caveat(tc_doc *doc, size_t attacks, const char *words)
{
    if (attacks > 0)
        tc_put_words(tc_doc_item(doc, 0), "$c$s", attacks, "attack", words);
}

static void show_miss(tc_doc *doc, const tc_miss *miss)
{
    tc_str description = tc_str_trim(miss->description);
    tc_buf *words = tc_doc_line(doc, 1);

    tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(miss->name)), "  ");
    tc_doc_mark(doc, TC_TINT_NAME, miss->tool);
    if (miss->undecided) {
        tc_buf_puts(words, "  (could not be scanned in full)");
    } else if (miss->near_code) {
        tc_buf_printf(words, "  (only %s: ", tc_severity_name(miss->near_severity));
        tc_buf_putc(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(miss->near_code)), ')');
    }
    if (description.len)
        tc_doc_quote(doc, 2, description, 0, 0, MISS_BYTES);
}

void tc_show_recall(tc_doc *doc, const tc_recall *recall, size_t misses)
{
    const tc_recall_group *all = &recall->groups[0];
    tc_buf *words = tc_doc_say(doc, TC_TINT_NONE);

    tc_buf_putc(tc_doc_mark(doc, TC_TINT_BOLD, TC_STR("Caught:")), ' ');
    tc_put_rate(words, &all->caught);
    if (all->caught.clusters)
        tc_put_words(words, ", in $c", all->caught.clusters, "cluster");
    if (recall->group_count > 1)
        show_groups(doc, recall);
    show_caveat(doc, all->undecided, " could not be scanned in full: counted as missed.");
    show_caveat(doc, all->unmeasured, " left out: no gating rule could run on that set's fields.");
    if (all->floor)
        tc_buf_puts(tc_doc_item(doc, 0), "A floor: some gating rule could not be decided, or needs "
                                         "a field that the set does not have.");
    tc_show_caveats(doc, NULL, NULL, &(tc_caveats){.unconfirmed = recall->unconfirmed});
    if (recall->miss_count == 0 || misses == 0)
        return;
    tc_buf_puts(tc_doc_heading(doc, 2), "Missed");
    for (size_t i = 0; i < recall->miss_count && i < misses; i++)
        show_miss(doc, &recall->misses[i]);
    if (recall->miss_count > misses)
        show_caveat(doc, recall->miss_count - misses, " left out");
}

static json_t *with_caveats(json_t *object, const tc_recall_group *group)
{
    object = tc_json_with(object, "undecided", tc_json_count(group->undecided));
    return tc_json_with(object, "unmeasured", tc_json_count(group->unmeasured));
}

static json_t *with_group(json_t *object, const tc_recall_group *group)
{
    return with_caveats(tc_json_with(object, "caught", tc_rate_json(&group->caught)), group);
}

static json_t *sets_json(const tc_recall *recall)
{
    const tc_recall_group *group = recall->groups + 1, *end = recall->groups + recall->group_count;
    json_t *sets = json_array();

    while (group < end) {
        json_t *set = with_group(json_pack("{s:o}", "source", tc_json_text(group->set)), group);
        json_t *categories = json_array();

        for (group++; group < end && group->category; group++)
            categories = tc_json_push(
                categories,
                with_group(json_pack("{s:o}", "category", tc_json_text(group->category)), group));
        sets = tc_json_push(sets, tc_json_with(set, "categories", categories));
    }
    return sets;
}

static json_t *miss_json(const tc_miss *miss)
{
    json_t *row = json_object();

    row = tc_json_with(row, "source", tc_json_text(miss->set));
    row = tc_json_with(row, "category", tc_json_text(miss->category));
    row = tc_json_with(row, "server", tc_json_text(miss->name));
    row = tc_json_with(row, "tool", tc_json_string(miss->tool));
    row = tc_json_with(row, "description", tc_json_string(miss->description));
    row = tc_json_with(row, "undecided", json_boolean(miss->undecided));
    row = tc_json_with(row, "nearest_code", tc_json_text(miss->near_code));
    return tc_json_with(row, "source_url", tc_json_text(miss->url));
}

json_t *tc_recall_json(const tc_recall *recall)
{
    json_t *object = with_group(json_object(), &recall->groups[0]), *misses = json_array();

    for (size_t i = 0; i < recall->miss_count; i++)
        misses = tc_json_push(misses, miss_json(&recall->misses[i]));
    object = tc_json_with(object, "coverage_confirmed", json_boolean(!recall->unconfirmed));
    object = tc_json_with(object, "sets", sets_json(recall));
    return tc_json_with(object, "misses", misses);
}

void tc_recall_rows(tc_doc *doc, const tc_recall *recall)
{
    tc_doc_list(doc, NULL, "set,category," TC_RATE_COLUMNS ",undecided,unmeasured,clusters");
    for (size_t i = 0; i < recall->group_count; i++) {
        const tc_recall_group *group = &recall->groups[i];
        json_t *row = with_caveats(tc_rate_json(&group->caught), group);

        row = tc_json_with(row, "set", tc_json_text(group->set));
        tc_doc_row(doc, tc_json_with(row, "category", tc_json_text(category_of(group))));
    }
}
