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
        return change->unscanned;
    if (section == TC_DRIFT_RETURNED)
        return change->returned;
    if (change->across_a_gap)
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

/* What is remembered of a server in OLD: enough to see that it has not changed. */
typedef struct {
    tc_outcome outcome;
    int64_t list_id;
    tc_digest instructions;
    bool in_new;
} old_server;

typedef struct {
    tc_drift *drift;
    const tc_drift_options *options;
    tc_map index; /* of `servers` */
    old_server *servers;
    size_t cap;
    tc_map unmatched; /* read in NEW but not in OLD; the value is 1 once an earlier one is found */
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
                                            tc_sha256(subject->server.instructions), false};
    return TC_OK;
}

static tc_status compare_server(matching *m, const old_server *known, const tc_subject *after,
                                tc_error *err)
{
    tc_drift *drift = m->drift;
    tc_digest instructions = tc_sha256(after->server.instructions);
    size_t first = drift->edits.count;
    const tc_subject *before = NULL;
    size_t changes = drift->change_count;
    bool in_words = false;

    drift->compared++;
    if (known->list_id == after->list_id &&
        memcmp(&known->instructions, &instructions, sizeof instructions) == 0)
        return TC_OK;
    tc_arena_reset(&m->scratch);
    tc_status status = tc_subject_find(&before, m->options->scope.store, drift->before->id,
                                       after->name, &m->scratch, err);
    if (status == TC_OK && before)
        status = tc_drift_add_changes(drift, before, after, m->options, err);
    for (size_t i = first; i < drift->edits.count; i++)
        in_words |=
            tc_field_named(drift->edits.items[i].member) & (TC_FIELD_NAME | TC_FIELD_DESCRIPTION);
    drift->changed += drift->change_count > changes;
    drift->changed_in_words += in_words;
    return status;
}

static tc_status meet_new(const tc_subject *subject, void *result, void *context, tc_error *err)
{
    matching *m = context;
    const tc_map_entry *entry = tc_map_find(&m->index, tc_str_of(subject->name));
    old_server *known = entry ? &m->servers[entry->value] : NULL;
    bool was_read = known && tc_outcome_is_read(known->outcome);
    bool is_read = tc_outcome_is_read(subject->outcome);
    tc_presence_kind kind = m->drift->before->complete ? TC_SERVER_CAME : TC_SERVER_NEWLY_REACHED;

    (void)result;
    if (known) {
        known->in_new = true;
        kind = is_read ? TC_SERVER_READABLE : TC_SERVER_UNREADABLE;
    }
    if (known && was_read == is_read)
        return is_read ? compare_server(m, known, subject, err) : TC_OK;
    if (is_read && !tc_map_put(&m->unmatched, tc_str_of(subject->name), NULL))
        return tc_fail_memory(err);
    return add_presence(m->drift, kind, subject->name, subject->outcome, err);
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

static tc_status compare_unmatched(matching *m, tc_map_entry *server, tc_error *err)
{
    tc_store *store = m->options->scope.store;
    const tc_subject *before = NULL;
    const tc_subject *after = NULL;

    tc_arena_reset(&m->scratch);
    tc_status status =
        tc_subject_find(&before, store, m->drift->before->id, server->key.ptr, &m->scratch, err);
    if (status != TC_OK || !before || !tc_outcome_is_read(before->outcome))
        return status;
    server->value = 1;
    status = tc_subject_find(&after, store, m->drift->after->id, server->key.ptr, &m->scratch, err);
    if (status != TC_OK || !after)
        return status;
    return tc_drift_add_changes(m->drift, before, after, m->options, err);
}

/*
 * One failed harvest must not let a poisoned definition in unseen. So a server that OLD did not
 * read is held against its last reading in the series, for regressions only.
 */
static tc_status bridge_gaps(matching *m, tc_error *err)
{
    tc_drift *drift = m->drift;
    const tc_snapshot *before = drift->before;
    tc_status status = TC_OK;

    while (status == TC_OK &&
           (drift->before = tc_snapshot_before(m->options->all, drift->before))) {
        size_t first = drift->change_count;
        size_t kept = first;

        for (size_t i = 0; status == TC_OK && i < m->unmatched.count; i++) {
            if (m->unmatched.entries[i].value == 0)
                status = compare_unmatched(m, &m->unmatched.entries[i], err);
        }
        if (status == TC_OK && drift->change_count > first)
            status = tc_drift_find_gains(drift, first, m->options, err);
        for (size_t i = first; i < drift->change_count; i++) {
            drift->changes[i].across_a_gap = true;
            if (drift->changes[i].regression || drift->changes[i].unscanned)
                drift->changes[kept++] = drift->changes[i];
        }
        drift->change_count = kept;
    }
    drift->before = before;
    return status;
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
