/* A comparison for people: the result first, then the figures, then the examples. */
#include "analyze/compare/show.h"
#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/stats/show.h"
#include "scanner/definition/fields.h"

/* Names and attacks are listed at this many for each example that was asked for. */
enum { NAMES_AN_EXAMPLE = 4, ATTACKS_AN_EXAMPLE = 2, MOST_RULES_LISTED = 40 };

static const tc_tint result_tints[] = {TC_TINT_GREEN, TC_TINT_YELLOW, TC_TINT_RED};

static tc_buf *foreign(tc_doc *doc, const char *text)
{
    return tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(text));
}

static void show_left_out(tc_doc *doc, size_t depth, size_t count, size_t shown)
{
    if (count > shown)
        tc_buf_printf(tc_doc_line(doc, depth), "%zu more left out", count - shown);
}

static void show_budget(tc_doc *doc, tc_budget_kind kind, const tc_budget *budget)
{
    static const char *const results[] = {"passed", "cannot be measured", "FAILED"};
    tc_buf *words = tc_doc_line(doc, 1);

    tc_buf_printf(tc_doc_span(doc, TC_TINT_FOREIGN), "--%s %.10g", tc_budget_name(kind),
                  budget->limit);
    tc_buf_putc(tc_doc_span(doc, TC_TINT_NONE), ' ');
    tc_doc_mark(doc, result_tints[budget->result], tc_str_of(results[budget->result]));
    if (budget->why)
        tc_buf_printf(words, ": %s", budget->why);
    else
        tc_buf_printf(words, kind == TC_MAX_GATE_RATE ? ": %.4g" : ": %.0f", budget->worst);
    if (!budget->why && budget->where && budget->worst > 0) {
        tc_buf_puts(words, " in ");
        foreign(doc, budget->where->label);
    }
}

static void show_summary(tc_doc *doc, const tc_comparison *comparison,
                         const tc_judgement *judgement)
{
    tc_buf *words;

    for (tc_unit unit = 0; unit < TC_COUNT(comparison->totals); unit++) {
        const tc_change_total *total = &comparison->totals[unit];

        if (!total->compared)
            continue;
        tc_put_words(words = tc_doc_line(doc, 1), "$c newly gated, $i no longer gated",
                     total->newly_gated.count, tc_unit_name(unit), total->no_longer_gated.count);
        if (comparison->snapshot_count > 1)
            tc_buf_printf(words, " (over all snapshots, each %s counted once)", tc_unit_name(unit));
    }
    words = tc_doc_line(doc, 1);
    if (comparison->has_attacks)
        tc_put_words(words, "$c newly caught, $i newly missed", comparison->newly_caught.count,
                     "attack", comparison->newly_missed.count);
    else
        tc_buf_puts(words, "no attacks were given, so what the change catches or loses is unknown");
    for (tc_budget_kind kind = 0; kind < TC_BUDGET_KINDS; kind++)
        if (judgement->budgets[kind].set)
            show_budget(doc, kind, &judgement->budgets[kind]);
    if (judgement->empty) {
        tc_doc_line(doc, 1);
        tc_doc_mark(doc, TC_TINT_YELLOW,
                    TC_STR("the corpus has nothing that both sides could scan"));
    } else if (judgement->unmeasured_rules) {
        tc_put_counted(tc_doc_line(doc, 1), judgement->unmeasured_rules, "changed rule");
        tc_doc_mark(doc, TC_TINT_YELLOW, TC_STR(" cannot be measured in any snapshot"));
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

static void show_head(tc_doc *doc, const tc_compare_report *report)
{
    tc_doc_heading(doc, 1);
    tc_buf_puts(
        tc_doc_mark(doc, result_tints[report->judgement->result], tc_str_of(headline_of(report))),
        ": ");
    tc_buf_puts(foreign(doc, report->names[TC_BEFORE]), " → ");
    tc_buf_printf(foreign(doc, report->names[TC_AFTER]), ", gating at %s",
                  tc_severity_name(report->comparison->fail_on));
    show_summary(doc, report->comparison, report->judgement);
}

static void show_rules(tc_doc *doc, const tc_comparison *comparison)
{
    size_t shown = 0;

    if (comparison->rule_count == 0)
        return;
    tc_buf_puts(tc_doc_heading(doc, 2), "Rules");
    /* Those that cannot be measured come first, so that the cap never hides them. */
    for (size_t i = 0; i < 2 * comparison->rule_count && shown < MOST_RULES_LISTED; i++) {
        const tc_rule_change *rule = &comparison->rules[i % comparison->rule_count];
        tc_buf *words;

        if ((rule->snapshots == 0) != (i < comparison->rule_count))
            continue;
        shown++;
        tc_buf_printf(tc_doc_line(doc, 1), "%s ", rule->change);
        words = foreign(doc, rule->id);
        if (rule->snapshots < comparison->snapshot_count) {
            tc_put_words(words, ": measured in $i of $c$s", rule->snapshots,
                         comparison->snapshot_count, "snapshot", rule->needs ? "; it needs " : "");
            tc_fields_put(words, rule->needs, " and ");
        }
    }
    show_left_out(doc, 1, comparison->rule_count, shown);
}

static void show_rates(tc_doc *doc, const tc_comparison *comparison)
{
    if (comparison->snapshot_count == 0)
        return;
    tc_buf_puts(tc_doc_heading(doc, 2), "Gate rates");
    tc_doc_table(doc,
                 "`snapshot|unit|side|>gated|share (95% interval)|>newly gated|>cleared|McNemar p");
    for (size_t i = 0; i < comparison->snapshot_count; i++) {
        const tc_snapshot_change *change = &comparison->snapshots[i];
        tc_buf *p_value;

        tc_show_snapshot_cell(doc, change->snapshot);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), tc_unit_name(change->snapshot->unit));
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), "before");
        tc_show_rate_cells(doc, &change->gated[TC_BEFORE]);
        /* The rest of this row and the start of the next. */
        for (int empty = 0; empty < 3 + 2; empty++)
            tc_doc_cell(doc, TC_TINT_NONE);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), "after");
        tc_show_rate_cells(doc, &change->gated[TC_AFTER]);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), change->newly_gated.count);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), change->no_longer_gated.count);
        p_value = tc_doc_cell(doc, TC_TINT_NONE);
        if (tc_snapshot_change_is_paired(change))
            tc_put_p_value(p_value, change->mcnemar_p);
    }
}

