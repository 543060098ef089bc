#include "analyze/money/guard/check.h"

#include <stdlib.h>

#include "analyze/money/guard/exec.h"

/* Only the commonest unguarded names are tried as additions, which keeps the work linear. */
enum { MAX_CANDIDATES = 1000 };

typedef struct {
    const tc_money_job *job;
    tc_guard_report *report;
    tc_guard_list *list;
    tc_buf stopped; /* without a list, what the command said of each tool */
    tc_clusters intercepted, harmless;
    size_t fully_guarded;
} check;

static tc_status check_subject(const tc_subject *subject, const tc_money_verdict *verdicts,
                               void *context, tc_error *err)
{
    check *run = context;
    tc_guard_report *report = run->report;
    tc_cluster money = {0}, harmless = {0};
    tc_status status = TC_OK;

    for (size_t i = 0; verdicts && i < subject->server.tool_count && status == TC_OK; i++) {
        tc_str name = subject->server.tools[i].name;
        bool moves = verdicts[i].moves_money, caught;

        if (!run->list)
            caught = run->stopped.data[report->definitions];
        else if ((status = tc_guard_list_catches(&caught, run->list, name, err)) != TC_OK)
            break;
        report->definitions++;
        money.of += moves;
        money.count += moves && caught;
        harmless.of += caught;
        harmless.count += caught && !moves;
        if (moves != caught)
            status =
                tc_tally_add(moves ? &report->unguarded_names : &report->harmless_names, name, err);
        if (!caught && tc_is_unjudged(subject, i, &verdicts[i]))
            report->unjudged =
                tc_json_push(report->unjudged, tc_judged_json(run->job, subject, i, &verdicts[i]));
        if (moves && !caught)
            report->unguarded =
                tc_json_push(report->unguarded, tc_judged_json(run->job, subject, i, &verdicts[i]));
    }
    report->matched += harmless.of;
    run->fully_guarded += money.of > 0 && money.count == money.of;
    if (status == TC_OK)
        status = tc_clusters_add(&run->intercepted, money.count, money.of, err);
    return status == TC_OK ? tc_clusters_add(&run->harmless, harmless.count, harmless.of, err)
                           : status;
}

/* An unguarded name while additions are chosen. */
typedef struct {
    tc_str folded;
    size_t uncaught; /* its tools, or 0 once an addition catches them */
    size_t gain;     /* what adding it caught when last counted, which can only have fallen */
} candidate;

static size_t count_gain(candidate *names, size_t count, tc_str entry, bool take)
{
    size_t gain = 0;

    for (candidate *name = names; name < names + count && entry.len > 0; name++) {
        if (name->uncaught > 0 &&
            memmem(name->folded.ptr, name->folded.len, entry.ptr, entry.len)) {
            gain += name->uncaught;
            name->uncaught = take ? 0 : name->uncaught;
        }
    }
    return gain;
}

/* Greedy: as a substring, "transfer" also catches transfer_token, so it may beat a commoner name.
 */
static void choose_substrings(tc_guard_report *report, candidate *names, size_t count)
{
    size_t tried = count < MAX_CANDIDATES ? count : MAX_CANDIDATES;

    while (report->additions.row_count < TC_MAX_ADDITIONS) {
        size_t best = 0, best_gain = 0;

        for (size_t i = 0; i < tried; i++) {
            if (names[i].gain > best_gain)
                names[i].gain = count_gain(names, count, names[i].folded, false);
            if (names[i].gain > best_gain) {
                best = i;
                best_gain = names[i].gain;
            }
        }
        if (best_gain == 0)
            return;
        report->additions.rows[report->additions.row_count++] =
            (tc_tally_row){report->unguarded_names.rows[best].text,
                           count_gain(names, count, names[best].folded, true)};
    }
}

static tc_status choose_additions(tc_guard_report *report, tc_guard_match match, tc_error *err)
{
    const tc_tally *unguarded = &report->unguarded_names;
    candidate *names;
    tc_arena arena = {0};
    tc_buf folded = {0};
    bool failed;

    if (!(report->additions.rows = calloc(TC_MAX_ADDITIONS, sizeof *report->additions.rows)))
        return tc_fail_memory(err);
    if (match != TC_MATCH_SUBSTRING) {
        for (size_t i = 0; i < unguarded->row_count && i < TC_MAX_ADDITIONS; i++)
            report->additions.rows[report->additions.row_count++] = unguarded->rows[i];
        return TC_OK;
    }
    names = tc_arena_alloc(&arena, (unguarded->row_count + 1) * sizeof *names);
    for (size_t i = 0; names && i < unguarded->row_count; i++) {
        tc_buf_clear(&folded);
        tc_put_guard_folded(&folded, unguarded->rows[i].text);
        names[i] = (candidate){tc_arena_str(&arena, tc_buf_str(&folded)), unguarded->rows[i].count,
                               SIZE_MAX};
    }
    failed = !names || arena.failed || folded.failed;
    if (!failed)
        choose_substrings(report, names, unguarded->row_count);
    tc_arena_free(&arena);
    tc_buf_free(&folded);
    return failed ? tc_fail_memory(err) : TC_OK;
}

tc_status tc_guard_check(tc_guard_report *out, const tc_money_job *job, const tc_guard *guard,
                         tc_error *err)
{
    check run = {job, out, guard->list};
    tc_status status = TC_OK;

    *out = (tc_guard_report){.unguarded = json_array(), .unjudged = json_array()};
    if (!guard->list)
        status = tc_guard_ask(&run.stopped, job, guard->command, err);
    if (status == TC_OK)
        status = tc_money_sweep(&job->scope, job->lexicon, check_subject, &run, err);
    if (status == TC_OK)
        status = tc_tally_rank(&out->unguarded_names, err);
    if (status == TC_OK)
        status = tc_tally_rank(&out->harmless_names, err);
    if (status == TC_OK && guard->list)
        status = choose_additions(out, tc_guard_list_match(guard->list), err);
    if (status == TC_OK && !(out->unguarded && out->unjudged))
        status = tc_fail_memory(err);
    out->intercepted = tc_rate_clustered(&run.intercepted, "money tool");
    out->harmless_share = tc_rate_clustered(&run.harmless, "caught tool");
    out->fully_guarded = tc_rate_of(run.fully_guarded, run.intercepted.count,
                                    tc_unit_name(job->scope.snapshot->unit));
    free(run.intercepted.items);
    free(run.harmless.items);
    tc_buf_free(&run.stopped);
    return status;
}

void tc_guard_report_free(tc_guard_report *report)
{
    json_decref(report->unguarded);
    json_decref(report->unjudged);
    tc_tally_free(&report->additions);
    tc_tally_free(&report->unguarded_names);
    tc_tally_free(&report->harmless_names);
}
