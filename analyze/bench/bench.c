#include "analyze/bench/bench.h"

#include <math.h>

#include "analyze/bench/agreement.h"
#include "analyze/detect/stamp.h"
#include "analyze/rates/gates.h"
#include "analyze/recall/recall.h"
#include "analyze/stats/show.h"
#include "base/clock.h"
#include "base/version.h"

enum { SEVERITIES = TC_CRITICAL + 1 };

/* One scanner's turn. */
typedef struct {
    const tc_bench *bench;
    tc_detector *detector;
    json_t *snapshots, *attacks, *all_attacks;
    tc_map *servers; /* the standing of each distinct name */
    bool is_floor[SEVERITIES], is_tuned;
    double seconds;
} turn;

static json_t *seconds_json(double seconds)
{
    return json_real(round(seconds * 1000) / 1000);
}

/* The time since `began`, less that of starting the scanner for each of so many walks. */
static double lap(turn *t, int64_t began, size_t walks)
{
    const double starting = t->detector->restarts ? (double)walks * t->detector->startup : 0;
    const double seconds = fmax(0, (double)(tc_clock_ms() - began) / 1000 - starting);

    t->seconds += seconds;
    return seconds;
}

/* Adds the rate at --fail-on as `key`, and those at every severity. */
static json_t *with_rates(json_t *object, const turn *t, const char *key,
                          const tc_rate rates[SEVERITIES], bool is_tuned)
{
    json_t *each = json_object();

    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++)
        each = tc_json_with(each, tc_severity_name(severity), tc_rate_json(&rates[severity]));
    object = tc_json_with(object, key, tc_rate_json(&rates[t->bench->fail_on]));
    return tc_json_with(tc_json_with(object, "by_severity", each), "tuned_on",
                        json_boolean(is_tuned));
}

/* The rate over the publishers of some servers, each gated if any of its servers is. */
static json_t *publishers_json(const turn *t, const tc_map *servers, tc_rate over_servers)
{
    tc_map publishers = {0};
    tc_status status = TC_OK;
    bool is_named = false;
    tc_rate rate = over_servers;

    for (size_t i = 0; status == TC_OK && i < servers->count; i++) {
        const tc_map_entry *server = &servers->entries[i];
        const tc_str publisher = tc_publisher_of(server->key.ptr);

        is_named |= publisher.len < server->key.len;
        status = tc_standings_add(&publishers, publisher, server->value, NULL);
    }
    if (!is_named) {
        rate = tc_rate_refusal("no name gives a publisher");
    } else if (!tc_rate_is_refused(&rate)) {
        const tc_cluster gated = tc_standings_count(&publishers, t->bench->fail_on);

        rate = tc_rate_of(gated.count, gated.of, "publisher");
        rate.bound = over_servers.bound;
    }
    tc_map_free(&publishers);
    return status == TC_OK ? tc_rate_json(&rate) : NULL;
}

static tc_status add_snapshot(turn *t, const tc_gates *gates, double seconds, tc_error *err)
{
    const tc_snapshot *snapshot = gates->snapshot;
    const bool is_tuned = tc_detector_was_tuned_on(t->detector, snapshot->source);
    const tc_map *subjects = &gates->subjects;
    json_t *item = tc_json_with(tc_snapshot_json(snapshot), "label", tc_json_text(snapshot->label));
    tc_status status = TC_OK;
    tc_rate rates[SEVERITIES];

    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++)
        rates[severity] = tc_gates_rate(gates, severity);
    item = with_rates(item, t, "gated", rates, is_tuned);
    if (snapshot->unit == TC_UNIT_SERVER)
        item = tc_json_with(item, "publishers",
                            publishers_json(t, subjects, rates[t->bench->fail_on]));
    item = tc_json_with(
        item, "undecided",
        tc_json_count(subjects->count - tc_standings_count(subjects, t->bench->fail_on).of));
    item = tc_json_with(item, "coverage_confirmed", json_boolean(!gates->caveats.unconfirmed));
    t->snapshots = tc_json_push(t->snapshots, tc_json_with(item, "seconds", seconds_json(seconds)));
    if (snapshot->unit != TC_UNIT_SERVER || tc_rate_is_refused(&rates[t->bench->fail_on]))
        return TC_OK;
    t->is_tuned |= is_tuned;
    for (size_t i = 0; i < SEVERITIES; i++)
        t->is_floor[i] |= rates[i].bound == TC_BOUND_FLOOR || tc_rate_is_refused(&rates[i]);
    for (size_t i = 0; status == TC_OK && i < subjects->count; i++)
        status =
            tc_standings_add(t->servers, subjects->entries[i].key, subjects->entries[i].value, err);
    return status;
}

static tc_status measure_snapshot(turn *t, const tc_snapshot *snapshot, tc_error *err)
{
    const int64_t began = tc_clock_ms();
    tc_pass pass = {t->bench->scope};
    tc_gates gates;
    tc_status status;

    pass.scope.snapshot = snapshot;
    tc_gates_join(&gates, &pass, t->detector);
    if ((status = tc_pass_run(&pass, err)) == TC_OK)
        status = add_snapshot(t, &gates, lap(t, began, 1), err);
    tc_gates_free(&gates);
    return status;
}

