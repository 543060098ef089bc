/*
 * The findings that changed definitions have gained, in three steps: take every finding of the new
 * version, strike those that the old one had, and look for the rest in earlier snapshots.
 */
#include "analyze/drift/matches.h"
#include "analyze/drift/steps.h"

/* Scanning servers one by one pays while they are fewer than this part of the snapshot. */
enum { FEW_SERVERS_DIVISOR = 16 };

/* An old finding is held against so many of its tool's gains; any further ones stay gains. */
enum { MAX_TRIED = 1000 };

typedef struct gain_search gain_search;

/* One scan of a snapshot. */
typedef struct {
    const tc_snapshot *snapshot;
    tc_fields supplied;
    bool (*wants)(const tc_change *change);
    bool by_name; /* findings belong to a change by tool name, rather than by index */
    bool is_new;  /* else the index is that of the old version */
    tc_status (*meet)(gain_search *search, tc_change *change, const tc_hit *hit, tc_error *err);
} scan_step;

struct gain_search {
    tc_drift *drift;
    size_t first;
    const tc_drift_options *options;
    const scan_step *step;
    const tc_subject *subject; /* in hand */
    tc_map servers;            /* to the first of their changes */
    tc_map tools;              /* of the server in hand, to their change */
    const tc_change *last_change;
    tc_gain *last_gain;
};

static bool is_served(const tc_change *change)
{
    return change->kind != TC_TOOL_REMOVED;
}

static bool is_edited(const tc_change *change)
{
    return change->kind == TC_TOOL_EDITED;
}

static bool is_edited_with_gains(const tc_change *change)
{
    return is_edited(change) && change->gains;
}

static bool has_unexplained_gain(const tc_change *change)
{
    const tc_gain *gain = change->gains;

    while (gain && gain->seen_in)
        gain = gain->next;
    return gain != NULL;
}

static bool contains(tc_str text, tc_str part)
{
    return part.len == 0 || (text.len > 0 && memmem(text.ptr, text.len, part.ptr, part.len));
}

/*
 * A finding stays the same when its text moves or is reworded. But a new match that is put beside
 * an old one is a gain, or a false alarm would be a place to hide.
 */
static bool is_same_finding(const tc_finding *earlier, const tc_finding *later)
{
    tc_str old_match = tc_finding_evidence(earlier);
    tc_str new_match = tc_finding_evidence(later);

    if (strcmp(earlier->code, later->code) != 0)
        return false;
    if (!tc_str_equal(earlier->location, later->location))
        return tc_str_equal(old_match, new_match) && tc_str_equal(earlier->text, later->text);
    return contains(earlier->text, new_match) || !contains(later->text, old_match) ||
           contains(new_match, old_match);
}

static tc_status take_finding(gain_search *search, tc_change *change, const tc_hit *hit,
                              tc_error *err)
{
    bool gates = hit->finding.severity >= search->options->fail_on;

    if (!gates && is_edited(change) && (tc_field_at(hit->finding.location) & ~change->compared))
        return TC_OK;

    tc_gain *gain = tc_arena_alloc(&search->drift->arena, sizeof *gain);
    if (!gain)
        return tc_fail_memory(err);
    gain->hit = tc_hit_keep(*hit, &search->drift->arena);
    gain->gates = gates;

    /* Findings come tool by tool, so the last gain taken is nearly always this list's end. */
    tc_gain **end = search->last_change == change ? &search->last_gain->next : &change->gains;
    while (*end)
        end = &(*end)->next;
    *end = search->last_gain = gain;
    search->last_change = change;
    if (!gates || !is_edited(change))
        return TC_OK;

    tc_matches *matches = tc_arena_alloc(&search->drift->arena, sizeof *matches);
    if (!(gain->matches = matches))
        return tc_fail_memory(err);
    return tc_matches_find(matches, &hit->finding, search->subject, search->step->supplied,
                           search->options, err);
}

/* Whether the gain's text matches more often than the old one. If so it now points at a new match.
 */