/* Begins an item with a snapshot's name and a number of its subjects. */
static tc_buf *count_subjects(tc_doc *doc, const tc_snapshot *snapshot, size_t count)
{
    tc_buf *words = tc_doc_item(doc, 0);

    tc_put_words(foreign(doc, snapshot->label), ": $c", count, tc_unit_name(snapshot->unit));
    return words;
}

static void show_caveats(tc_doc *doc, const tc_snapshot_change *change)
{
    if (change->failed)
        tc_buf_puts(count_subjects(doc, change->snapshot, change->failed),
                    " left out, whose tools are not known");
    for (size_t side = 0; side < TC_BOTH; side++) {
        tc_caveats rest = change->caveats[side];

        if (change->undecided[side])
            tc_buf_printf(count_subjects(doc, change->snapshot, change->undecided[side]),
                          " could not be scanned in full %s", tc_compare_side_name(side));
        /* The rules that were left out are named once for all snapshots. */
        rest.left_out_count = 0;
        tc_show_caveats(doc, change->snapshot, tc_compare_side_name(side), &rest);
    }
}

/* Names the gating rules that make some rate a floor, each once. */
static void show_rules_left_out(tc_doc *doc, const tc_comparison *comparison, size_t side)
{
    const tc_detector *detector = comparison->detectors[side];
    tc_fields lacking = 0;
    tc_buf *words = NULL;
    size_t count = 0;

    for (size_t i = 0; i < comparison->snapshot_count; i++)
        lacking |= ~comparison->snapshots[i].snapshot->supplied;
    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        if (rule->severity < comparison->fail_on || !(rule->needs & lacking) ||
            ++count > MOST_RULES_LISTED)
            continue;
        if (count == 1)
            tc_buf_printf(
                words = tc_doc_item(doc, 0),
                "left out %s, where a source lacks the field:", tc_compare_side_name(side));
        tc_buf_puts(words, count > 1 ? ", " : " ");
        tc_buf_puts(foreign(doc, rule->id), " (");
        tc_fields_put(words, rule->needs & lacking, ", ");
        tc_buf_putc(words, ')');
    }
    if (count > MOST_RULES_LISTED)
        tc_buf_printf(words, " and %zu more", count - MOST_RULES_LISTED);
}

static void show_attack_list(tc_doc *doc, const char *title, const tc_attack_changes *list,
                             size_t limit)
{
    if (list->count == 0)
        return;
    tc_put_words(tc_doc_line(doc, 1), "$s: $c", title, list->count, "attack");
    for (size_t i = 0; i < list->count && i < limit; i++) {
        const char *code = list->items[i].hit.finding.code;

        if (i == 0 || strcmp(code, list->items[i - 1].hit.finding.code) != 0) {
            tc_doc_line(doc, 2);
            foreign(doc, code);
        }
        tc_show_hit(doc, 3, &list->items[i].hit);
    }
    if (limit > 0)
        show_left_out(doc, 2, list->count, limit);
}

