/* `rates` for programs: one nested object a snapshot, or one flat row a figure. */
#include "analyze/detect/show_caveats.h"
#include "analyze/detect/show_hit.h"
#include "analyze/detect/stamp.h"
#include "analyze/rates/show.h"
#include "scanner/definition/fields.h"

static json_t *range_json(const tc_rate_range *range)
{
    if (tc_rate_is_refused(&range->at_least))
        return tc_rate_json(&range->at_least);
    return json_pack("{s:o, s:o}", "at_least", tc_rate_json(&range->at_least), "at_most",
                     tc_rate_json(&range->at_most));
}

static json_t *with_holdings(json_t *object, const tc_rates *rates)
{
    const tc_snapshot *snapshot = rates->snapshot;
    json_t *outcomes = json_object();

    for (tc_outcome outcome = 0; (int)outcome < TC_OUTCOME_COUNT; outcome++)
        outcomes = tc_json_with(outcomes, tc_outcome_name(outcome),
                                tc_json_count(rates->outcomes[outcome]));
    object = tc_json_with(object, "subjects", tc_json_count(rates->subjects));
    object = tc_json_with(object, "definitions", tc_json_count(rates->definitions));
    object = tc_json_with(object, "outcomes", outcomes);
    object = tc_json_with(object, "repeats", tc_json_count(snapshot->repeats));
    object = tc_json_with(object, "clones",
                          tc_json_count(rates->outcomes[TC_OUTCOME_OK] - rates->distinct_lists));
    object = tc_json_with(object, "set_aside", tc_json_count(rates->gates.set_aside));
    object = tc_json_with(object, "live", json_boolean(snapshot->live));
    object = tc_json_with(object, "supplied", tc_fields_to_json(snapshot->supplied));
    object = tc_json_with(object, "selected_on", tc_fields_to_json(snapshot->selected_on));
    return tc_json_with(object, "coverage",
                        snapshot->coverage ? json_incref(snapshot->coverage) : json_null());
}

static json_t *estimate_json(const tc_estimate *estimate)
{
    if (tc_rate_is_refused(&estimate->precision))
        return tc_rate_json(&estimate->precision);
    return json_pack("{s:o, s:o}", "precision", tc_rate_json(&estimate->precision), "false_alarms",
                     tc_rate_json(&estimate->false_alarms));
}

static json_t *publishers_json(const tc_publishers *publishers)
{
    if (!publishers->largest)
        return tc_rate_json(&publishers->gated);
    return json_pack("{s:o, s:o, s:o, s:o}", "count", tc_json_count(publishers->count), "largest",
                     tc_json_text(publishers->largest), "largest_share",
                     tc_rate_json(&publishers->share), "gated", tc_rate_json(&publishers->gated));
}

static json_t *detail_json(const tc_code_rate *part)
{
    return json_pack("{s:s, s:o, s:o, s:o}", "severity", tc_severity_name(part->severity),
                     "findings", tc_json_count(part->findings), "gated", tc_rate_json(&part->gated),
                     "estimated", estimate_json(&part->estimate));
}

static json_t *rules_json(const tc_breakdown *by, tc_code_choice codes)
{
    json_t *rules = json_array();

    for (size_t i = 0; i < by->rule_count; i++) {
        const tc_code_rate *rule = &by->rules[i];
        json_t *item;

        if (!tc_code_is_chosen(codes, rule->code) || tc_rate_is_refused(&rule->subjects))
            continue;
        item = json_pack("{s:o, s:o, s:o}", "rule", tc_json_text(rule->rule), "code",
                         tc_json_text(rule->code), "subjects", tc_rate_json(&rule->subjects));
        rules = tc_json_push(rules, tc_json_with_all(item, detail_json(rule)));
    }
    return rules;
}

static json_t *with_counts(json_t *object, const tc_code_rate *code)
{
    if (tc_rate_is_refused(&code->subjects))
        return object;
    object = tc_json_with(object, "findings", tc_json_count(code->findings));
    object = tc_json_with(object, "gates", tc_json_count(code->gated.count));
    return code->rule ? object : tc_json_with(object, "tools", tc_json_count(code->tools));
}

static json_t *with_codes(json_t *object, const tc_rates *rates, tc_code_choice codes)
{
    json_t *by_code = json_object(), *hits = json_object();

    for (size_t j = 0; j < rates->by.code_count; j++) {
        const tc_code_rate *code = &rates->by.codes[j];
        json_t *detail, *samples;

        if (!tc_code_is_chosen(codes, code->code))
            continue;
        by_code = tc_json_with(by_code, code->code, tc_rate_json(&code->subjects));
        if (tc_rate_is_refused(&code->subjects))
            continue;
        samples = json_array();
        for (size_t i = 0; i < code->sample_count; i++)
            samples = tc_json_push(samples, tc_hit_json(&code->samples[i]));
        detail = tc_json_with(detail_json(code), "tools", tc_json_count(code->tools));
        hits = tc_json_with(hits, code->code, tc_json_with(detail, "samples", samples));
    }
    return tc_json_with(tc_json_with(object, "codes", by_code), "hits", hits);
}

