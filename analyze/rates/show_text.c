/* `rates` for people. */
#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/rates/show.h"
#include "scanner/definition/fields.h"

static void add_count(tc_buf *line, size_t count, const char *noun, const char *after)
{
    if (count == 0)
        return;
    tc_buf_puts(line, "; ");
    tc_put_counted(line, count, noun);
    tc_buf_puts(line, after);
}

static void show_holdings(tc_doc *doc, const tc_rates *rates)
{
    const char *unit = tc_unit_name(rates->snapshot->unit);
    tc_buf *line = tc_doc_fact(doc, "holds");

    tc_put_counted(line, rates->subjects, unit);
    tc_buf_puts(line, ", ");
    tc_put_counted(line, rates->definitions, "definition");
    add_count(line, rates->outcomes[TC_OUTCOME_OK] - rates->distinct_lists, "clone", "");
    add_count(line, rates->snapshot->repeats, "repeat", " dropped on entry");
    add_count(line, rates->gates.set_aside, unit, " set aside as attacks or tests");
    line = tc_doc_fact(doc, "outcomes");
    for (tc_outcome outcome = 0; (int)outcome < TC_OUTCOME_COUNT; outcome++) {
        if (outcome != TC_OUTCOME_OK && rates->outcomes[outcome] == 0)
            continue;
        tc_buf_printf(line, "%s%s ", line->len ? ", " : "", tc_outcome_name(outcome));
        tc_put_count(line, rates->outcomes[outcome]);
    }
}

static void show_origin(tc_doc *doc, const tc_snapshot *snapshot)
{
    tc_buf *line = tc_doc_fact(doc, "supplies");
    const char *key;
    json_t *value;

    tc_fields_put(line, snapshot->supplied, ", ");
    tc_buf_puts(line, !snapshot->supplied ? "nothing" : snapshot->live ? " (live)" : "");
    if (snapshot->selected_on) {
        tc_buf_puts(line, "; selected on ");
        tc_fields_put(line, snapshot->selected_on, ", ");
    }
    if (json_object_size(snapshot->coverage))
        line = tc_doc_fact(doc, "coverage");
    json_object_foreach(snapshot->coverage, key, value) {
        tc_buf_printf(line, "%s%s ", line->len ? ", " : "", key);
        tc_json_write(line, value, 0);
    }
}

static void show_gate(tc_doc *doc, const tc_rates *rates)
{
    tc_buf caveats = {0}, *line = tc_doc_fact(doc, "gated");
    tc_str caveat;

    tc_put_rate(line, &rates->gated);
    add_count(line, rates->undecided, rates->unit, " not scanned in full and not counted");
    if (!tc_rate_is_refused(&rates->gated_distinct))
        tc_put_rate(tc_doc_fact(doc, "less clones"), &rates->gated_distinct);
    tc_put_caveats(&caveats, &rates->gates.caveats);
    for (tc_str rest = tc_buf_str(&caveats); tc_str_split(&rest, '\n', &caveat);)
        tc_buf_put(tc_doc_fact(doc, "caveat"), caveat);
    doc->out->failed |= caveats.failed;
    tc_buf_free(&caveats);
}

static void put_range(tc_buf *line, const tc_rate_range *range)
{
    const tc_rate *least = &range->at_least, *most = &range->at_most;

    if (least->count == most->count) {
        tc_put_rate(line, least);
        return;
    }
    tc_buf_printf(line, "%zu to %zu of ", least->count, most->count);
    tc_put_counted(line, most->of, most->unit);
    tc_buf_puts(line, " (95% interval ");
    tc_put_percent(line, least->interval.low);
    tc_buf_puts(line, " to ");
    tc_put_percent(line, most->interval.high);
    tc_buf_putc(line, ')');
}

static void show_labels(tc_doc *doc, const tc_rates *rates)
{
    tc_buf *line = tc_doc_fact(doc, "false alarms");

    put_range(line, &rates->false_alarms);
    add_count(line, rates->gating_findings - rates->labelled_findings, "gating finding",
              " unread or unsure");
    if (rates->labelled_findings)
        put_range(tc_doc_fact(doc, "precision"), &rates->precision);
}

static void show_code(tc_doc *doc, const tc_code_rate *code)
{
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), code->code);
    tc_buf_puts(tc_doc_cell(doc, tc_severity_tint(code->severity)),
                tc_severity_name(code->severity));
    if (tc_rate_is_refused(&code->subjects)) {
        tc_doc_cell(doc, TC_TINT_NONE);
        tc_doc_cell(doc, TC_TINT_NONE);
    } else {
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), code->findings);
        tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), code->tools);
    }
    tc_show_rate_cells(doc, &code->subjects);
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
    const tc_code_rate *end = rates->codes + rates->code_count;

    tc_show_snapshot_heading(doc, rates->snapshot);
    show_holdings(doc, rates);
    show_origin(doc, rates->snapshot);
    show_gate(doc, rates);
    if (rates->gating_findings)
        show_labels(doc, rates);
    tc_put_rate(tc_doc_fact(doc, "annotated"), &rates->annotated);
    tc_doc_table(doc, "`code|severity|>findings|>tools|>subjects|share (95% interval)");
    for (const tc_code_rate *code = rates->codes; code < end; code++)
        if (tc_code_is_chosen(codes, code->code))
            show_code(doc, code);
    for (const tc_code_rate *code = rates->codes; code < end; code++)
        if (code->sample_count && tc_code_is_chosen(codes, code->code))
            show_samples(doc, code);
}