static tc_status matches_more(bool *more, gain_search *search, tc_gain *gain, const tc_finding *old,
                              tc_error *err)
{
    tc_finding *later = &gain->hit.finding;
    tc_matches before = {0};

    if (!gain->matches || gain->matches->count < 2 || tc_str_equal(old->text, later->text))
        return TC_OK;
    tc_status status = tc_matches_find(&before, old, search->subject, search->step->supplied,
                                       search->options, err);
    *more = gain->matches->count > before.count || gain->matches->count == TC_MAX_MATCHES;
    for (size_t i = 1;
         *more && i < gain->matches->count && contains(old->text, tc_finding_evidence(later));
         i++) {
        later->start = gain->matches->items[i].start;
        later->end = gain->matches->items[i].end;
    }
    return status;
}

/* An old finding strikes one gain: that in its own place, if there is one. */
static tc_status strike_finding(gain_search *search, tc_change *change, const tc_hit *hit,
                                tc_error *err)
{
    bool more = false;
    bool gated = hit->finding.severity >= search->options->fail_on;
    tc_gain **match = NULL;
    size_t tried = 0;

    for (tc_gain **link = &change->gains; *link && tried++ < MAX_TRIED; link = &(*link)->next) {
        const tc_finding *later = &(*link)->hit.finding;
        bool in_place = tc_str_equal(later->location, hit->finding.location);

        if ((match && !in_place) || (!gated && (*link)->gates) ||
            !is_same_finding(&hit->finding, later))
            continue;
        match = link;
        if (in_place)
            break;
    }
    tc_status status = match ? matches_more(&more, search, *match, &hit->finding, err) : TC_OK;
    if (match && !more)
        *match = (*match)->next;
    return status;
}

static tc_status recognise_finding(gain_search *search, tc_change *change, const tc_hit *hit,
                                   tc_error *err)
{
    size_t tried = 0;

    (void)err;
    for (tc_gain *gain = change->gains; gain && tried++ < MAX_TRIED; gain = gain->next) {
        if (!gain->seen_in && is_same_finding(&hit->finding, &gain->hit.finding))
            gain->seen_in = search->step->snapshot;
    }
    return TC_OK;
}

static tc_str tool_key(const scan_step *step, const size_t *index, tc_str name)
{
    if (!step->by_name)
        return (tc_str){(const char *)index, sizeof *index};
    return *index == TC_NO_TOOL ? TC_STR("\xff") : name;
}

static tc_change *change_at(const gain_search *search, size_t index, tc_str name)
{
    const tc_map_entry *entry = tc_map_find(&search->tools, tool_key(search->step, &index, name));

    return entry ? &search->drift->changes[entry->value] : NULL;
}

static bool index_tools(gain_search *search, size_t first)
{
    const scan_step *step = search->step;
    const tc_drift *drift = search->drift;

    tc_map_clear(&search->tools);
    for (size_t i = first;
         i < drift->change_count && drift->changes[i].server == drift->changes[first].server; i++) {
        const tc_change *change = &drift->changes[i];
        const size_t *index = step->is_new ? &change->after.index : &change->before.index;

        if (step->wants(change) &&
            !tc_map_set(&search->tools, tool_key(step, index, change->tool), i))
            return false;
    }
    return true;
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    gain_search *search = context;
    const scan_step *step = search->step;
    const tc_map_entry *server = tc_map_find(&search->servers, tc_str_of(subject->name));

    if (!server || !findings)
        return TC_OK;
    if (!index_tools(search, server->value))
        return tc_fail_memory(err);

    tc_status status = TC_OK;

    search->subject = subject;
    for (size_t i = 0; status == TC_OK && i < findings->count; i++) {
        tc_hit hit = tc_hit_of(step->snapshot, subject, &findings->items[i]);
        tc_change *change = change_at(search, hit.finding.tool, hit.finding.tool_name);

        if (change)
            status = step->meet(search, change, &hit, err);
    }
    for (size_t i = 0; step->meet == take_finding && i < findings->unscanned_count; i++) {
        tc_change *change = change_at(search, findings->unscanned[i].tool, TC_STR(""));

        if (change && !change->unscanned)
            change->unscanned = tc_arena_text(&search->drift->arena, findings->unscanned[i].reason);
    }
    return search->drift->arena.failed ? tc_fail_memory(err) : status;
}

