#include "analyze/recall/show.h"

#include "analyze/stats/show.h"

static void put_groups(const tc_page *page, const tc_recall *recall)
{
    tc_table table = {.columns = "`set|`category|>caught|share (95% interval)"};

    for (size_t i = 1; i < recall->group_count; i++) {
        const tc_recall_group *group = &recall->groups[i];
        bool has_others = group[-1].category || (i + 1 < recall->group_count && group[1].category);

        /* A set that gives no categories has one row. */
        if (group->category && !*group->category && !has_others)
            continue;
        tc_table_text(&table, group->category ? "" : group->set);
        tc_table_text(&table, !group->category   ? ""
                              : *group->category ? group->category
                                                 : "(none)");
        tc_table_rate(&table, &group->caught);
    }
    tc_page_table(page, &table);
}

static void put_caveat(const tc_page *page, size_t attacks, const char *words)
{
    if (attacks == 0)
        return;
    tc_page_item(page, 0);
    tc_put_counted(page->out, attacks, "attack");
    tc_buf_puts(page->out, words);
}

static void put_miss(const tc_page *page, const tc_miss *miss)
{
    tc_page_item(page, 0);
    tc_page_foreign(page, tc_str_of(miss->name));
    tc_buf_puts(page->out, "  ");
    tc_page_foreign(page, miss->tool);
    if (miss->undecided) {
        tc_buf_puts(page->out, "  (could not be scanned in full)");
    } else if (miss->near_code) {
        tc_buf_printf(page->out, "  (only %s: ", tc_severity_name(miss->near_severity));
        tc_page_foreign(page, tc_str_of(miss->near_code));
        tc_buf_putc(page->out, ')');
    }
    if (tc_str_trim(miss->description).len) {
        tc_page_item(page, 1);
        tc_page_foreign(page, tc_str_trim(miss->description));
    }
}

void tc_page_recall(const tc_page *page, const tc_recall *recall, size_t misses)
{
    const tc_recall_group *all = &recall->groups[0];

    tc_page_strong(page, TC_TINT_BOLD, "Caught:");
    tc_buf_putc(page->out, ' ');
    tc_put_rate(page->out, &all->caught);
    tc_page_break(page);
    if (recall->group_count > 1)
        put_groups(page, recall);
    tc_page_break(page);
    put_caveat(page, all->undecided, " could not be scanned in full: counted as missed.");
    put_caveat(page, all->unmeasured, " left out: no gating rule could run on that set's fields.");
    if (all->floor) {
        tc_page_item(page, 0);
        tc_buf_puts(page->out, "A floor: some gating rule could not be decided, or needs a field "
                               "that the set does not have.");
    }
    tc_page_caveats(page, NULL, NULL, &(tc_caveats){.unconfirmed = recall->unconfirmed});
    if (recall->miss_count == 0 || misses == 0)
        return;
    tc_page_heading(page, "Missed");
    for (size_t i = 0; i < recall->miss_count && i < misses; i++)
        put_miss(page, &recall->misses[i]);
    if (recall->miss_count > misses)
        put_caveat(page, recall->miss_count - misses, " left out");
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

json_t *tc_recall_json(json_t *object, const tc_recall *recall)
{
    json_t *misses = json_array();

    for (size_t i = 0; i < recall->miss_count; i++)
        misses = tc_json_push(misses, miss_json(&recall->misses[i]));
    object = with_group(object, &recall->groups[0]);
    object = tc_json_with(object, "coverage_confirmed", json_boolean(!recall->unconfirmed));
    object = tc_json_with(object, "sets", sets_json(recall));
    return tc_json_with(object, "misses", misses);
}

void tc_recall_rows(tc_rows *rows, const tc_recall *recall)
{
    for (size_t i = 0; i < recall->group_count; i++) {
        const tc_recall_group *group = &recall->groups[i];
        const char *category = group->category && !*group->category ? "(none)" : group->category;
        json_t *row = with_caveats(tc_rate_json(&group->caught), group);

        row = tc_json_with(row, "set", tc_json_text(group->set));
        tc_rows_add(rows, tc_json_with(row, "category", tc_json_text(category)));
    }
}
