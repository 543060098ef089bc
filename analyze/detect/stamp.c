#include "analyze/detect/stamp.h"

#include <inttypes.h>

#include "base/json/json.h"
#include "base/version.h"
#include "output/markdown.h"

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

TC_PRINTF(4, 5)
static void put_line(tc_buf *out, tc_style style, tc_tint tint, const char *format, ...)
{
    tc_buf line = {0};
    va_list args;

    va_start(args, format);
    tc_buf_vprintf(&line, format, args);
    va_end(args);
    tc_put_tinted(out, style, tint, tc_buf_str(&line));
    tc_buf_putc(out, '\n');
    out->failed |= line.failed;
    tc_buf_free(&line);
}

void tc_put_stamp(tc_buf *out, tc_style style, const tc_stamp *stamp)
{
    if (stamp->split == TC_SPLIT_ALL)
        put_line(out, style, TC_TINT_DIM, "corpus %s", stamp->corpus_digest);
    else
        put_line(out, style, TC_TINT_DIM, "corpus %s (%s split only)", stamp->corpus_digest,
                 tc_split_name(stamp->split));
    if (stamp->detector)
        put_line(out, style, TC_TINT_DIM, "pack   %s (%s, gating at %s)", stamp->detector->digest,
                 stamp->detector->name, tc_severity_name(stamp->fail_on));
    put_line(out, style, TC_TINT_DIM, "toolcensus " TC_VERSION);
}

void tc_put_stamp_markdown(tc_buf *out, const tc_stamp *stamp)
{
    tc_buf_printf(out, "toolcensus " TC_VERSION ", corpus `%s`", stamp->corpus_digest);
    if (stamp->split != TC_SPLIT_ALL)
        tc_buf_printf(out, " (%s split only)", tc_split_name(stamp->split));
    if (stamp->detector) {
        tc_buf_printf(out, ", pack `%s` (", stamp->detector->digest);
        tc_put_markdown_code(out, tc_str_of(stamp->detector->name));
        tc_buf_printf(out, ", gating at %s)", tc_severity_name(stamp->fail_on));
    }
    tc_buf_putc(out, '\n');
}

json_t *tc_snapshot_json(const tc_snapshot *snapshot)
{
    return json_pack("{s:I, s:o, s:o, s:s, s:o, s:b, s:o, s:b, s:o}", "id",
                     (json_int_t)snapshot->id, "source", tc_json_text(snapshot->source), "series",
                     tc_json_text(snapshot->series), "unit", tc_unit_name(snapshot->unit),
                     "taken_at", tc_json_text(snapshot->taken_at), "complete", snapshot->complete,
                     "shortfall", tc_json_text(snapshot->shortfall), "invented", snapshot->invented,
                     "digest", tc_json_text(snapshot->digest));
}

void tc_put_snapshot_heading(tc_buf *out, tc_style style, const tc_snapshot *snapshot)
{
    tc_put_tinted(out, style, TC_TINT_BOLD, tc_str_of(snapshot->source));
    put_line(out, style, TC_TINT_NONE, "  (snapshot %" PRId64 ", %.10s%s)", snapshot->id,
             snapshot->taken_at ? snapshot->taken_at : "undated",
             snapshot->invented ? ", invented data" : "");
    if (!snapshot->complete)
        put_line(out, style, TC_TINT_YELLOW, "  INCOMPLETE: %s",
                 snapshot->shortfall ? snapshot->shortfall : "it was not finished");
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
