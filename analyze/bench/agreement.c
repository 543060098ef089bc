#include "analyze/bench/agreement.h"

#include "analyze/bench/bench.h"

/* How many scanners gate the server, and the last that does. False unless all decided it. */
static bool votes_on(size_t *votes, size_t *last, tc_str name, const tc_map *servers, size_t count,
                     tc_severity fail_on)
{
    *votes = 0;
    for (size_t i = 0; i < count; i++) {
        const tc_map_entry *entry = tc_map_find(&servers[i], name);
        const tc_gate gate = entry ? tc_standing_at(entry->value, fail_on) : TC_GATE_INCOMPLETE;

        if (gate == TC_GATE_INCOMPLETE)
            return false;
        if (gate == TC_GATE_GATED) {
            ++*votes;
            *last = i;
        }
    }
    return true;
}

json_t *tc_agreement_json(const tc_map *servers, size_t count, tc_severity fail_on)
{
    json_t *own[TC_BENCH_MAX_SCANNERS], *alone = json_array(), *by_all = json_array();
    json_t *by_count = json_array();
    size_t tally[TC_BENCH_MAX_SCANNERS + 1] = {0}, decided = 0, votes, last = 0;

    for (size_t i = 0; i < count; i++)
        own[i] = json_array();
    for (size_t i = 0; i < servers->count; i++) {
        const tc_str name = servers->entries[i].key;

        if (!votes_on(&votes, &last, name, servers, count, fail_on))
            continue;
        decided++;
        tally[votes]++;
        if (votes == 1)
            own[last] = tc_json_push(own[last], tc_json_string(name));
        if (votes == count)
            by_all = tc_json_push(by_all, tc_json_string(name));
    }
    for (size_t i = 0; i < count; i++) {
        by_count = tc_json_push(by_count, tc_json_count(tally[i + 1]));
        alone = tc_json_push(alone, own[i]);
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "servers", tc_json_count(decided), "gated",
                     tc_json_count(decided - tally[0]), "by_count", by_count, "alone", alone,
                     "by_all", by_all);
}
