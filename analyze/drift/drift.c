#include "analyze/drift/drift.h"

#include <stdlib.h>

#include "analyze/drift/steps.h"
#include "base/array.h"
#include "base/map.h"

const char *tc_change_kind_name(tc_change_kind kind)
{
    static const char *const names[] = {"added", "removed", "edited"};

    return names[kind];
}

const char *tc_presence_name(tc_presence_kind kind)
{
    static const char *const names[TC_PRESENCE_KINDS] = {
        "came", "went", "unreadable", "readable", "not_reached", "newly_reached",
    };

    return names[kind];
}

const tc_snapshot *tc_snapshot_before(const tc_snapshots *all, const tc_snapshot *snapshot)
{
    for (size_t i = (size_t)(snapshot - all->items); i-- > 0;) {
        if (strcmp(all->items[i].series, snapshot->series) != 0)
            break;
        if (all->items[i].unit == snapshot->unit)
            return &all->items[i];
    }
    return NULL;
}

bool tc_change_is_in(const tc_change *change, tc_drift_section section)
{
    if (section == TC_DRIFT_REGRESSIONS)
        return change->regression;
    if (section == TC_DRIFT_UNSCANNED)
        return change->unscanned != NULL;
    if (section == TC_DRIFT_RETURNED)
        return change->returned;
    if (change->basis != TC_AGAINST_OLD)
        return false;
    switch (section) {
    case TC_DRIFT_PERMISSIVE:
        return change->hints_loosened || change->hints_reassuring;
    case TC_DRIFT_MONEY:
        return change->money != TC_MONEY_NO_KIND;
    case TC_DRIFT_ADDED:
        return change->kind == TC_TOOL_ADDED;
    case TC_DRIFT_REMOVED:
        return change->kind == TC_TOOL_REMOVED;
    case TC_DRIFT_EDITED:
        return change->kind == TC_TOOL_EDITED;
    default:
        return true;
    }
}

size_t tc_drift_count(const tc_drift *drift, tc_drift_section section)
{
    size_t count = 0;

    for (size_t i = 0; i < drift->change_count; i++)
        count += tc_change_is_in(&drift->changes[i], section);
    return count;
}

bool tc_subject_tells(const tc_subject *subject)
{
    return tc_outcome_is_read(subject->outcome) || subject->server.instructions.len > 0 ||
           subject->others.len > 0;
}

/* What is remembered of a server in OLD: enough to see that it has not changed. */
typedef struct {
    tc_outcome outcome;
    int64_t list_id;
    tc_digest own_text;
    bool tells, in_new;
} old_server;

typedef struct {
    tc_drift *drift;
    const tc_drift_options *options;
    tc_map index; /* of `servers` */
    old_server *servers;
    size_t cap;
    tc_map unmatched; /* read in NEW but not in OLD; the value is 1 while it needs a comparison */
    tc_arena scratch;
} matching;

static tc_status add_presence(tc_drift *drift, tc_presence_kind kind, const char *server,
                              tc_outcome outcome, tc_error *err)
{
    if (!TC_RESERVE(drift->presences, drift->presence_cap, drift->presence_count + 1))
        return tc_fail_memory(err);
    drift->presences[drift->presence_count++] =
        (tc_presence){kind, tc_arena_text(&drift->arena, server), outcome};
    return drift->arena.failed ? tc_fail_memory(err) : TC_OK;
}

static tc_status remember_old(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    matching *m = context;
    tc_map_entry *entry = tc_map_put(&m->index, tc_str_of(subject->name), NULL);

    (void)result;
    if (!entry || !TC_RESERVE(m->servers, m->cap, m->index.count))
        return tc_fail_memory(err);
    entry->value = m->index.count - 1;
    m->servers[entry->value] = (old_server){subject->outcome, subject->list_id,
                                            tc_own_text_digest(subject), tc_subject_tells(subject)};
    return TC_OK;
}

static tc_status compare_server(matching *m, const old_server *known, const tc_subject *after,
                                tc_error *err)
{
    tc_drift *drift = m->drift;
    tc_digest own_text = tc_own_text_digest(after);
    size_t first = drift->change_count;
    const tc_subject *before = NULL;
    bool changed = false, in_words = false;

    drift->compared += tc_outcome_is_read(known->outcome) == tc_outcome_is_read(after->outcome);
    if (known->list_id == after->list_id &&
        memcmp(&known->own_text, &own_text, sizeof own_text) == 0)
        return TC_OK;
    tc_arena_reset(&m->scratch);
    tc_status status = tc_subject_find(&before, m->options->scope.store, drift->before->id,
                                       after->name, &m->scratch, err);
    if (status == TC_OK && before)
        status = tc_drift_add_changes(drift, before, after, TC_AGAINST_OLD, m->options, err);
    for (size_t i = first; i < drift->change_count; i++) {
        const tc_change *change = &drift->changes[i];

        changed |= change->basis == TC_AGAINST_OLD;
        for (size_t j = 0; change->basis == TC_AGAINST_OLD && j < change->edit_count; j++)
            in_words |= tc_field_named(drift->edits.items[change->first_edit + j].member) &
                        (TC_FIELD_NAME | TC_FIELD_DESCRIPTION);
    }
    drift->changed += changed;
    drift->changed_in_words += in_words;
    return status;
}

