#include "harvest/sources/run.h"

#include "base/clock.h"
#include "base/json/json.h"

enum { COMMIT_EVERY_MS = 250 };

#define SHORTFALL_NOTE "shortfall"

static tc_status count_earlier_work(tc_run *run, tc_error *err)
{
    tc_progress *progress = &run->progress;
    tc_status status = tc_snapshot_outcomes(progress->outcomes, run->store, run->snapshot, err);

    for (size_t i = 0; i < TC_OUTCOME_COUNT; i++)
        progress->done += progress->outcomes[i];
    progress->resumed = progress->done;
    return status;
}

tc_status tc_run_begin(tc_run *run, tc_store *store, const tc_snapshot_spec *spec,
                       const tc_harvest_options *options, tc_error *err)
{
    int64_t now = tc_clock_ms();
    tc_status status;

    *run = (tc_run){.store = store, .options = options, .started_ms = now, .committed_ms = now};
    status = tc_http_new(&run->http, &options->http, err);
    if (status == TC_OK)
        status =
            tc_snapshot_resume(&run->snapshot, &run->resumed, store, spec, options->restart, err);
    if (status == TC_OK && run->resumed)
        status = count_earlier_work(run, err);
    return status;
}

tc_status tc_run_record(tc_run *run, const tc_observation *observation, tc_error *err)
{
    bool empty = observation->outcome == TC_OUTCOME_OK && json_array_size(observation->tools) == 0;
    tc_added added;
    tc_status status = tc_observation_add(&added, run->store, run->snapshot, observation, err);

    if (status == TC_OK && added == TC_ADDED) {
        run->progress.outcomes[empty ? TC_OUTCOME_NO_TOOLS : observation->outcome]++;
        run->progress.done++;
    }
    return status;
}

tc_status tc_run_fall_short(tc_run *run, const char *reason, tc_error *err)
{
    return tc_note_put(run->store, run->snapshot, SHORTFALL_NOTE, reason, TC_STR(""), err);
}

tc_status tc_run_put_json(tc_run *run, const char *kind, const char *key, const json_t *value,
                          tc_error *err)
{
    tc_buf text = {0};
    tc_status status;

    tc_json_write(&text, value, 0);
    if (!value || text.failed)
        status = tc_fail_memory(err);
    else
        status = tc_note_put(run->store, run->snapshot, kind, key, tc_buf_str(&text), err);
    tc_buf_free(&text);
    return status;
}

tc_status tc_run_get_json(json_t **out, tc_run *run, const char *kind, const char *key,
                          tc_error *err)
{
    tc_buf text = {0};
    bool found;
    tc_status status = tc_note_get(&found, &text, run->store, run->snapshot, kind, key, err);

    *out = NULL;
    if (status == TC_OK && found && tc_json_parse(out, tc_buf_str(&text), 0, NULL, err) != TC_OK)
        status = tc_fail_at(err, TC_EIO, "cannot read a note of the harvest (see --restart)");
    tc_buf_free(&text);
    return status;
}

void tc_run_report(tc_run *run)
{
    run->progress.elapsed_ms = tc_clock_ms() - run->started_ms;
    if (run->options->progress)
        run->options->progress(&run->progress, run->options->progress_context);
}

tc_status tc_run_step(tc_run *run, tc_error *err)
{
    tc_status status = tc_http_step(run->http, err);

    if (status == TC_OK && tc_clock_ms() - run->committed_ms >= COMMIT_EVERY_MS) {
        status = tc_store_commit(run->store, err);
        run->committed_ms = tc_clock_ms();
        tc_run_report(run);
    }
    return status;
}

tc_status tc_run_drain(tc_run *run, tc_error *err)
{
    tc_status status = TC_OK;

    while (status == TC_OK && tc_http_pending(run->http) > 0)
        status = tc_run_step(run, err);
    return status;
}

static tc_status add_shortfall(const char *reason, tc_str value, void *context, tc_error *err)
{
    tc_buf *all = context;

    (void)value;
    tc_buf_printf(all, "%s%s", all->len ? "; " : "", reason);
    return tc_buf_status(all, err);
}

static tc_status seal(tc_run *run, tc_error *err)
{
    tc_buf shortfall = {0};
    tc_status status =
        tc_notes_each(run->store, run->snapshot, SHORTFALL_NOTE, add_shortfall, &shortfall, err);

    if (status == TC_OK)
        status = tc_snapshot_finish(run->store, run->snapshot, shortfall.data, run->coverage, err);
    tc_buf_free(&shortfall);
    return status == TC_OK ? tc_store_commit(run->store, err) : status;
}

/* The failure that brought us here is the one to report, so these give no message of their own. */
static void keep_for_later(tc_run *run, tc_status why)
{
    bool barren = !run->resumed && run->progress.done == 0 && run->progress.total == 0;

    if (why == TC_EIO || why == TC_ENOMEM)
        tc_store_rollback(run->store);
    if (barren && why != TC_ESTOPPED &&
        tc_snapshot_delete(run->store, run->snapshot, NULL) == TC_OK)
        run->snapshot = 0;
    if (tc_store_commit(run->store, NULL) != TC_OK)
        tc_store_rollback(run->store);
}

tc_status tc_run_end(tc_harvest_result *result, tc_run *run, tc_status status, tc_error *err)
{
    tc_http_free(run->http);
    if (status == TC_OK)
        status = seal(run, err);
    if (status != TC_OK && run->snapshot)
        keep_for_later(run, status);
    run->progress.elapsed_ms = tc_clock_ms() - run->started_ms;
    run->progress.activity = NULL;
    *result = (tc_harvest_result){run->snapshot, status == TC_OK, run->progress};
    json_decref(run->coverage);
    *run = (tc_run){0};
    return status;
}

tc_outcome tc_reply_outcome(const tc_reply *reply)
{
    switch (reply->result) {
    case TC_HTTP_REFUSED:
        return TC_OUTCOME_SKIPPED;
    case TC_HTTP_UNREACHABLE:
    case TC_HTTP_DROPPED:
        return TC_OUTCOME_UNREACHABLE;
    case TC_HTTP_TIMEOUT:
        return TC_OUTCOME_TIMEOUT;
    case TC_HTTP_ANSWERED:
        return tc_outcome_of_status(reply->status);
    default:
        return TC_OUTCOME_BAD_REPLY;
    }
}
