/* A comparison for people: the result first, then the figures, then the examples. */
#include "analyze/compare/show.h"
#include "analyze/stats/show.h"
#include "scanner/definition/fields.h"

/* Names and attacks are listed at this many for each example that was asked for. */
enum { NAMES_AN_EXAMPLE = 4, ATTACKS_AN_EXAMPLE = 2, MOST_RULES_LISTED = 40 };

static const char *const side_names[] = {"before", "after"};

static void put_left_out(const tc_page *page, size_t depth, size_t count, size_t shown)
{
    if (count <= shown)
        return;
    tc_page_item(page, depth);
    tc_put_count(page->out, count - shown);
    tc_buf_puts(page->out, " more left out");
}

static void put_result(const tc_page *page, tc_result result, const char *words)
{
    static const tc_tint tints[] = {TC_TINT_GREEN, TC_TINT_YELLOW, TC_TINT_RED};

    tc_page_strong(page, tints[result], words);
}

static void put_budget(const tc_page *page, tc_budget_kind kind, const tc_budget *budget)
{
    static const char *const results[] = {"passed", "cannot be measured", "FAILED"};
    tc_buf *out = page->out;

    tc_page_item(page, 0);
    tc_buf_printf(out, page->markdown ? "`--%s %.10g` " : "--%s %.10g ", tc_budget_name(kind),
                  budget->limit);
    put_result(page, budget->result, results[budget->result]);
    tc_buf_puts(out, ": ");
    if (budget->why) {
        tc_buf_puts(out, budget->why);
        return;
    }
    if (kind == TC_MAX_GATE_RATE)
        tc_buf_printf(out, "%.4g", budget->worst);
    else
        tc_put_count(out, (size_t)budget->worst);
    if (budget->where && budget->worst > 0) {
        tc_buf_puts(out, " in ");
        tc_page_foreign(page, tc_str_of(budget->where->source));
    }
}

static void put_summary(const tc_page *page, const tc_compare_report *report)
{
    const tc_comparison *comparison = report->comparison;
    const tc_judgement *judgement = report->judgement;
    tc_buf *out = page->out;

    for (tc_unit unit = 0; unit < TC_COUNT(comparison->totals); unit++) {
        const tc_change_total *total = &comparison->totals[unit];

        if (!total->compared)
            continue;
        tc_page_item(page, 0);
        tc_put_counted(out, total->newly_gated.count, tc_unit_name(unit));
        tc_buf_puts(out, " newly gated, ");
        tc_put_count(out, total->no_longer_gated.count);
        tc_buf_puts(out, " no longer gated");
        if (comparison->snapshot_count > 1)
            tc_buf_printf(out, " (over all snapshots, each %s counted once)", tc_unit_name(unit));
    }
    tc_page_item(page, 0);
    if (comparison->has_attacks) {
        tc_put_counted(out, comparison->newly_caught.count, "attack");
        tc_buf_puts(out, " newly caught, ");
        tc_put_count(out, comparison->newly_missed.count);
        tc_buf_puts(out, " newly missed");
    } else {
        tc_buf_puts(out, "no attacks were given, so what the change catches or loses is unknown");
    }
    for (tc_budget_kind kind = 0; kind < TC_BUDGET_KINDS; kind++)
        if (judgement->budgets[kind].set)
            put_budget(page, kind, &judgement->budgets[kind]);
    if (judgement->empty) {
        tc_page_item(page, 0);
        put_result(page, TC_UNMEASURED, "the corpus has nothing that both sides could scan");
    } else if (judgement->unmeasured_rules) {
        tc_page_item(page, 0);
        tc_put_counted(out, judgement->unmeasured_rules, "changed rule");
        tc_buf_putc(out, ' ');
        put_result(page, TC_UNMEASURED, "cannot be measured in any snapshot");
    }
}

static bool has_changes(const tc_snapshot_change *change)
{
    return change->code_count || change->perhaps_gated.count || change->newly_undecided;
}