static tc_status meet_new(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    matching *m = context;
    const tc_map_entry *entry = tc_map_find(&m->index, tc_str_of(subject->name));
    old_server *known = entry ? &m->servers[entry->value] : NULL;
    bool is_read = tc_outcome_is_read(subject->outcome);
    tc_presence_kind kind = m->drift->before->complete ? TC_SERVER_CAME : TC_SERVER_NEWLY_REACHED;
    tc_status status = TC_OK;

    (void)result;
    if (known) {
        known->in_new = true;
        kind = is_read ? TC_SERVER_READABLE : TC_SERVER_UNREADABLE;
    }
    if (!known || tc_outcome_is_read(known->outcome) != is_read)
        status = add_presence(m->drift, kind, subject->name, subject->outcome, err);
    if (status != TC_OK || !tc_subject_tells(subject))
        return status;
    if (known && known->tells && tc_outcomes_compare(known->outcome, subject->outcome))
        return compare_server(m, known, subject, err);
    return tc_map_put(&m->unmatched, tc_str_of(subject->name), NULL) ? TC_OK : tc_fail_memory(err);
}

static tc_status add_missing(const matching *m, tc_error *err)
{
    tc_presence_kind kind = m->drift->after->complete ? TC_SERVER_WENT : TC_SERVER_NOT_REACHED;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < m->index.count; i++) {
        if (!m->servers[i].in_new)
            status = add_presence(m->drift, kind, m->index.entries[i].key.ptr,
                                  m->servers[i].outcome, err);
    }
    return status;
}

/* A server that passes can hold no regression, and most do. */
static tc_status mark_suspect(const tc_subject *subject, const tc_findings *findings, void *context,
                              tc_error *err)
{
    matching *m = context;
    tc_map_entry *server = tc_map_find(&m->unmatched, tc_str_of(subject->name));

    (void)err;
    if (server && findings)
        server->value = tc_gate_of(findings, m->options->fail_on) != TC_GATE_PASSED;
    return TC_OK;
}

static tc_status compare_suspect(matching *m, tc_map_entry *server, tc_basis basis, tc_error *err)
{
    static const tc_subject nothing = {.outcome = TC_OUTCOME_NO_TOOLS};
    tc_store *store = m->options->scope.store;
    const tc_subject *before = &nothing;
    const tc_subject *after = NULL;
    tc_status status = TC_OK;

    tc_arena_reset(&m->scratch);
    if (basis == TC_AGAINST_EARLIER)
        status = tc_subject_find(&before, store, m->drift->before->id, server->key.ptr, &m->scratch,
                                 err);
    if (status == TC_OK && before && tc_subject_tells(before))
        status =
            tc_subject_find(&after, store, m->drift->after->id, server->key.ptr, &m->scratch, err);
    if (status != TC_OK || !after || !tc_outcomes_compare(before->outcome, after->outcome))
        return status;
    server->value = 0;
    return tc_drift_add_changes(m->drift, before, after, basis, m->options, err);
}

static tc_status compare_suspects(matching *m, tc_basis basis, tc_error *err)
{
    size_t first = m->drift->change_count;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < m->unmatched.count; i++) {
        if (m->unmatched.entries[i].value)
            status = compare_suspect(m, &m->unmatched.entries[i], basis, err);
    }
    return status == TC_OK ? tc_drift_find_gains(m->drift, first, m->options, err) : status;
}

/*
 * Neither a failed harvest nor a new name may let a poisoned definition in unseen. So a server that
 * OLD did not read is held against its last reading in the series, or against nothing.
 */
static tc_status bridge_gaps(matching *m, tc_error *err)
{
    tc_drift *drift = m->drift;
    const tc_snapshot *before = drift->before;
    tc_status status =
        tc_drift_scan(drift, drift->after, &m->unmatched,
                      (tc_detection){.visit = mark_suspect, .context = m}, m->options, err);

    while (status == TC_OK && (drift->before = tc_snapshot_before(m->options->all, drift->before)))
        if (drift->before != drift->after)
            status = compare_suspects(m, TC_AGAINST_EARLIER, err);
    drift->before = before;
    return status == TC_OK ? compare_suspects(m, TC_AGAINST_NOTHING, err) : status;
}

tc_status tc_drift_measure(tc_drift *out, const tc_snapshot *before, const tc_snapshot *after,
                           const tc_drift_options *options, tc_error *err)
{
    matching m = {.drift = out, .options = options};
    tc_scope scope = options->scope;

    if (before->unit != after->unit)
        return tc_fail(err, TC_EINPUT, "%s counts %ss and %s counts %ss: they cannot be compared",
                       before->source, tc_unit_name(before->unit), after->source,
                       tc_unit_name(after->unit));
    out->before = scope.snapshot = before;
    out->after = after;
    tc_status status = tc_walk(&scope, &(tc_walker){.context = &m, .consume = remember_old}, err);
    scope.snapshot = after;
    if (status == TC_OK)
        status = tc_walk(&scope, &(tc_walker){.context = &m, .consume = meet_new}, err);
    if (status == TC_OK)
        status = add_missing(&m, err);
    if (status == TC_OK)
        status = tc_drift_find_gains(out, 0, options, err);
    if (status == TC_OK)
        status = bridge_gaps(&m, err);
    free(m.servers);
    tc_map_free(&m.index);
    tc_map_free(&m.unmatched);
    tc_arena_free(&m.scratch);
    return status;
}

void tc_drift_free(tc_drift *drift)
{
    free(drift->changes);
    free(drift->presences);
    tc_edits_free(&drift->edits);
    tc_arena_free(&drift->arena);
    *drift = (tc_drift){0};
}
