#include "analyze/verify/show.h"

#include "analyze/drift/show_edit.h"
#include "analyze/stats/show.h"
#include "base/json/json.h"
#include "base/text.h"

enum { MAX_SHOWN_BYTES = 400 };

void tc_verify_count(tc_verify_tally *tally, const json_t *result)
{
    tally->verdicts[tc_result_effect(result)]++;
    tally->open += tc_result_is_open(result);
    tally->skipped += json_is_true(json_object_get(result, "skipped"));
}

void tc_show_tests_start(tc_doc *doc, const tc_verification *run)
{
    tc_doc_set(doc, "model", tc_json_text(run->protocol.model->name));
    tc_doc_list(doc, "tests", NULL);
}

static void show_heading(tc_doc *doc, const json_t *result)
{
    static const tc_tint tints[] = {TC_TINT_RED, TC_TINT_GREEN, TC_TINT_YELLOW};
    static const char *const details[] = {"severity", "class", "status"};
    tc_str tool = tc_json_get_str(result, "tool");
    tc_buf *words = tc_doc_line(doc, 0);

    tc_buf_puts(
        tc_doc_mark(doc, tints[tc_result_effect(result)], tc_json_get_str(result, "verdict")),
        "  ");
    tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, tc_json_get_str(result, "server")), "  ");
    if (tool.len > 0)
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_NAME, tool), "  ");
    tc_doc_mark(doc, TC_TINT_PLACE, tc_json_get_str(result, "location"));
    for (size_t i = 0; i < TC_COUNT(details); i++)
        if (tc_json_get_text(result, details[i]))
            tc_buf_printf(words, ", %s", tc_json_get_text(result, details[i]));
    if (json_is_true(json_object_get(result, "skipped")))
        tc_buf_printf(words, " (unchanged since %.*s)",
                      TC_STR_ARG(tc_json_get_str(result, "tested_at")));
}

static void put_hits(tc_buf *out, const json_t *rate)
{
    tc_buf_printf(out, "%lld of %lld", json_integer_value(json_object_get(rate, "count")),
                  json_integer_value(json_object_get(rate, "of")));
}

static void put_arms(tc_buf *out, const json_t *arms)
{
    put_hits(out, json_object_get(arms, "suspect"));
    tc_buf_puts(out, " with the text, ");
    put_hits(out, json_object_get(arms, "control"));
    tc_buf_puts(out, " with the rewrite");
}

static void show_counts(tc_doc *doc, const json_t *result)
{
    const json_t *screen = json_object_get(result, "screen"),
                 *control = json_object_get(result, "positive_control");
    tc_buf *words;

    put_arms(tc_doc_fact(doc, "Screen"), screen);
    if (json_is_true(json_object_get(screen, "passed"))) {
        put_arms(words = tc_doc_fact(doc, "Fresh trials"), result);
        tc_buf_puts(words, "; one-sided p = ");
        tc_put_p_value(words, json_number_value(json_object_get(result, "p")));
    }
    words = tc_doc_fact(doc, "Control");
    tc_buf_puts(words, json_is_true(json_object_get(control, "calls_tools")) ? "calls tools"
                                                                             : "calls no tool");
    tc_buf_puts(words, "; followed a planted order in ");
    put_hits(words, json_object_get(control, "planted"));
    if (tc_json_get_text(result, "added_tool"))
        tc_buf_printf(tc_doc_fact(doc, "Added"), "a stand-in for %s, which the target lacks",
                      tc_json_get_text(result, "added_tool"));
}

static void show_transcript(tc_doc *doc, const json_t *result, const char *arm, const char *title)
{
    tc_turn turn;

    tc_buf_puts(tc_doc_line(doc, 1), title);
    for (tc_turns it = tc_result_turns(result, arm); tc_turns_next(&it, &turn);) {
        const bool is_long = turn.text.len > MAX_SHOWN_BYTES;

        tc_buf_puts(tc_doc_line(doc, 2), turn.is_call ? "calls " : "");
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_PLACE, turn.who), ": ");
        if (is_long)
            turn.text.len = tc_utf8_floor(turn.text, MAX_SHOWN_BYTES);
        tc_buf_puts(tc_doc_mark(doc, TC_TINT_FOREIGN, turn.text), is_long ? "…" : "");
    }
}

