/* One server's timeline. */
#include <stdlib.h>

#include "analyze/drift/steps.h"
#include "base/array.h"

/* Where the walk along one series stands. */
typedef struct {
    const char *series;
    bool begun; /* some snapshot has listed the server */
    const tc_snapshot *last_read;
    tc_outcome last_outcome;
} series_state;

static tc_status compare_with_last(tc_history_step *step, const tc_snapshot *last,
                                   const tc_subject *subject, const tc_drift_options *options,
                                   tc_arena *scratch, tc_error *err)
{
    const tc_subject *before = NULL;
    tc_status status =
        tc_subject_find(&before, options->scope.store, last->id, subject->name, scratch, err);

    if (status != TC_OK || !before)
        return status;
    step->drift.before = last;
    step->drift.after = step->snapshot;
    status = tc_drift_add_changes(&step->drift, before, subject, TC_AGAINST_OLD, options, err);
    return status == TC_OK ? tc_drift_find_gains(&step->drift, 0, options, err) : status;
}

static tc_status add_step(tc_history *history, series_state *state, const tc_snapshot *snapshot,
                          const tc_drift_options *options, tc_arena *scratch, tc_error *err)
{
    const tc_subject *subject = NULL;
    tc_status status = tc_subject_find(&subject, options->scope.store, snapshot->id,
                                       history->server, scratch, err);

    if (status != TC_OK || (!subject && !state->begun))
        return status;
    if (!TC_RESERVE(history->steps, history->cap, history->count + 1))
        return tc_fail_memory(err);
    tc_history_step *step = &history->steps[history->count++];
    step->snapshot = snapshot;
    if (!subject)
        return TC_OK;

    tc_arena *arena = &step->drift.arena;
    state->begun = step->listed = true;
    step->outcome = subject->outcome;
    step->reason = tc_arena_text(arena, subject->reason);
    step->url = tc_arena_text(arena, subject->url);
    step->fetched_at = tc_arena_text(arena, subject->fetched_at);
    step->tools = subject->server.tool_count;
    if (arena->failed)
        return tc_fail_memory(err);
    if (!tc_subject_tells(subject))
        return TC_OK;

    const tc_snapshot *last =
        tc_outcomes_compare(state->last_outcome, subject->outcome) ? state->last_read : NULL;
    if (!last || tc_outcomes_compare(subject->outcome, state->last_outcome)) {
        state->last_read = snapshot;
        state->last_outcome = subject->outcome;
    }
    return last ? compare_with_last(step, last, subject, options, scratch, err) : TC_OK;
}

tc_status tc_history_read(tc_history *out, const char *server, const tc_drift_options *options,
                          tc_error *err)
{
    tc_drift_options named = *options;
    series_state state = {.series = ""};
    tc_arena scratch = {0};
    tc_status status = TC_OK;

    /* A server that is asked for by name is not set aside. */
    named.scope.include_tests = named.scope.include_attacks = true;
    named.scope.split = TC_SPLIT_ALL;
    out->server = server;
    for (size_t i = 0; status == TC_OK && i < options->all->count; i++) {
        const tc_snapshot *snapshot = &options->all->items[i];

        if (strcmp(snapshot->series, state.series) != 0)
            state = (series_state){.series = snapshot->series};
        tc_arena_reset(&scratch);
        status = add_step(out, &state, snapshot, &named, &scratch, err);
    }
    tc_arena_free(&scratch);
    return status;
}

void tc_history_free(tc_history *history)
{
    for (size_t i = 0; i < history->count; i++)
        tc_drift_free(&history->steps[i].drift);
    free(history->steps);
    *history = (tc_history){0};
}