static void show_attacks(tc_doc *doc, const tc_comparison *comparison, size_t examples)
{
    const tc_recall *recall = comparison->recall;

    if (!comparison->has_attacks)
        return;
    tc_buf_puts(tc_doc_heading(doc, 2), "Attacks");
    tc_doc_table(doc, "`set|side|>caught|share (95% interval)");
    for (size_t i = 0; i < recall->group_count; i++) {
        for (size_t side = 0; !recall->groups[i].category && side < TC_BOTH; side++) {
            const tc_recall_group *group = &recall[side].groups[i];

            tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), side == TC_AFTER ? ""
                                                        : group->set     ? group->set
                                                                         : "(all)");
            tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), tc_compare_side_name(side));
            tc_show_rate_cells(doc, &group->caught);
        }
    }
    for (size_t side = 0; side < TC_BOTH; side++)
        tc_show_caveats(doc, NULL, tc_compare_side_name(side),
                        &(tc_caveats){.unconfirmed = recall[side].unconfirmed});
    show_attack_list(doc, "newly missed", &comparison->newly_missed, examples * ATTACKS_AN_EXAMPLE);
    show_attack_list(doc, "newly caught", &comparison->newly_caught, examples * ATTACKS_AN_EXAMPLE);
}

static void show_names(tc_doc *doc, const char *title, const tc_names *names, size_t limit)
{
    tc_buf *words;

    if (names->count == 0)
        return;
    tc_buf_printf(words = tc_doc_line(doc, 1), "%s (%zu)", title, names->count);
    for (size_t i = 0; i < names->count && i < limit; i++) {
        tc_buf_puts(words, i > 0 ? ", " : ": ");
        foreign(doc, names->items[i]);
    }
    if (limit > 0 && names->count > limit)
        tc_buf_printf(words, " and %zu more", names->count - limit);
}

static void show_snapshot(tc_doc *doc, const tc_snapshot_change *change, size_t examples)
{
    size_t names = examples * NAMES_AN_EXAMPLE;

    tc_show_snapshot_heading(doc, change->snapshot);
    show_names(doc, "newly gated", &change->newly_gated, names);
    show_names(doc, "no longer gated", &change->no_longer_gated, names);
    show_names(doc, "perhaps newly gated, but not scanned in full", &change->perhaps_gated, names);
    for (size_t i = 0; i < change->code_count; i++) {
        const tc_code_change *code = &change->codes[i];

        for (tc_change_kind kind = 0; kind < TC_CHANGE_KINDS; kind++) {
            const tc_phrases *findings = &code->findings[kind];
            tc_buf *words;

            if (findings->hits == 0)
                continue;
            words = tc_doc_line(doc, 1);
            tc_put_words(foreign(doc, code->code), ": $c $s", findings->hits, "finding",
                         tc_change_name(kind));
            if (kind == TC_REGRADED)
                tc_buf_printf(words, " (%zu up, %zu down)", code->raised,
                              findings->hits - code->raised);
            tc_show_phrases(doc, 2, findings, examples);
        }
    }
}

static void show_body(tc_doc *doc, const tc_compare_report *report, size_t examples)
{
    const tc_comparison *comparison = report->comparison;

    show_head(doc, report);
    show_rules(doc, comparison);
    show_rates(doc, comparison);
    for (size_t side = 0; side < TC_BOTH; side++)
        show_rules_left_out(doc, comparison, side);
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        show_caveats(doc, &comparison->snapshots[i]);
    show_attacks(doc, comparison, examples);
    for (size_t i = 0; i < comparison->snapshot_count; i++)
        if (has_changes(&comparison->snapshots[i]))
            show_snapshot(doc, &comparison->snapshots[i], examples);
    tc_doc_gap(doc);
}

void tc_show_comparison(tc_doc *doc, const tc_compare_report *report)
{
    enum { FOOT_BYTES = 8000 };
    const size_t most =
        doc->format->comment_bytes ? doc->format->comment_bytes - FOOT_BYTES : SIZE_MAX;
    size_t examples = report->comparison->examples;
    bool shortened;

    show_body(doc, report, examples);
    for (shortened = doc->out->len > most; doc->out->len > most && examples > 0;) {
        tc_doc_cut(doc, 0);
        show_body(doc, report, examples /= 2);
    }
    if (shortened) {
        tc_doc_cut(doc, most);
        tc_buf_puts(tc_doc_say(doc, TC_TINT_NONE),
                    "This was shortened to fit in a comment. --format json has it all.");
    }
    for (size_t side = 0; side < TC_BOTH; side++) {
        tc_buf_printf(tc_doc_line(doc, 0), "%-6s ", tc_compare_side_name(side));
        tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(report->comparison->detectors[side]->digest));
    }
    tc_show_stamp(doc, &report->stamp);
}
