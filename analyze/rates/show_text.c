/* `rates` for people. */
#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/rates/show.h"
#include "scanner/definition/fields.h"

static void add_count(tc_buf *line, size_t count, const char *noun, const char *after)
{
    if (count > 0)
        tc_put_words(line, "; $c$s", count, noun, after);
}

static void show_holdings(tc_doc *doc, const tc_rates *rates)
{
    const char *unit = tc_unit_name(rates->snapshot->unit);
    tc_buf *line = tc_doc_fact(doc, "holds");

    tc_put_words(line, "$c, $c", rates->subjects, unit, rates->definitions, "definition");
    add_count(line, rates->outcomes[TC_OUTCOME_OK] - rates->distinct_lists, "clone", "");
    add_count(line, rates->snapshot->repeats, "repeat", " dropped on entry");
    add_count(line, rates->gates.set_aside, unit, " set aside as attacks or tests");
    line = tc_doc_fact(doc, "outcomes");
    for (tc_outcome outcome = 0; (int)outcome < TC_OUTCOME_COUNT; outcome++) {
        if (outcome == TC_OUTCOME_OK || rates->outcomes[outcome] > 0)
            tc_put_words(line, "$s$s $n", line->len ? ", " : "", tc_outcome_name(outcome),
                         rates->outcomes[outcome]);
    }
}

static void show_origin(tc_doc *doc, const tc_snapshot *snapshot)
{
    tc_buf *line = tc_doc_fact(doc, "supplies");

    tc_fields_put(line, snapshot->supplied, ", ");
    tc_buf_puts(line, !snapshot->supplied ? "nothing" : snapshot->live ? " (live)" : "");
    if (snapshot->selected_on) {
        tc_buf_puts(line, "; selected on ");
        tc_fields_put(line, snapshot->selected_on, ", ");
    }
    if (json_object_size(snapshot->coverage))
        line = tc_doc_fact(doc, "coverage");
    tc_json_each_member(key, value, snapshot->coverage) {
        tc_buf_printf(line, "%s%s ", line->len ? ", " : "", key.ptr);
        tc_json_write(line, value, 0);
    }
}

static void show_publishers(tc_doc *doc, const tc_publishers *publishers)
{
    tc_buf *line;

    if (!tc_rate_is_refused(&publishers->gated))
        tc_put_rate(tc_doc_fact(doc, "by publisher"), &publishers->gated);
    line = tc_doc_fact(doc, "largest");
    tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(publishers->largest));
    tc_put_words(line, " publishes $c, $p of those read", publishers->share.count,
                 publishers->share.unit, tc_rate_value(&publishers->share));
}

static void show_gate(tc_doc *doc, const tc_rates *rates)
{
    tc_buf caveats = {0}, *line = tc_doc_fact(doc, "gated");
    tc_str caveat;

    tc_put_rate(line, &rates->gated);
    add_count(line, rates->undecided, rates->unit, " not scanned in full and not counted");
    if (!tc_rate_is_refused(&rates->gated_distinct))
        tc_put_rate(tc_doc_fact(doc, "less clones"), &rates->gated_distinct);
    if (rates->publishers.largest)
        show_publishers(doc, &rates->publishers);
    tc_put_caveats(&caveats, &rates->gates.caveats);
    for (tc_str rest = tc_buf_str(&caveats); tc_str_split(&rest, '\n', &caveat);)
        tc_buf_put(tc_doc_fact(doc, "caveat"), caveat);
    tc_buf_free_into(&caveats, doc->out);
}

static void put_range(tc_buf *line, const tc_rate_range *range)
{
    const tc_rate *least = &range->at_least, *most = &range->at_most;

    if (least->count == most->count) {
        tc_put_rate(line, least);
        return;
    }
    tc_put_words(line, "$i to $i of $c (95% interval $p to $p)", least->count, most->count,
                 most->of, most->unit, least->interval.low, most->interval.high);
}

/* An estimate adds nothing once everything that was gated has been read. */
static bool is_estimated(const tc_estimate *estimate, const tc_rate *gated)
{
    return !tc_rate_is_refused(&estimate->precision) && estimate->precision.of < gated->count;
}

static void show_labels(tc_doc *doc, const tc_rates *rates)
{
    const tc_estimate *estimate = &rates->by.estimate;
    tc_buf *line = tc_doc_fact(doc, "false alarms");

    put_range(line, &rates->false_alarms);
    add_count(line, rates->by.gating_findings - rates->by.labelled_findings, "gating finding",
              " unread or unsure");
    if (rates->by.labelled_findings)
        put_range(tc_doc_fact(doc, "precision"), &rates->precision);
    if (!is_estimated(estimate, &rates->gated))
        return;
    tc_buf_puts(line = tc_doc_fact(doc, "estimated"), "precision, in a random sample: ");
    tc_put_rate(line, &estimate->precision);
    tc_buf_puts(line = tc_doc_fact(doc, "estimated"), "false alarms: about ");
    tc_put_rate(line, &estimate->false_alarms);
}