static const char *headline_of(const tc_compare_report *report)
{
    const tc_comparison *comparison = report->comparison;
    bool changed = comparison->newly_caught.count || comparison->newly_missed.count;

    if (report->judgement->result != TC_PASSED)
        return report->judgement->result == TC_FAILED ? "Over budget" : "Cannot be measured";
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        changed |= has_changes(&comparison->snapshots[i]);
    if (!changed)
        return comparison->rule_count ? "No change on this data" : "No change";
    for (size_t kind = 0; kind < TC_BUDGET_KINDS; kind++)
        if (report->judgement->budgets[kind].set)
            return "Changed, within budget";
    return "Changed";
}

static void put_head(const tc_page *page, const tc_compare_report *report)
{
    if (page->markdown) {
        tc_buf_printf(page->out, "<!-- toolcensus compare -->\n## toolcensus: %s\n\n",
                      headline_of(report));
    } else {
        put_result(page, report->judgement->result, headline_of(report));
        tc_buf_puts(page->out, ": ");
    }
    tc_page_foreign(page, tc_str_of(report->names[TC_BEFORE]));
    tc_buf_puts(page->out, " → ");
    tc_page_foreign(page, tc_str_of(report->names[TC_AFTER]));
    tc_buf_printf(page->out, ", gating at %s\n%s", tc_severity_name(report->comparison->fail_on),
                  page->markdown ? "\n" : "");
    put_summary(page, report);
}

static void put_rules(const tc_page *page, const tc_comparison *comparison)
{
    size_t shown = 0;

    if (comparison->rule_count == 0)
        return;
    tc_page_heading(page, "Rules");
    /* Those that cannot be measured come first, so that the cap never hides them. */
    for (size_t i = 0; i < 2 * comparison->rule_count && shown < MOST_RULES_LISTED; i++) {
        const tc_rule_change *rule = &comparison->rules[i % comparison->rule_count];

        if ((rule->snapshots == 0) != (i < comparison->rule_count))
            continue;
        shown++;
        tc_page_item(page, 0);
        tc_buf_printf(page->out, "%s ", rule->change);
        tc_page_foreign(page, tc_str_of(rule->id));
        if (rule->snapshots < comparison->snapshot_count) {
            tc_buf_printf(page->out, ": measured in %zu of ", rule->snapshots);
            tc_put_counted(page->out, comparison->snapshot_count, "snapshot");
            tc_buf_puts(page->out, rule->needs ? "; it needs " : "");
            tc_fields_put(page->out, rule->needs, " and ");
        }
    }
    put_left_out(page, 0, comparison->rule_count, shown);
}

static void put_rates(const tc_page *page, const tc_comparison *comparison)
{
    tc_table table = {
        .columns =
            "`snapshot|unit|side|>gated|share (95% interval)|>newly gated|>cleared|McNemar p"};

    if (comparison->snapshot_count == 0)
        return;
    tc_page_heading(page, "Gate rates");
    for (size_t i = 0; i < comparison->snapshot_count; i++) {
        const tc_snapshot_change *change = &comparison->snapshots[i];
        tc_buf *p_value;

        tc_table_snapshot(&table, change->snapshot);
        tc_table_text(&table, tc_unit_name(change->snapshot->unit));
        tc_table_text(&table, side_names[TC_BEFORE]);
        tc_table_rate(&table, &change->gated[TC_BEFORE]);
        /* The rest of this row and the start of the next. */
        for (int empty = 0; empty < 3 + 2; empty++)
            tc_table_text(&table, "");
        tc_table_text(&table, side_names[TC_AFTER]);
        tc_table_rate(&table, &change->gated[TC_AFTER]);
        tc_table_count(&table, change->newly_gated.count);
        tc_table_count(&table, change->no_longer_gated.count);
        p_value = tc_table_cell(&table, TC_TINT_NONE);
        if (tc_snapshot_change_is_paired(change))
            tc_put_p_value(p_value, change->mcnemar_p);
    }
    tc_page_table(page, &table);
}

/* Begins an item about a snapshot, if `applies`. */
static bool begin_caveat(const tc_page *page, const tc_snapshot *snapshot, bool applies)
{
    if (applies) {
        tc_page_item(page, 0);
        tc_page_foreign(page, tc_str_of(snapshot->source));
        tc_buf_puts(page->out, ": ");
    }
    return applies;
}

