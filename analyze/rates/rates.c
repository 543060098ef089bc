#include "analyze/rates/rates.h"

#include <stdlib.h>

typedef struct {
    tc_rates *rates;
    tc_rates_options options;
    tc_breakdown_tally *breakdown;
    tc_map units, lists, publishers; /* of standings */
    tc_map published;                /* the subjects of each publisher that a name gives */
    tc_clusters annotated;
} tally;

static tc_status count_publisher(tally *t, const tc_subject *subject, tc_standing standing,
                                 tc_error *err)
{
    const char *owner =
        t->rates->snapshot->unit == TC_UNIT_FILE ? subject->repository : subject->name;
    tc_str publisher = owner ? tc_publisher_of(owner) : tc_str_of(subject->name);

    if (owner && publisher.len < strlen(owner)) {
        tc_map_entry *entry = tc_map_put(&t->published, publisher, NULL);

        if (!entry)
            return tc_fail_memory(err);
        entry->value++;
    }
    return tc_standings_add(&t->publishers, publisher, standing, err);
}

static tc_status count_annotated(tally *t, const tc_server *server, tc_error *err)
{
    size_t known = 0, annotated = 0;

    for (size_t i = 0; i < server->tool_count; i++) {
        if (server->tools[i].unknown & TC_FIELD_ANNOTATIONS)
            continue;
        known++;
        annotated += server->tools[i].hints_declared != 0;
    }
    return tc_clusters_add(&t->annotated, annotated, known, err);
}

static tc_status visit(const tc_subject *subject, const tc_findings *findings, void *context,
                       tc_error *err)
{
    tally *t = context;
    tc_str name = tc_str_of(t->options.by_repository && subject->repository ? subject->repository
                                                                            : subject->name);
    tc_str list = {(const char *)&subject->list_id, sizeof subject->list_id};
    tc_standing standing;
    tc_status status;

    t->rates->subjects++;
    t->rates->outcomes[subject->outcome]++;
    if (subject->outcome != TC_OUTCOME_OK)
        return TC_OK;
    t->rates->definitions += subject->server.tool_count;
    standing = tc_standing_of(findings);
    if ((status = tc_standings_add(&t->units, name, standing, err)) != TC_OK ||
        (status = tc_standings_add(&t->lists, list, standing, err)) != TC_OK ||
        (status = count_publisher(t, subject, standing, err)) != TC_OK ||
        (status = count_annotated(t, &subject->server, err)) != TC_OK)
        return status;
    return tc_breakdown_add(t->breakdown, (size_t)(tc_map_find(&t->units, name) - t->units.entries),
                            subject, findings, err);
}

static tc_rate_range range_of(size_t at_least, size_t at_most, size_t of, const char *unit)
{
    tc_rate_range range = {tc_rate_of(at_least, of, unit), tc_rate_of(at_most, of, unit)};

    if (at_least < at_most) {
        range.at_least.bound = TC_BOUND_FLOOR;
        range.at_most.bound = TC_BOUND_CEILING;
    }
    return range;
}

static void finish_labels(tc_rates *rates)
{
    const tc_verdicts *all = &rates->by.verdicts;

    rates->false_alarms =
        range_of(all->wrong, all->gated - all->right, rates->gated.of, rates->unit);
    rates->precision = range_of(all->right, all->gated - all->wrong, all->gated, rates->unit);
    if (rates->gated.bound == TC_BOUND_FLOOR && all->right + all->wrong == all->gated)
        rates->false_alarms.at_least.bound = rates->false_alarms.at_most.bound = TC_BOUND_FLOOR;
    if (all->gated == 0)
        rates->precision.at_least = rates->precision.at_most = tc_rate_refusal("nothing is gated");
    if (tc_rate_is_refused(&rates->gated))
        rates->false_alarms = rates->precision = (tc_rate_range){rates->gated, rates->gated};
}

static void finish_publishers(const tally *t)
{
    tc_rates *rates = t->rates;
    tc_publishers *out = &rates->publishers;
    const tc_map_entry *largest = NULL;

    for (size_t i = 0; i < t->published.count; i++)
        if (!largest || t->published.entries[i].value > largest->value)
            largest = &t->published.entries[i];
    if (!largest) {
        out->share = out->gated = tc_rate_refusal("no name gives a publisher");
        return;
    }
    *out = (tc_publishers){
        t->publishers.count,
        tc_arena_str(&rates->by.arena, largest->key).ptr,
        tc_rate_of(largest->value, rates->outcomes[TC_OUTCOME_OK],
                   tc_unit_name(rates->snapshot->unit)),
        tc_gates_rate_over(&rates->gates, &t->publishers, "publisher", t->options.fail_on),
    };
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    tally *t = context;
    tc_rates *rates = t->rates;
    tc_severity fail_on = t->options.fail_on;

    rates->distinct_lists = t->lists.count;
    rates->undecided = t->units.count - tc_standings_count(&t->units, fail_on).of;
    rates->gated = tc_gates_rate_over(&rates->gates, &t->units, rates->unit, fail_on);
    rates->gated_distinct = tc_gates_rate_over(&rates->gates, &t->lists, "tool list", fail_on);
    rates->annotated = tc_rate_of_adoption(tc_rate_clustered(&t->annotated, "definition"),
                                           rates->snapshot, TC_FIELD_ANNOTATIONS);
    finish_publishers(t);
    status = tc_breakdown_end(t->breakdown, &t->units, rates->unit, &rates->gated, status, err);
    finish_labels(rates);
    free(t->annotated.items);
    tc_map_free(&t->units);
    tc_map_free(&t->lists);
    tc_map_free(&t->publishers);
    tc_map_free(&t->published);
    return status;
}

void tc_rates_join(tc_rates *out, tc_pass *pass, tc_detector *detector, tc_rates_options options)
{
    const tc_snapshot *snapshot = pass->scope.snapshot;
    tally *t = tc_arena_alloc(&pass->arena, sizeof *t);

    options.by_repository &= snapshot->unit == TC_UNIT_FILE;
    *out =
        (tc_rates){snapshot, options.by_repository ? "repository" : tc_unit_name(snapshot->unit)};
    if (!t)
        return;
    *t = (tally){out, options, tc_breakdown_begin(&out->by, &out->gates, options, &pass->arena)};
    tc_gates_join(&out->gates, pass, detector);
    tc_pass_detect(pass, (tc_detection){{detector}, visit, t}, end);
}

void tc_rates_free(tc_rates *rates)
{
    tc_gates_free(&rates->gates);
    tc_arena_free(&rates->by.arena);
    *rates = (tc_rates){0};
}
