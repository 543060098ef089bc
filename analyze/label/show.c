#include "analyze/label/show.h"

#include "base/text.h"

/* Line breaks are kept, behind a bar, so that no text can pass for ours. */
static void show_lines(tc_doc *doc, tc_tint tint, tc_str text)
{
    const char *end;

    while (text.len && (end = memchr(text.ptr, '\n', text.len))) {
        tc_doc_mark(doc, tint, tc_str_slice(text, 0, (size_t)(end - text.ptr)));
        tc_buf_puts(tc_doc_line(doc, 1), "| ");
        text = tc_str_slice(text, (size_t)(end - text.ptr) + 1, text.len);
    }
    tc_doc_mark(doc, tint, text);
}

static void show_text(tc_doc *doc, const tc_finding *finding, bool in_full)
{
    tc_str text = finding->text;
    size_t context = in_full || text.len <= TC_LONGEST_SHOWN ? text.len : TC_LONGEST_SHOWN / 16;
    size_t from = tc_utf8_floor(text, finding->start > context ? finding->start - context : 0);
    size_t to = tc_utf8_floor(text, finding->end + context);

    tc_buf_puts(tc_doc_line(doc, 1), from > 0 ? "| …" : "| ");
    show_lines(doc, TC_TINT_FOREIGN, tc_str_slice(text, from, finding->start));
    show_lines(doc, TC_TINT_MATCH, tc_finding_evidence(finding));
    show_lines(doc, TC_TINT_FOREIGN, tc_str_slice(text, finding->end, to));
    tc_buf_puts(tc_doc_span(doc, TC_TINT_NONE), to < text.len ? "…" : "");
}

/* A name says little by itself, so the fingerprint of a finding on one covers the definition. */
static bool covers_definition(const tc_hit *hit)
{
    return hit->definition && tc_str_equal(hit->finding.text, hit->finding.tool_name);
}

tc_status tc_show_pending(tc_doc *doc, tc_store *store, const tc_pending *pending, bool in_full,
                          tc_error *err)
{
    const tc_hit *hit = &pending->hit;
    const tc_finding *finding = &hit->finding;
    json_t *definition = NULL, *row;
    tc_buf *words, lines = {0};
    tc_status status = covers_definition(hit)
                           ? tc_definition_read(&definition, store, hit->definition, err)
                           : TC_OK;

    if (status != TC_OK)
        return status;
    tc_doc_line(doc, 1);
    words = tc_doc_mark(doc, TC_TINT_NAME, tc_str_of(finding->code));
    tc_buf_printf(words, "  %s  %s", tc_severity_name(finding->severity), finding->message);
    tc_buf_printf(tc_doc_line(doc, 1), "%s  %s  %.*s%s%.*s", hit->snapshot->label, hit->server,
                  TC_STR_ARG(finding->tool_name), finding->tool_name.len ? "  " : "",
                  TC_STR_ARG(finding->location));
    tc_buf_printf(tc_doc_line(doc, 1), "%s  %s", pending->fingerprint, hit->url ? hit->url : "");
    if (pending->copies > 1)
        tc_buf_printf(tc_doc_line(doc, 1), "The label will hold for %zu findings with this text.",
                      pending->copies);
    show_text(doc, finding, in_full);
    if (definition) {
        tc_json_write(&lines, definition, TC_JSON_PRETTY);
        tc_buf_puts(tc_doc_line(doc, 1), "| ");
        show_lines(doc, TC_TINT_FOREIGN, tc_buf_str(&lines));
    }
    row = tc_json_with(tc_hit_json(hit), "text", tc_json_string_or_empty(finding->text));
    tc_doc_row(doc, tc_json_with(row, "definition", definition ? definition : json_null()));
    return tc_buf_end(&lines, err);
}
