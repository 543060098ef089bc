#include "analyze/detect/show_hit.h"

#include "base/json/json.h"

enum { TERMINAL_CONTEXT = 40, DATA_CONTEXT = 120 };

tc_tint tc_severity_tint(tc_severity severity)
{
    if (severity >= TC_HIGH)
        return TC_TINT_RED;
    return severity == TC_MEDIUM ? TC_TINT_YELLOW : TC_TINT_DIM;
}

void tc_show_hit(tc_doc *doc, size_t depth, const tc_hit *hit)
{
    const tc_finding *finding = &hit->finding;
    tc_buf *words = tc_doc_line(doc, depth);

    tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_str_of(hit->server)), "  ");
    tc_doc_mark(doc, TC_TINT_NAME, finding->tool_name);
    tc_buf_puts(words, finding->tool_name.len ? "  " : "");
    tc_doc_mark(doc, TC_TINT_PLACE, finding->location);
    if (finding->text.len)
        tc_doc_quote(doc, depth + 1, finding->text, finding->start, finding->end, TERMINAL_CONTEXT);
    if (hit->url && *hit->url) {
        tc_doc_line(doc, depth + 1);
        tc_doc_mark(doc, TC_TINT_PLACE, tc_str_of(hit->url));
    }
}

void tc_show_phrases(tc_doc *doc, size_t depth, const tc_phrases *phrases, size_t limit)
{
    size_t shown = 0;

    for (size_t i = 0; i < phrases->count && shown < limit; i++) {
        const tc_phrase *phrase = &phrases->items[i];
        tc_buf *words = tc_doc_line(doc, depth);

        tc_put_counted(words, phrase->hits, "finding");
        if (phrase->text.len) {
            tc_buf_puts(words, " on \"");
            tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, phrase->text), "\"");
        }
        if (phrase->decisive_hits) {
            tc_put_words(words, ", of which $n moved the gate", phrase->decisive_hits);
        }
        for (size_t j = 0; j < phrase->example_count && shown < limit; j++, shown++)
            tc_show_hit(doc, depth + 1, &phrase->examples[j].hit);
    }
    if (shown > 0 && shown < phrases->hits)
        tc_put_words(tc_doc_line(doc, depth), "$n more left out", phrases->hits - shown);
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

json_t *tc_phrases_json(const tc_phrases *phrases)
{
    json_t *list = json_array();

    for (size_t i = 0; i < phrases->count; i++) {
        const tc_phrase *phrase = &phrases->items[i];
        json_t *examples = json_array();

        for (size_t j = 0; j < phrase->example_count; j++)
            examples = tc_json_push(examples, tc_hit_json(&phrase->examples[j].hit));
        list = tc_json_push(
            list, json_pack("{s:o, s:o, s:o, s:o}", "phrase", tc_json_string(phrase->text),
                            "findings", tc_json_count(phrase->hits), "moved_gate",
                            tc_json_count(phrase->decisive_hits), "examples", examples));
    }
    return list;
}