/* The rules that gate; of a code that was asked for, also those that only find. */
static bool rule_is_shown(const tc_code_rate *rule, tc_code_choice codes)
{
    return tc_code_is_chosen(codes, rule->code) &&
           (codes.count ? rule->findings : rule->gated.count);
}

static void show_rules(tc_doc *doc, const tc_breakdown *by, tc_code_choice codes)
{
    const tc_code_rate *end = by->rules + by->rule_count;
    size_t shown = 0, read = 0;

    for (const tc_code_rate *rule = by->rules; rule < end; rule++) {
        if (!rule_is_shown(rule, codes))
            continue;
        if (shown++ == 0)
            tc_doc_table(doc, "`rule|`code|>gates|share (95% interval)");
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->rule);
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->code);
        tc_show_rate_cells(doc, &rule->gated);
    }
    for (const tc_code_rate *rule = by->rules; rule < end; rule++) {
        if (!rule_is_shown(rule, codes) || tc_rate_is_refused(&rule->estimate.precision))
            continue;
        if (read++ == 0)
            tc_doc_table(doc, "`rule|>true|estimated precision|estimated false alarms");
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), rule->rule);
        tc_show_rate_cells(doc, &rule->estimate.precision);
        tc_put_share(tc_doc_cell(doc, TC_TINT_NONE), &rule->estimate.false_alarms);
    }
}

static void show_code(tc_doc *doc, const tc_code_rate *code)
{
    tc_buf *cell;

    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), code->code);
    cell = tc_doc_cell(doc, TC_TINT_NONE);
    if (code->gated.count)
        tc_put_count(cell, code->gated.count);
    cell = tc_doc_cell(doc, tc_severity_tint(code->worst));
    if (code->least < code->worst)
        tc_buf_printf(cell, "%s to ", tc_severity_name(code->least));
    tc_buf_puts(cell, code->findings ? tc_severity_name(code->worst) : "");
    cell = tc_doc_cell(doc, TC_TINT_NONE);
    if (code->findings)
        tc_put_count(cell, code->findings);
    tc_show_rate_cells(doc, &code->subjects);
}

/* A code that ran and found nothing has a row only if it was asked for. */
static bool is_folded(const tc_code_rate *code, tc_code_choice codes)
{
    return codes.count == 0 && code->findings == 0 && !tc_rate_is_refused(&code->subjects);
}

static void show_codes(tc_doc *doc, const tc_breakdown *by, tc_code_choice codes)
{
    const tc_code_rate *end = by->codes + by->code_count;
    size_t shown = 0, folded = 0;

    for (const tc_code_rate *code = by->codes; code < end; code++) {
        if (!tc_code_is_chosen(codes, code->code) || is_folded(code, codes))
            continue;
        if (shown++ == 0)
            tc_doc_table(doc, "`code|>gates|severity|>findings|>found on|share (95% interval)");
        show_code(doc, code);
    }
    for (const tc_code_rate *code = by->codes; code < end; code++) {
        if (!is_folded(code, codes))
            continue;
        if (folded++ == 0)
            tc_doc_fact(doc, "no finding");
        else
            tc_buf_puts(tc_doc_span(doc, TC_TINT_NONE), ", ");
        tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(code->code));
    }
}

static void show_samples(tc_doc *doc, const tc_code_rate *code)
{
    tc_doc_gap(doc);
    tc_doc_line(doc, 1);
    tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(code->code));
    if (code->message && *code->message)
        tc_buf_printf(tc_doc_span(doc, TC_TINT_NONE), ": %s", code->message);
    for (size_t i = 0; i < code->sample_count; i++)
        tc_show_hit(doc, 2, &code->samples[i]);
}

void tc_show_rates(tc_doc *doc, const tc_rates *rates, tc_code_choice codes)
{
    const tc_code_rate *end = rates->by.codes + rates->by.code_count;

    tc_show_snapshot_heading(doc, rates->snapshot);
    show_holdings(doc, rates);
    if (rates->subjects == 0) {
        tc_put_rate(tc_doc_fact(doc, "gated"), &rates->gated);
        return;
    }
    show_origin(doc, rates->snapshot);
    show_gate(doc, rates);
    if (rates->by.gating_findings)
        show_labels(doc, rates);
    tc_put_rate(tc_doc_fact(doc, "annotated"), &rates->annotated);
    show_rules(doc, &rates->by, codes);
    show_codes(doc, &rates->by, codes);
    for (const tc_code_rate *code = rates->by.codes; code < end; code++)
        if (code->sample_count && tc_code_is_chosen(codes, code->code))
            show_samples(doc, code);
}
