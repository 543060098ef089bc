#include "analyze/stats/show.h"

#include "analyze/money/guard/check.h"

enum { MOST_NAMES = 10, MOST_HARMLESS_NAMES = 1000 };

/* What the guard did over all snapshots. */
typedef struct {
    size_t matched, money_tools, unguarded, unjudged;
} totals;

static void show_tally(tc_doc *doc, const char *label, const tc_tally *tally)
{
    tc_buf *words = tally->row_count > 0 ? tc_doc_fact(doc, label) : NULL;

    for (size_t i = 0; i < tally->row_count && i < MOST_NAMES; i++) {
        tc_buf_puts(words, i > 0 ? ", " : "");
        tc_buf_printf(tc_doc_mark(doc, TC_TINT_FOREIGN, tally->rows[i].text), " (%zu)",
                      tally->rows[i].count);
    }
    if (tally->row_count > MOST_NAMES)
        tc_buf_printf(words, " and %zu more", tally->row_count - MOST_NAMES);
}

static void show_rows(tc_doc *doc, const char *heading, const json_t *rows)
{
    if (json_array_size(rows) > 0)
        tc_buf_puts(tc_doc_heading(doc, 2), heading);
    for (size_t i = 0; i < json_array_size(rows); i++)
        tc_show_judged(doc, json_array_get(rows, i));
}

static void show_prose(const tc_money_job *job, const tc_guard_report *report)
{
    tc_doc *doc = job->doc;

    if (job->target) { /* no sample of a population, so it gets counts and no intervals */
        tc_buf *words = tc_doc_fact(doc, "intercepted");

        tc_buf_printf(words, "%zu of ", report->intercepted.count);
        tc_put_counted(words, report->intercepted.of, "money tool");
        tc_buf_puts(words, ", among ");
        tc_put_counted(words, report->definitions, "tool");
    } else {
        tc_show_snapshot_heading(doc, job->scope.snapshot);
        tc_put_rate(tc_doc_fact(doc, "intercepted"), &report->intercepted);
        tc_put_rate(tc_doc_fact(doc, "fully guarded"), &report->fully_guarded);
        show_tally(doc, "unguarded", &report->unguarded_names);
        tc_put_rate(tc_doc_fact(doc, "harmless"), &report->harmless_share);
    }
    show_tally(doc, "also stops", &report->harmless_names);
    show_tally(doc, "best to add", &report->additions);
    if (job->target) {
        show_rows(doc, "Unguarded:", report->unguarded);
        show_rows(doc, "Not judged:", report->unjudged);
    } else if (json_array_size(report->unjudged) > 0) {
        tc_put_counted(tc_doc_fact(doc, "not judged"), json_array_size(report->unjudged), "tool");
    }
}

static json_t *report_json(const tc_snapshot *snapshot, const tc_guard_report *report)
{
    json_t *object = tc_snapshot_json(snapshot);

    object = tc_json_with(object, "definitions", tc_json_count(report->definitions));
    object = tc_json_with(object, "matched", tc_json_count(report->matched));
    object = tc_json_with(object, "intercepted", tc_rate_json(&report->intercepted));
    object = tc_json_with(object, "fully_guarded", tc_rate_json(&report->fully_guarded));
    object = tc_json_with(object, "harmless", tc_rate_json(&report->harmless_share));
    object = tc_json_with(object, "unguarded", json_incref(report->unguarded));
    object = tc_json_with(object, "unjudged", json_incref(report->unjudged));
    object = tc_json_with(object, "harmless_names",
                          tc_tally_json(&report->harmless_names, MOST_HARMLESS_NAMES, "name"));
    return tc_json_with(object, "additions",
                        tc_tally_json(&report->additions, TC_MAX_ADDITIONS, "name"));
}

static void conclude(tc_money_job *job, const tc_guard *guard, totals all)
{
    tc_buf *words;

    tc_doc_gap(job->doc);
    words = tc_doc_say(job->doc, TC_TINT_NONE);
    if (all.matched == 0)
        tc_buf_puts(words,
                    guard->list
                        ? "The guard list matches nothing at all: no call would be inspected. "
                        : "The guard stopped no call at all. ");
    if (job->gaps > 0 && all.unguarded == 0)
        tc_buf_puts(words, "Nothing unguarded was found, but the check is incomplete.");
    else if (all.money_tools == 0)
        tc_buf_puts(words, "No tool was found to move money.");
    else if (all.unguarded == 0)
        tc_buf_puts(words, all.unjudged > 0 ? "Every money tool that was found is guarded."
                                            : "Every money tool is guarded.");
    else
        tc_buf_printf(words, "%zu money %s unguarded.", all.unguarded,
                      all.unguarded == 1 ? "tool is" : "tools are");
    if (all.unjudged > 0) {
        tc_buf_putc(words, ' ');
        tc_put_counted(words, all.unjudged, "tool");
        tc_buf_puts(words, " that the guard lets through could not be judged.");
    }
    if (all.unguarded == 0 && job->gaps == 0)
        tc_buf_puts(words, " This rests on what the definitions say, and a tool may do more.");
    if (!tc_doc_wants(job->doc, TC_VIEW_PROSE) &&
        (all.matched == 0 || all.unguarded + all.unjudged > 0))
        tc_buf_printf(&job->doc->asides, "%s\n", tc_buf_text(words));
    job->end = all.unguarded > 0 ? TC_JOB_UNGUARDED
               : job->gaps > 0   ? TC_JOB_INCOMPLETE
                                 : TC_JOB_FINE;
}

tc_status tc_job_guard(tc_money_job *job, const tc_guard *guard, tc_error *err)
{
    const bool rows = tc_doc_wants(job->doc, TC_VIEW_ROWS);
    tc_status status = TC_OK;
    totals all = {0};

    tc_job_open(job, "snapshots", TC_JUDGED_COLUMNS ",answer");
    for (tc_guard_report report; status == TC_OK && tc_job_next(job);
         tc_guard_report_free(&report)) {
        status = tc_guard_check(&report, job, guard, err);
        show_prose(job, &report);
        if (!rows)
            tc_doc_row(job->doc, report_json(job->scope.snapshot, &report));
        for (size_t i = 0; rows && i < json_array_size(report.unguarded); i++)
            tc_doc_row(job->doc, json_incref(json_array_get(report.unguarded, i)));
        all.unjudged += json_array_size(report.unjudged);
        all.matched += report.matched;
        all.money_tools += report.intercepted.of;
        all.unguarded += json_array_size(report.unguarded);
    }
    if (status == TC_OK && job->target)
        conclude(job, guard, all);
    else if (all.money_tools == 0)
        job->end = TC_JOB_NO_DATA;
    tc_doc_merge(
        job->doc,
        json_pack("{s:o, s:s, s:b}", "entries",
                  guard->list ? tc_json_count(tc_guard_list_size(guard->list)) : json_null(),
                  "match",
                  guard->list ? tc_guard_match_name(tc_guard_list_match(guard->list)) : "exec",
                  "matches_nothing", all.matched == 0));
    tc_job_close(job);
    return status;
}
