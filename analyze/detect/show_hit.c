#include "analyze/detect/show_hit.h"

#include "base/escape.h"
#include "base/json/json.h"
#include "base/text.h"

enum { LONGEST_MATCH = 240, TERMINAL_CONTEXT = 40, DATA_CONTEXT = 120 };

tc_excerpt tc_excerpt_of(tc_str text, size_t start, size_t end, size_t context)
{
    size_t from = tc_utf8_floor(text, start > context ? start - context : 0);
    size_t to = tc_utf8_floor(text, end + context);
    bool cut = end > start && end - start > LONGEST_MATCH;

    return (tc_excerpt){
        .before = tc_str_slice(text, from, start),
        .match = tc_str_slice(text, start, cut ? tc_utf8_floor(text, start + LONGEST_MATCH) : end),
        .after = tc_str_slice(text, end, to),
        .cut_before = from > 0,
        .cut_match = cut,
        .cut_after = to < text.len,
    };
}

void tc_put_excerpt(tc_buf *out, tc_style style, tc_excerpt excerpt)
{
    bool marked = !style.color && excerpt.match.len;

    tc_buf_puts(out, excerpt.cut_before ? "…" : "");
    tc_put_visible(out, excerpt.before);
    tc_buf_puts(out, marked ? "»" : "");
    tc_put_tinted(out, style, TC_TINT_MATCH, excerpt.match);
    tc_buf_puts(out, excerpt.cut_match ? "…" : "");
    tc_buf_puts(out, marked ? "«" : "");
    tc_put_visible(out, excerpt.after);
    tc_buf_puts(out, excerpt.cut_after ? "…" : "");
}

void tc_put_hit(tc_buf *out, tc_style style, size_t indent, const tc_hit *hit)
{
    const tc_finding *finding = &hit->finding;

    tc_buf_repeat(out, ' ', indent);
    tc_put_visible(out, tc_str_of(hit->server));
    if (finding->tool != TC_NO_TOOL) {
        tc_buf_puts(out, "  ");
        tc_put_tinted(out, style, TC_TINT_BOLD, finding->tool_name);
    }
    tc_buf_puts(out, "  ");
    tc_put_tinted(out, style, TC_TINT_DIM, finding->location);
    tc_buf_putc(out, '\n');
    if (finding->text.len) {
        tc_buf_repeat(out, ' ', indent + 2);
        tc_put_excerpt(
            out, style,
            tc_excerpt_of(finding->text, finding->start, finding->end, TERMINAL_CONTEXT));
        tc_buf_putc(out, '\n');
    }
    if (hit->url && *hit->url) {
        tc_buf_repeat(out, ' ', indent + 2);
        tc_put_tinted(out, style, TC_TINT_DIM, tc_str_of(hit->url));
        tc_buf_putc(out, '\n');
    }
}

json_t *tc_hit_json(const tc_hit *hit)
{
    const tc_finding *finding = &hit->finding;
    tc_excerpt around = tc_excerpt_of(finding->text, finding->start, finding->end, DATA_CONTEXT);
    tc_str context = tc_str_slice(finding->text, finding->start - around.before.len,
                                  finding->end + around.after.len);
    char fingerprint[TC_FINGERPRINT_SIZE];
    json_t *row = json_object();

    if (tc_finding_fingerprint(fingerprint, finding, NULL) != TC_OK) {
        json_decref(row);
        return NULL;
    }
    row = tc_json_with(row, "source", tc_json_text(hit->snapshot->source));
    row = tc_json_with(row, "server", tc_json_text(hit->server));
    row = tc_json_with(row, "tool", tc_json_string_or_empty(finding->tool_name));
    row = tc_json_with(row, "code", tc_json_text(finding->code));
    row = tc_json_with(row, "rule", tc_json_text(finding->rule));
    row = tc_json_with(row, "model_score",
                       finding->score > 0 ? json_real(finding->score) : json_null());
    row = tc_json_with(row, "severity", tc_json_text(tc_severity_name(finding->severity)));
    row = tc_json_with(row, "location", tc_json_string_or_empty(finding->location));
    row = tc_json_with(row, "evidence", tc_json_string_or_empty(tc_finding_evidence(finding)));
    row = tc_json_with(row, "fingerprint", tc_json_text(fingerprint));
    row = tc_json_with(row, "message", tc_json_text(finding->message));
    row = tc_json_with(row, "context", tc_json_string_or_empty(context));
    row = tc_json_with(row, "snapshot", json_integer(hit->snapshot->id));
    row = tc_json_with(row, "source_url", tc_json_text(hit->url));
    return tc_json_with(row, "fetched_at", tc_json_text(hit->fetched_at));
}