static void put_caveats(const tc_page *page, const tc_snapshot_change *change)
{
    const tc_snapshot *snapshot = change->snapshot;
    const char *unit = tc_unit_name(snapshot->unit);
    tc_buf *out = page->out;

    if (begin_caveat(page, snapshot, change->failed > 0)) {
        tc_put_counted(out, change->failed, unit);
        tc_buf_puts(out, " left out, whose tools are not known");
    }
    for (size_t side = 0; side < TC_BOTH; side++) {
        tc_caveats rest = change->caveats[side];

        if (begin_caveat(page, snapshot, change->undecided[side] > 0)) {
            tc_put_counted(out, change->undecided[side], unit);
            tc_buf_printf(out, " could not be scanned in full %s", side_names[side]);
        }
        /* The rules that were left out are named once for all snapshots. */
        rest.left_out_count = 0;
        tc_page_caveats(page, snapshot, side_names[side], &rest);
    }
}

/* Names the gating rules that make some rate a floor, each once. */
static void put_rules_left_out(const tc_page *page, const tc_comparison *comparison, size_t side)
{
    const tc_detector *detector = comparison->detectors[side];
    tc_fields everywhere = TC_FIELDS_ALL;
    size_t count = 0;

    for (size_t i = 0; i < comparison->snapshot_count; i++)
        everywhere &= comparison->snapshots[i].snapshot->supplied;
    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        if (rule->severity < comparison->fail_on || !(rule->needs & ~everywhere))
            continue;
        if (count++ == 0) {
            tc_page_item(page, 0);
            tc_buf_printf(page->out,
                          "left out %s, where a source lacks the field:", side_names[side]);
        }
        if (count > MOST_RULES_LISTED)
            continue;
        tc_buf_puts(page->out, count > 1 ? ", " : " ");
        tc_page_foreign(page, tc_str_of(rule->id));
        tc_buf_puts(page->out, " (");
        tc_fields_put(page->out, rule->needs & ~everywhere, ", ");
        tc_buf_putc(page->out, ')');
    }
    if (count > MOST_RULES_LISTED)
        tc_buf_printf(page->out, " and %zu more", count - MOST_RULES_LISTED);
}

static void put_attack_list(const tc_page *page, const char *title, const tc_attack_changes *list,
                            size_t limit)
{
    if (list->count == 0)
        return;
    tc_page_item(page, 0);
    tc_buf_printf(page->out, "%s: ", title);
    tc_put_counted(page->out, list->count, "attack");
    for (size_t i = 0; i < list->count && i < limit; i++) {
        const char *code = list->items[i].hit.finding.code;

        if (i == 0 || strcmp(code, list->items[i - 1].hit.finding.code) != 0) {
            tc_page_item(page, 1);
            tc_page_foreign(page, tc_str_of(code));
        }
        tc_page_hit(page, 2, &list->items[i].hit);
    }
    if (limit > 0)
        put_left_out(page, 1, list->count, limit);
}

static void put_attacks(const tc_page *page, const tc_comparison *comparison, size_t examples)
{
    const tc_recall *recall = comparison->recall;
    tc_table table = {.columns = "`set|side|>caught|share (95% interval)"};

    if (!comparison->has_attacks)
        return;
    tc_page_heading(page, "Attacks");
    for (size_t i = 0; i < recall->group_count; i++) {
        for (size_t side = 0; !recall->groups[i].category && side < TC_BOTH; side++) {
            const tc_recall_group *group = &recall[side].groups[i];

            tc_table_text(&table, side == TC_AFTER ? "" : group->set ? group->set : "(all)");
            tc_table_text(&table, side_names[side]);
            tc_table_rate(&table, &group->caught);
        }
    }
    tc_page_table(page, &table);
    tc_page_break(page);
    for (size_t side = 0; side < TC_BOTH; side++)
        tc_page_caveats(page, NULL, side_names[side],
                        &(tc_caveats){.unconfirmed = recall[side].unconfirmed});
    put_attack_list(page, "newly missed", &comparison->newly_missed, examples * ATTACKS_AN_EXAMPLE);
    put_attack_list(page, "newly caught", &comparison->newly_caught, examples * ATTACKS_AN_EXAMPLE);
}

