#include "analyze/detect/stamp.h"

#include <inttypes.h>

#include "base/json/json.h"
#include "base/version.h"

json_t *tc_stamp_json(const tc_stamp *stamp)
{
    json_t *object = json_pack("{s:s, s:s, s:s}", "version", TC_VERSION, "corpus_digest",
                               stamp->corpus_digest, "split", tc_split_name(stamp->split));

    if (!stamp->detector)
        return object;
    object = tc_json_with(object, "pack", tc_json_text(stamp->detector->name));
    object = tc_json_with(object, "pack_digest", tc_json_text(stamp->detector->digest));
    return tc_json_with(object, "fail_on", tc_json_text(tc_severity_name(stamp->fail_on)));
}

json_t *tc_snapshot_json(const tc_snapshot *snapshot)
{
    json_t *object = json_pack(
        "{s:I, s:o, s:o, s:s, s:o, s:b, s:o, s:b, s:o}", "id", (json_int_t)snapshot->id, "source",
        tc_json_text(snapshot->source), "series", tc_json_text(snapshot->series), "unit",
        tc_unit_name(snapshot->unit), "taken_at", tc_json_text(snapshot->taken_at), "complete",
        snapshot->complete, "shortfall", tc_json_text(snapshot->shortfall), "invented",
        snapshot->invented, "digest", tc_json_text(snapshot->digest));

    return snapshot->passed_over
               ? tc_json_with(object, "passed_over", json_integer(snapshot->passed_over))
               : object;
}

void tc_show_stamp(tc_doc *doc, const tc_stamp *stamp)
{
    tc_doc_gap(doc);
    tc_buf_puts(tc_doc_line(doc, 0), "corpus ");
    tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(stamp->corpus_digest));
    if (stamp->split != TC_SPLIT_ALL)
        tc_buf_printf(tc_doc_span(doc, TC_TINT_DIM), " (%s split only)",
                      tc_split_name(stamp->split));
    if (stamp->detector) {
        tc_buf_puts(tc_doc_line(doc, 0), "pack   ");
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(stamp->detector->digest)), " (");
        tc_buf_printf(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(stamp->detector->name)),
                      ", gating at %s)", tc_severity_name(stamp->fail_on));
    }
    tc_buf_puts(tc_doc_line(doc, 0), "toolcensus " TC_VERSION);
}

void tc_show_snapshot_heading(tc_doc *doc, const tc_snapshot *snapshot)
{
    tc_doc_heading(doc, 2);
    tc_buf_printf(tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(snapshot->source)),
                  "  (snapshot %" PRId64 ", %.10s%s)", snapshot->id,
                  snapshot->taken_at ? snapshot->taken_at : "undated",
                  snapshot->invented ? ", invented data" : "");
    if (!snapshot->complete) {
        tc_doc_line(doc, 1);
        tc_buf_printf(tc_doc_span(doc, TC_TINT_YELLOW), "INCOMPLETE: %s",
                      snapshot->shortfall ? snapshot->shortfall : "it was not finished");
    }
}

void tc_show_snapshot_cell(tc_doc *doc, const tc_snapshot *snapshot)
{
    tc_buf_printf(tc_doc_cell(doc, snapshot->complete ? TC_TINT_NONE : TC_TINT_YELLOW), "%s%s%s",
                  snapshot->label, snapshot->invented ? " (invented)" : "",
                  snapshot->complete ? "" : " (incomplete)");
}