json_t *tc_rates_json(const tc_rates *rates, tc_code_choice codes)
{
    json_t *object = with_holdings(tc_snapshot_json(rates->snapshot), rates);

    object = tc_json_with(object, "gated", tc_rate_json(&rates->gated));
    object = tc_json_with(object, "gated_distinct", tc_rate_json(&rates->gated_distinct));
    object = tc_json_with(object, "publishers", publishers_json(&rates->publishers));
    object = tc_json_with(object, "undecided", tc_json_count(rates->undecided));
    object = tc_json_with_caveats(object, &rates->gates.caveats);
    object = tc_json_with(object, "gating_findings", tc_json_count(rates->by.gating_findings));
    object = tc_json_with(object, "labelled_findings", tc_json_count(rates->by.labelled_findings));
    object = tc_json_with(object, "false_alarms", range_json(&rates->false_alarms));
    object = tc_json_with(object, "precision", range_json(&rates->precision));
    object = tc_json_with(object, "estimated", estimate_json(&rates->by.estimate));
    object = tc_json_with(object, "annotated", tc_rate_json(&rates->annotated));
    return tc_json_with(with_codes(object, rates, codes), "rules", rules_json(&rates->by, codes));
}

/* Takes over `values`, the members that follow the figure's name. */
static void add_row(tc_doc *doc, const tc_rates *rates, const char *figure, json_t *values)
{
    const tc_snapshot *snapshot = rates->snapshot;
    json_t *row = json_pack("{s:I, s:o, s:b, s:o}", "snapshot", (json_int_t)snapshot->id, "source",
                            tc_json_text(snapshot->source), "complete", snapshot->complete,
                            "figure", tc_json_text(figure));

    tc_doc_row(doc, tc_json_with_all(row, values));
}

static void add_count_row(tc_doc *doc, const tc_rates *rates, const char *figure, size_t count)
{
    add_row(doc, rates, figure, json_pack("{s:o}", "count", tc_json_count(count)));
}

static json_t *gate_json(const tc_rates *rates)
{
    json_t *values = tc_rate_json(&rates->gated);
    tc_buf caveats = {0}, note = {0};
    tc_str line;

    tc_put_caveats(&caveats, &rates->gates.caveats);
    for (tc_str rest = tc_buf_str(&caveats); tc_str_split(&rest, '\n', &line);)
        tc_buf_printf(&note, "%s%.*s", note.len ? "; " : "", TC_STR_ARG(line));
    if (caveats.len || caveats.failed)
        values = tc_json_with(values, "note",
                              caveats.failed || note.failed ? NULL : tc_json_text(note.data));
    tc_buf_free(&caveats);
    tc_buf_free(&note);
    return values;
}

static void add_rule_rows(tc_doc *doc, const tc_rates *rates, tc_code_choice codes)
{
    const tc_breakdown *by = &rates->by;
    tc_buf figure = {0};

    for (size_t i = 0; i < by->rule_count; i++) {
        const tc_code_rate *rule = &by->rules[i];

        if (rule->findings == 0 || !tc_code_is_chosen(codes, rule->code))
            continue;
        tc_buf_clear(&figure);
        tc_buf_printf(&figure, "rule:%s", rule->rule);
        add_row(doc, rates, tc_buf_text(&figure), with_counts(tc_rate_json(&rule->subjects), rule));
    }
    tc_buf_free_into(&figure, doc->out);
}

void tc_rates_rows(tc_doc *doc, const tc_rates *rates, tc_code_choice codes)
{
    add_count_row(doc, rates, "subjects", rates->subjects);
    add_count_row(doc, rates, "definitions", rates->definitions);
    for (tc_outcome outcome = 0; (int)outcome < TC_OUTCOME_COUNT; outcome++)
        add_count_row(doc, rates, tc_outcome_name(outcome), rates->outcomes[outcome]);
    add_count_row(doc, rates, "repeats", rates->snapshot->repeats);
    add_count_row(doc, rates, "clones", rates->outcomes[TC_OUTCOME_OK] - rates->distinct_lists);
    add_count_row(doc, rates, "set_aside", rates->gates.set_aside);
    add_count_row(doc, rates, "undecided", rates->undecided);
    add_row(doc, rates, "gated", gate_json(rates));
    add_row(doc, rates, "gated_distinct", tc_rate_json(&rates->gated_distinct));
    add_row(doc, rates, "false_alarms_at_least", tc_rate_json(&rates->false_alarms.at_least));
    add_row(doc, rates, "false_alarms_at_most", tc_rate_json(&rates->false_alarms.at_most));
    add_row(doc, rates, "precision_at_least", tc_rate_json(&rates->precision.at_least));
    add_row(doc, rates, "precision_at_most", tc_rate_json(&rates->precision.at_most));
    add_row(doc, rates, "false_alarms_estimated", tc_rate_json(&rates->by.estimate.false_alarms));
    add_row(doc, rates, "precision_estimated", tc_rate_json(&rates->by.estimate.precision));
    add_row(doc, rates, "gated_publishers", tc_rate_json(&rates->publishers.gated));
    add_row(doc, rates, "largest_publisher",
            tc_json_with(tc_rate_json(&rates->publishers.share), "note",
                         tc_json_text(rates->publishers.largest)));
    add_row(doc, rates, "annotated", tc_rate_json(&rates->annotated));
    for (size_t i = 0; i < rates->by.code_count; i++) {
        const tc_code_rate *code = &rates->by.codes[i];

        if (tc_code_is_chosen(codes, code->code))
            add_row(doc, rates, code->code, with_counts(tc_rate_json(&code->subjects), code));
    }
    add_rule_rows(doc, rates, codes);
}