static void put_names(const tc_page *page, const char *title, const tc_names *names, size_t limit)
{
    if (names->count == 0)
        return;
    tc_page_item(page, 0);
    tc_buf_printf(page->out, "%s (", title);
    tc_put_count(page->out, names->count);
    tc_buf_putc(page->out, ')');
    for (size_t i = 0; i < names->count && i < limit; i++) {
        tc_buf_puts(page->out, i > 0 ? ", " : ": ");
        tc_page_foreign(page, tc_str_of(names->items[i]));
    }
    if (limit > 0 && names->count > limit)
        tc_buf_printf(page->out, " and %zu more", names->count - limit);
}

static void put_snapshot(const tc_page *page, const tc_snapshot_change *change, size_t examples)
{
    size_t names = examples * NAMES_AN_EXAMPLE;

    tc_page_snapshot_heading(page, change->snapshot);
    put_names(page, "newly gated", &change->newly_gated, names);
    put_names(page, "no longer gated", &change->no_longer_gated, names);
    put_names(page, "perhaps newly gated, but not scanned in full", &change->perhaps_gated, names);
    for (size_t i = 0; i < change->code_count; i++) {
        for (tc_change_kind kind = 0; kind < TC_CHANGE_KINDS; kind++) {
            const tc_phrases *findings = &change->codes[i].findings[kind];

            if (findings->hits == 0)
                continue;
            tc_page_item(page, 0);
            tc_page_foreign(page, tc_str_of(change->codes[i].code));
            tc_buf_puts(page->out, ": ");
            tc_put_counted(page->out, findings->hits, "finding");
            tc_buf_printf(page->out, " %s", tc_change_name(kind));
            if (kind == TC_REGRADED)
                tc_buf_printf(page->out, " (%zu up, %zu down)", change->codes[i].raised,
                              findings->hits - change->codes[i].raised);
            tc_page_phrases(page, 1, findings, examples);
        }
    }
}

static void put_body(const tc_page *page, const tc_compare_report *report, size_t examples)
{
    const tc_comparison *comparison = report->comparison;

    put_head(page, report);
    put_rules(page, comparison);
    put_rates(page, comparison);
    tc_page_break(page);
    for (size_t side = 0; side < TC_BOTH; side++)
        put_rules_left_out(page, comparison, side);
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        put_caveats(page, &comparison->snapshots[i]);
    put_attacks(page, comparison, examples);
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        if (has_changes(&comparison->snapshots[i]))
            put_snapshot(page, &comparison->snapshots[i], examples);
}

static void put_foot(const tc_page *page, const tc_compare_report *report)
{
    tc_page_break(page);
    for (size_t side = 0; side < TC_BOTH; side++)
        tc_buf_printf(page->out, page->markdown ? "%s `%s`<br>\n" : "%-6s %s\n", side_names[side],
                      report->comparison->detectors[side]->digest);
    if (page->markdown)
        tc_page_stamp(page, &report->stamp);
    else
        tc_put_stamp(page->out, page->style, &report->stamp);
}

void tc_page_comparison(const tc_page *page, const tc_compare_report *report)
{
    enum { FOOT_BYTES = 1000 };
    tc_buf *out = page->out;
    size_t start = out->len, end = start + TC_MAX_COMMENT_BYTES - FOOT_BYTES;
    size_t examples = report->comparison->examples;
    bool shortened = false;

    put_body(page, report, examples);
    while (page->markdown && out->len > end) {
        shortened = true;
        if (examples == 0) {
            /* No span runs over a line's end, so a cut there leaves none open. */
            while (end > start && out->data[end - 1] != '\n')
                end--;
            tc_buf_truncate(out, end);
            break;
        }
        examples /= 2;
        tc_buf_truncate(out, start);
        put_body(page, report, examples);
    }
    if (shortened) {
        tc_page_break(page);
        tc_buf_puts(out, "This was shortened to fit in a comment. `--format json` has it all.");
    }
    put_foot(page, report);
}
