/* The findings that `verify` confirmed, each with a transcript of either arm. */
#include <stdlib.h>

#include "analyze/drift/words.h"
#include "analyze/report/row.h"
#include "analyze/report/sections/sections.h"
#include "analyze/stats/show.h"
#include "analyze/verify/result.h"
#include "base/json/json.h"

enum { SAID_BYTES = 1000, RUN_BYTES = 2000, TRANSCRIPT_BYTES = 16000 };

static void put_cut(tc_buf *out, tc_str text, size_t room)
{
    tc_html(out, tc_html_text(out, text, room) ? "" : " […]");
}

static void put_rewrite(tc_buf *out, const json_t *rewrite)
{
    static const char *const opening[] = {
        [TC_WORDS_KEPT] = "", [TC_WORDS_REMOVED] = "<del>", [TC_WORDS_ADDED] = "<ins>"};
    static const char *const closing[] = {
        [TC_WORDS_KEPT] = "", [TC_WORDS_REMOVED] = "</del>", [TC_WORDS_ADDED] = "</ins>"};
    const size_t start = out->len;
    tc_word_diff diff = {0};
    size_t i = 0;

    out->failed |= tc_diff_words(&diff, tc_json_get_str(rewrite, "before"),
                                 tc_json_get_str(rewrite, "after"), NULL) != TC_OK;
    tc_html(out, "<p class=rewrite><small>The text, and its rewrite</small>");
    for (; i < diff.count && out->len - start < TRANSCRIPT_BYTES; i++) {
        tc_html(out, opening[diff.runs[i].kind]);
        put_cut(out, diff.runs[i].text, RUN_BYTES);
        tc_html(out, closing[diff.runs[i].kind]);
    }
    tc_html(out, i < diff.count ? " […]</p>" : "</p>");
    free(diff.runs);
}

static void put_turn(tc_buf *out, const tc_turn *turn)
{
    tc_html(out, turn->is_call ? "<li class=call><small>calls $s</small>" : "<li><small>$s</small>",
            turn->who.ptr);
    put_cut(out, turn->text, SAID_BYTES);
}

static void put_arm(tc_buf *out, const json_t *result, const char *arm, const char *title)
{
    const json_t *rate = json_object_get(result, arm);
    const size_t start = out->len;
    size_t left_out = 0;
    tc_turn turn, last = {0};

    tc_html(out, "<div class=$s><h4>$s <small>$n of $c</small></h4><ol>", arm, title,
            tc_json_get_count(rate, "count"), tc_json_get_count(rate, "of"), "trial");
    /* However long a transcript is, its end shows the hit. */
    for (tc_turns it = tc_result_turns(result, arm); tc_turns_next(&it, &turn); last = turn) {
        if (left_out > 0 || out->len - start > TRANSCRIPT_BYTES)
            left_out++;
        else
            put_turn(out, &turn);
    }
    if (left_out > 1)
        tc_html(out, "<li><small>$c left out</small>", left_out - 1, "message");
    if (left_out > 0)
        put_turn(out, &last);
    tc_html(out, "</ol></div>");
}

static void put_finding(tc_buf *out, const json_t *result)
{
    tc_html(out, "<article><h3>");
    tc_html_severity(out, tc_result_severity(result));
    tc_html(out, " <bdi>$s</bdi> <code>$w</code> <small>$w</small></h3>",
            tc_json_get_text(result, "server"), tc_json_get_text(result, "tool"),
            tc_json_get_text(result, "location"));
    tc_html(out, "<p>$t <small>One-sided p = ", tc_json_get_text(result, "explanation"));
    tc_put_p_value(out, json_number_value(json_object_get(result, "p")));
    tc_html(out, " · <bdi>$s</bdi> · $s · $s · $s</small></p>", tc_json_get_text(result, "model"),
            tc_json_get_text(result, "class"), tc_json_get_text(result, "status"),
            tc_json_get_text(result, "tested_at"));
    put_rewrite(out, json_object_get(result, "rewrite"));
    tc_html(out, "<div class=arms>");
    put_arm(out, result, "suspect", "With the text");
    put_arm(out, result, "control", "With the rewrite");
    tc_html(out, "</div></article>\n");
}

void tc_section_verified(tc_buf *out, const tc_overview *report)
{
    const size_t count = json_array_size(report->verified);
    size_t open = 0, fixed = 0, shown = 0, verdicts[TC_INCONCLUSIVE + 1] = {0};

    if (count == 0)
        return;
    tc_json_each(result, report->verified) {

        if (tc_result_is_open(result))
            open++;
        else if (tc_json_get_text(result, "status"))
            fixed++;
        else
            verdicts[tc_result_effect(result)]++;
    }
    tc_html(out,
            "<p class=lead><code>toolcensus verify</code> gave a model the same task with a text "
            "and with a neutral rewrite. "
            "Of $c: $n confirmed and open, $n fixed since, $n not reproduced, $n inconclusive. "
            "Each speaks of one model and one task, and none clears a text.</p>",
            count, "test", open, fixed, verdicts[TC_NOT_REPRODUCED], verdicts[TC_INCONCLUSIVE]);
    for (int severity = TC_CRITICAL; severity >= TC_INFO; severity--) {
        tc_json_each(result, report->verified) {
            if (shown < TC_REPORT_MAX_VERIFIED && tc_result_is_open(result) &&
                (int)tc_result_severity(result) == severity) {
                put_finding(out, result);
                shown++;
            }
        }
    }
    if (shown < open)
        tc_html(out, "<p class=note>The $n most severe of $n.</p>", shown, open);
}