static tc_status index_servers(gain_search *search, tc_error *err)
{
    tc_map_clear(&search->servers);
    for (size_t i = search->first; i < search->drift->change_count; i++) {
        const tc_change *change = &search->drift->changes[i];
        bool added = false;

        if (!search->step->wants(change))
            continue;
        tc_map_entry *entry = tc_map_put(&search->servers, tc_str_of(change->server), &added);
        if (!entry)
            return tc_fail_memory(err);
        if (added)
            entry->value = i;
    }
    return TC_OK;
}

tc_status tc_drift_scan(tc_drift *drift, const tc_snapshot *snapshot, const tc_map *servers,
                        tc_detection detection, const tc_drift_options *options, tc_error *err)
{
    tc_detector *detector = detection.detectors[0] = options->detector;
    tc_scope scope = options->scope;
    size_t count = servers->count;
    tc_status status = TC_OK;

    scope.snapshot = snapshot;
    scope.scan_toolless = true;

    /* An external scanner costs a process each time, so it gets the snapshot at once. */
    bool one_by_one =
        count <= 1 || (!detector->external && count < snapshot->subjects / FEW_SERVERS_DIVISOR);
    for (size_t i = 0; status == TC_OK && i < (one_by_one ? count : 1); i++) {
        scope.server = one_by_one ? servers->entries[i].key.ptr : NULL;
        status = tc_detect(&scope, &detection, err);
        drift->unconfirmed |= detector->unconfirmed;
    }
    return status;
}

static tc_status run_step(gain_search *search, scan_step step, tc_error *err)
{
    tc_snapshot narrowed = *step.snapshot;

    narrowed.supplied = step.supplied;
    search->step = &step;
    tc_status status = index_servers(search, err);
    if (status == TC_OK)
        status =
            tc_drift_scan(search->drift, &narrowed, &search->servers,
                          (tc_detection){.visit = visit, .context = search}, search->options, err);
    search->step = NULL;
    return status;
}

static void sum_up(tc_drift *drift, size_t first)
{
    size_t kept = first;

    for (size_t i = first; i < drift->change_count; i++) {
        tc_change *change = &drift->changes[i];

        for (const tc_gain *gain = change->gains; gain; gain = gain->next) {
            change->regression |= gain->gates;
            change->returned |= gain->seen_in != NULL;
        }
        if (change->basis == TC_AGAINST_OLD || change->regression || change->unscanned)
            drift->changes[kept++] = *change;
    }
    drift->change_count = kept;
}

tc_status tc_drift_find_gains(tc_drift *drift, size_t first, const tc_drift_options *options,
                              tc_error *err)
{
    const tc_snapshot *before = drift->before;
    const tc_snapshot *after = drift->after;
    const scan_step steps[] = {
        {after, after->supplied, is_served, .is_new = true, .meet = take_finding},
        {before, after->supplied, is_edited_with_gains, .meet = strike_finding},
    };
    gain_search search = {.drift = drift, .first = first, .options = options};
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < TC_COUNT(steps); i++)
        status = run_step(&search, steps[i], err);
    for (const tc_snapshot *earlier = tc_snapshot_before(options->all, before);
         status == TC_OK && earlier; earlier = tc_snapshot_before(options->all, earlier)) {
        scan_step step = {earlier,         earlier->supplied, has_unexplained_gain,
                          .by_name = true, .is_new = true,    .meet = recognise_finding};

        status = earlier == after ? TC_OK : run_step(&search, step, err);
    }
    sum_up(drift, first);
    tc_map_free(&search.servers);
    tc_map_free(&search.tools);
    return status;
}
