#include "analyze/report/row.h"

#include <stdlib.h>

#include "analyze/report/sections/sections.h"
#include "base/array.h"
#include "base/secrets/address.h"
#include "base/text.h"
#include "scanner/text/ascii.h"

/* Padding counts as one byte towards these, so that what it hides is shown. */
enum { SENTENCE_BYTES = 600, MATCH_BYTES = 1500, TEXT_BYTES = 4000, LEAST_PADDING = 12 };

static size_t blanks_at(tc_str text, size_t at)
{
    size_t end = at;

    while (end < text.len && tc_is_space(text.ptr[end]))
        end++;
    return end - at;
}

bool tc_html_text(tc_buf *out, tc_str text, size_t room)
{
    while (text.len && room) {
        size_t len = 0, blanks = 0;

        while (len < text.len && len < room && (blanks = blanks_at(text, len)) < LEAST_PADDING)
            len += blanks ? blanks : 1;
        room -= len < room ? len : room;
        len = tc_utf8_floor(text, len);
        blanks = blanks < LEAST_PADDING ? 0 : blanks;
        tc_put_html(out, tc_str_slice(text, 0, len));
        if (blanks)
            tc_html(out, "<span class=padding>$n blanks</span>", blanks);
        room -= room && blanks;
        text = tc_str_slice(text, len + blanks, text.len);
    }
    return text.len == 0;
}

static bool ends_sentence(tc_str text, size_t at)
{
    return text.ptr[at] == '\n' || tc_str_ends(tc_str_slice(text, 0, at + 1), "。") ||
           (text.ptr[at] && strchr(".!?", text.ptr[at]) &&
            blanks_at(tc_str_slice(text, 0, at + 2), at + 1));
}

/* The sentences that hold the match. Padding belongs to the sentence that it hides. */
static tc_str sentence_of(const tc_finding *finding)
{
    const tc_str text = finding->text;
    size_t from = finding->start, to = finding->end;

    while (from > 0 && finding->start - from < SENTENCE_BYTES && !ends_sentence(text, from - 1))
        from--;
    if (to > finding->start && tc_is_space(text.ptr[to - 1]))
        to += blanks_at(text, to) + 1;
    for (size_t limit = to + SENTENCE_BYTES; to < text.len && to < limit; to++)
        if (to > finding->start && ends_sentence(text, to - 1))
            break;
    return tc_str_slice(text, tc_utf8_floor(text, from), tc_utf8_floor(text, to));
}

/* `part` lies in the finding's text and holds its match. */
static void put_marked(tc_buf *out, const tc_finding *finding, tc_str part, size_t room)
{
    const size_t offset = part.len ? (size_t)(part.ptr - finding->text.ptr) : 0;
    const size_t start = finding->start - offset, end = finding->end - offset;

    tc_html(out, tc_html_text(out, tc_str_slice(part, 0, start), room) ? "" : " […] ");
    if (end > start) {
        tc_html(out, "<mark>");
        tc_html(out, tc_html_text(out, tc_str_slice(part, start, end), MATCH_BYTES)
                         ? "</mark>"
                         : " […]</mark>");
    }
    tc_html(out, tc_html_text(out, tc_str_slice(part, end, part.len), room) ? "" : " […]");
}

static void put_evidence(tc_buf *out, const tc_finding *finding)
{
    const tc_str sentence = sentence_of(finding);

    put_marked(out, finding, sentence, TEXT_BYTES);
    if (sentence.len == finding->text.len)
        return;
    /* A note is about a schema's shape, and the room is better spent on other findings. */
    if (finding->severity < TC_MEDIUM) {
        tc_html(out, "<small>one sentence of $c</small>", finding->text.len, "byte");
        return;
    }
    tc_html(out, "<details><summary>The whole text</summary>");
    put_marked(out, finding, finding->text, TEXT_BYTES);
    tc_html(out, "</details>");
}

static int by_place(const void *left, const void *right)
{
    return tc_finding_order(left, right);
}

static void put_merged_rules(tc_buf *out, const tc_finding *finding, tc_merged *merged)
{
    const size_t count = merged->findings->merged_count;
    const tc_finding *it;

    if (count == 0)
        return;
    if (!merged->sorted && (merged->sorted = calloc(count, sizeof *it))) {
        memcpy(merged->sorted, merged->findings->merged, count * sizeof *it);
        tc_sort(merged->sorted, count, sizeof *it, by_place);
    }
    out->failed |= !merged->sorted;
    it = merged->sorted ? bsearch(finding, merged->sorted, count, sizeof *it, by_place) : NULL;
    while (it && it > merged->sorted && by_place(it - 1, finding) == 0)
        it--;
    for (; it && it < merged->sorted + count && by_place(it, finding) == 0; it++)
        tc_html(out, " $u", it->rule);
}

static void put_server(tc_buf *out, const tc_hit *hit)
{
    tc_buf url = {0};

    tc_redact_address(&url, tc_str_of(hit->url));
    if (tc_html_can_link(tc_buf_str(&url)))
        tc_html(out, "<td><a href='$t'>$s</a>", url.data, hit->server);
    else
        tc_html(out, "<td><span>$s</span><small>$s</small>", hit->server, url.data);
    tc_html(out, "<small>$s</small>", hit->snapshot->label);
    tc_buf_free_into(&url, out);
}

tc_status tc_html_finding_row(tc_buf *out, const tc_hit *hit, tc_merged *merged,
                              const tc_labels *labels, tc_error *err)
{
    const tc_finding *finding = &hit->finding;
    char fingerprint[TC_FINGERPRINT_SIZE];
    const tc_label *label = NULL;
    tc_status status;

    if ((status = tc_finding_fingerprint(fingerprint, finding, err)) != TC_OK ||
        (status = tc_label_of(&label, labels, hit, err)) != TC_OK)
        return status;
    tc_html(out, "<tr data-snapshot=$i data-rule='$u", (size_t)hit->snapshot->id, finding->rule);
    put_merged_rules(out, finding, merged);
    tc_html(out, "'><td>");
    tc_html_severity(out, finding->severity);
    tc_html(out, "<td><code>$w</code>", finding->code);
    if (label)
        tc_html(out, "<small>labelled $s</small>", tc_verdict_name(label->verdict));
    put_server(out, hit);
    tc_html(out, "<td>");
    tc_put_html_name(out, finding->tool_name);
    tc_html(out, "<small>");
    tc_put_html_name(out, finding->location);
    tc_html(out, "</small><td>");
    put_evidence(out, finding);
    tc_html(out, "<small>$s</small>\n", fingerprint);
    return tc_buf_status(out, err);
}
