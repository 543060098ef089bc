#include "analyze/snapshots/show.h"

#include <inttypes.h>

#include "analyze/detect/stamp.h"
#include "scanner/definition/fields.h"

static void add_row(tc_doc *doc, const tc_holding *holding)
{
    const tc_snapshot *snapshot = holding->snapshot;
    tc_fields supplied = snapshot->supplied & ~(tc_fields)TC_FIELD_NAME;
    tc_tint tint = snapshot->complete ? TC_TINT_NONE : TC_TINT_YELLOW;

    tc_buf_printf(tc_doc_cell(doc, tint), "%" PRId64, snapshot->id);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_BOLD), snapshot->source);
    tc_buf_printf(tc_doc_cell(doc, TC_TINT_NONE), "%.10s", snapshot->taken_at);
    tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE), tc_unit_name(snapshot->unit));
    tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), snapshot->subjects);
    tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), holding->outcomes[TC_OUTCOME_OK]);
    tc_put_count(tc_doc_cell(doc, TC_TINT_NONE), snapshot->definitions);
    tc_buf_printf(tc_doc_cell(doc, TC_TINT_DIM), "%.12s", snapshot->digest);
    if ((snapshot->supplied & TC_FIELDS_ALL) == TC_FIELDS_ALL)
        tc_buf_puts(tc_doc_cell(doc, TC_TINT_NONE),
                    snapshot->live ? "everything (live)" : "everything");
    else
        tc_fields_put(tc_doc_cell(doc, TC_TINT_NONE), supplied ? supplied : snapshot->supplied,
                      " ");
}

static tc_buf *next_remark(tc_buf *remarks)
{
    tc_buf_puts(remarks, remarks->len > 0 ? "; " : "");
    return remarks;
}

static void put_remarks(tc_buf *remarks, const tc_snapshot *snapshot)
{
    if (!snapshot->complete)
        tc_buf_printf(next_remark(remarks), "INCOMPLETE: %s", snapshot->shortfall);
    if (snapshot->invented)
        tc_buf_puts(next_remark(remarks), "invented data");
    if (strcmp(snapshot->series, snapshot->source) != 0)
        tc_buf_printf(next_remark(remarks), "in the series %s", snapshot->series);
    if (snapshot->selected_on) {
        tc_buf_puts(next_remark(remarks), "selected on ");
        tc_fields_put(remarks, snapshot->selected_on, ", ");
    }
    if (snapshot->repeats > 0)
        tc_put_words(next_remark(remarks), "$c dropped", snapshot->repeats, "repeat");
}

void tc_show_holdings(tc_doc *doc, const tc_holding *holdings, size_t count)
{
    tc_buf remarks = {0};

    tc_doc_list(doc, "snapshots", TC_HOLDING_COLUMNS);
    if (count > 0)
        tc_doc_table(doc, ">id|`source|taken|unit|>subjects|>ok|>definitions|digest|supplies");
    for (size_t i = 0; i < count; i++) {
        add_row(doc, &holdings[i]);
        tc_doc_row(doc, tc_holding_json(&holdings[i]));
    }
    for (size_t i = 0; i < count; i++) {
        const tc_snapshot *snapshot = holdings[i].snapshot;

        tc_buf_clear(&remarks);
        put_remarks(&remarks, snapshot);
        if (remarks.len == 0)
            continue;
        tc_buf_printf(tc_doc_line(doc, 0), "snapshot %" PRId64 ": ", snapshot->id);
        tc_doc_mark(doc, snapshot->complete ? TC_TINT_FOREIGN : TC_TINT_YELLOW,
                    tc_buf_str(&remarks));
    }
    tc_buf_free_into(&remarks, doc->out);
}

json_t *tc_holding_json(const tc_holding *holding)
{
    const tc_snapshot *snapshot = holding->snapshot;
    json_t *object = tc_snapshot_json(snapshot);
    json_t *outcomes = json_object();

    for (int i = 0; i < TC_OUTCOME_COUNT; i++)
        outcomes = tc_json_with(outcomes, tc_outcome_name((tc_outcome)i),
                                tc_json_count(holding->outcomes[i]));
    object = tc_json_with(object, "finished", json_boolean(snapshot->finished));
    object = tc_json_with(object, "subjects", tc_json_count(snapshot->subjects));
    object = tc_json_with(object, "ok", tc_json_count(holding->outcomes[TC_OUTCOME_OK]));
    object = tc_json_with(object, "outcomes", outcomes);
    object = tc_json_with(object, "definitions", tc_json_count(snapshot->definitions));
    object = tc_json_with(object, "repeats", tc_json_count(snapshot->repeats));
    object = tc_json_with(object, "live", json_boolean(snapshot->live));
    object = tc_json_with(object, "supplied", tc_fields_to_json(snapshot->supplied));
    object = tc_json_with(object, "selected_on", tc_fields_to_json(snapshot->selected_on));
    object = tc_json_with(object, "parameters", json_incref(snapshot->parameters));
    object = tc_json_with(object, "coverage",
                          snapshot->coverage ? json_incref(snapshot->coverage) : json_null());
    return tc_json_with(object, "made_by", tc_json_text(snapshot->version));
}