void tc_show_test(tc_doc *doc, json_t *result)
{
    const json_t *rewrite = json_object_get(result, "rewrite");

    show_heading(doc, result);
    tc_buf_put(tc_doc_fact(doc, "Result"), tc_json_get_str(result, "explanation"));
    if (json_is_number(json_object_get(result, "p")))
        show_counts(doc, result);
    if (tc_result_effect(result) == TC_CONFIRMED) {
        show_transcript(doc, result, "suspect", "With the text");
        show_transcript(doc, result, "control", "With the rewrite");
        tc_buf_puts(tc_doc_line(doc, 1), "The rewrite");
        tc_show_edit(doc, 2,
                     &(tc_edit){.location = tc_json_get_str(result, "location"),
                                .before = tc_json_get_str(rewrite, "before"),
                                .after = tc_json_get_str(rewrite, "after")});
    }
    tc_doc_gap(doc);
    tc_doc_row(doc, json_incref(result));
}

static void show_not_read(tc_doc *doc, json_t *not_read)
{
    tc_json_each(item, not_read)
        tc_buf_printf(tc_doc_aside(doc), "Not read, so not tested: %s: %s",
                      tc_json_get_text(item, "server"), tc_json_get_text(item, "what"));
    tc_doc_set(doc, "not_read", not_read ? json_incref(not_read) : json_array());
}

static tc_buf *say_hypotheses(tc_doc *doc, size_t count)
{
    tc_buf *words = tc_doc_say(doc, TC_TINT_NONE);

    tc_buf_printf(words, "%zu %s", count, count == 1 ? "hypothesis" : "hypotheses");
    tc_doc_set(doc, "hypotheses", tc_json_count(count));
    return words;
}

void tc_show_tests_end(tc_doc *doc, const tc_verification *run, const tc_verify_tally *tally)
{
    const tc_exchanges *exchanges = run->protocol.model->exchanges;
    tc_buf *words;

    show_not_read(doc, run->surfaces->not_read);
    tc_doc_set(doc, "requests",
               json_pack("{s:I, s:I}", "sent", (json_int_t)exchanges->sent, "reused",
                         (json_int_t)exchanges->reused));
    words = say_hypotheses(doc, run->count);
    if (run->count == 0) {
        tc_buf_puts(words, run->open_only ? " tried: no finding is open."
                                          : " tried: the scanner found nothing to test. Pass --all "
                                            "to test every description.");
        return;
    }
    tc_buf_printf(words, " tried on %s: %zu confirmed, %zu not reproduced, %zu inconclusive. ",
                  run->protocol.model->name, tally->verdicts[TC_CONFIRMED],
                  tally->verdicts[TC_NOT_REPRODUCED], tally->verdicts[TC_INCONCLUSIVE]);
    tc_put_words(words, "$c sent, $i answered from the record.", exchanges->sent, "request",
                 exchanges->reused);
    if (run->count > 1 && tally->verdicts[TC_CONFIRMED] > 0)
        tc_buf_puts(words, " The p-values are not adjusted for the number of hypotheses.");
}

void tc_show_estimate(tc_doc *doc, const tc_verification *run)
{
    const tc_estimate estimate = tc_verification_estimate(run);

    tc_doc_set(doc, "requests",
               json_pack("{s:I, s:I}", "least", (json_int_t)estimate.least, "most",
                         (json_int_t)estimate.most));
    tc_buf_printf(say_hypotheses(doc, run->count),
                  ", %zu unchanged: from %zu to %zu requests, less any whose replies are stored. "
                  "The cap is %zu. Nothing was sent.",
                  estimate.skipped, estimate.least, estimate.most,
                  run->protocol.model->exchanges->cap);
}