static void add_attacks(turn *t, const tc_recall recalls[SEVERITIES])
{
    bool any_tuned = false;

    /* The first group is that of all sets, and comes last here. */
    for (size_t i = 1; i <= recalls->group_count; i++) {
        const size_t at = i % recalls->group_count;
        const char *set = recalls->groups[at].set;
        const bool is_tuned = set ? tc_detector_was_tuned_on(t->detector, set) : any_tuned;
        tc_rate rates[SEVERITIES];
        json_t *item;

        if (recalls->groups[at].category)
            continue;
        for (size_t severity = 0; severity < SEVERITIES; severity++)
            rates[severity] = recalls[severity].groups[at].caught;
        any_tuned |= is_tuned;
        item = with_rates(json_pack("{s:o}", "source", tc_json_text(set)), t, "caught", rates,
                          is_tuned);
        if (set)
            t->attacks = tc_json_push(t->attacks, item);
        else
            t->all_attacks = item;
    }
}

static tc_status measure_attacks(turn *t, tc_error *err)
{
    const tc_bench *bench = t->bench;
    const int64_t began = tc_clock_ms();
    tc_recall recalls[SEVERITIES];
    tc_status status;

    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++)
        recalls[severity] = (tc_recall){t->detector, severity};
    status = tc_recalls_measure(recalls, SEVERITIES, bench->attacks, bench->scope.split,
                                bench->scope.threads, err);
    lap(t, began, bench->attacks->sets.count);
    if (status == TC_OK)
        add_attacks(t, recalls);
    for (size_t i = 0; i < SEVERITIES; i++)
        tc_recall_free(&recalls[i]);
    return status;
}

static json_t *distinct_json(const turn *t)
{
    tc_rate rates[SEVERITIES];

    for (tc_severity severity = TC_INFO; severity <= TC_CRITICAL; severity++) {
        const tc_cluster gated = tc_standings_count(t->servers, severity);

        rates[severity] = tc_rate_of(gated.count, gated.of, "server");
        if (t->is_floor[severity])
            rates[severity].bound = TC_BOUND_FLOOR;
    }
    return tc_json_with(with_rates(json_object(), t, "gated", rates, t->is_tuned), "publishers",
                        publishers_json(t, t->servers, rates[t->bench->fail_on]));
}

/* Takes over the turn's values. */
static json_t *scanner_json(const turn *t)
{
    const tc_detector *detector = t->detector;
    const json_t *about = detector->about;

    return json_pack("{s:o, s:o, s:o, s:o, s:s, s:o, s:o, s:o, s:o, s:o, s:o}", "name",
                     tc_json_text(detector->name), "title",
                     tc_json_string(tc_json_get_str(about, "name")), "version",
                     !detector->external ? json_string(TC_VERSION)
                                         : tc_json_string(tc_json_get_str(about, "version")),
                     "settings", tc_json_string(tc_json_get_str(about, "settings")), "digest",
                     detector->digest, "startup_seconds", seconds_json(detector->startup),
                     "seconds", seconds_json(t->seconds), "snapshots", t->snapshots, "distinct",
                     distinct_json(t), "attacks", t->attacks, "all_attacks", t->all_attacks);
}

tc_status tc_bench_run(json_t **out, const tc_bench *bench, tc_error *err)
{
    tc_map servers[TC_BENCH_MAX_SCANNERS] = {{0}};
    json_t *scanners = json_array(), *result;
    tc_status status = TC_OK;

    for (size_t i = 0; status == TC_OK && i < bench->count; i++) {
        turn t = {bench, bench->detectors[i], json_array(), json_array(), json_null(), &servers[i]};

        for (size_t at = 0; status == TC_OK && at < bench->snapshots->count; at++)
            status = measure_snapshot(&t, &bench->snapshots->items[at], err);
        if (status == TC_OK && bench->attacks->store)
            status = measure_attacks(&t, err);
        scanners = tc_json_push(scanners, scanner_json(&t));
    }
    result =
        json_pack("{s:s, s:o, s:o}", "fail_on", tc_severity_name(bench->fail_on), "scanners",
                  scanners, "agreement", tc_agreement_json(servers, bench->count, bench->fail_on));
    for (size_t i = 0; i < bench->count; i++)
        tc_map_free(&servers[i]);
    if (status == TC_OK && !result)
        status = tc_fail_memory(err);
    if (status == TC_OK)
        *out = json_incref(result);
    json_decref(result);
    return status;
}

bool tc_bench_has_figure(const json_t *result)
{
    tc_json_each(scanner, json_object_get(result, "scanners")) {
        if (json_object_get(json_object_get(json_object_get(scanner, "all_attacks"), "caught"),
                            "of"))
            return true;
        tc_json_each(item, json_object_get(scanner, "snapshots"))
            if (json_object_get(json_object_get(item, "gated"), "of"))
                return true;
    }
    return false;
}

const char *tc_bench_title(const json_t *scanner)
{
    const char *title = tc_json_get_text(scanner, "title");

    return title ? title : tc_json_get_text(scanner, "name");
}
