#include "analyze/rules/stats.h"

#include <limits.h>
#include <stdlib.h>

#include "base/array.h"

/* A slow rule passes all three marks, so that neither a small corpus nor a small pack makes one. */
enum { SLOW_TOTAL_NS = 10000000, SLOW_NS_A_DEFINITION = 1000, SLOW_TIMES_THE_OTHERS = 5 };

/* What is known of one rule on one subject, in two bits. A later state replaces an earlier one. */
typedef enum { NOT_RUN, UNDECIDED, PASSED, HIT } state;
enum { STATE_BITS = 2, STATE_MASK = 3, STATES_A_BYTE = CHAR_BIT / STATE_BITS };

/* A subject or an attack. */
typedef struct {
    tc_population population;
    unsigned char *states;
} row;

struct tc_rule_census {
    tc_detector profiled; /* the pack, with a stopwatch in each worker */
    tc_detector *pack;
    tc_rule_stats *stats;
    tc_severity fail_on;
    const tc_snapshot *snapshot;

    row *rows;
    size_t row_count, row_cap, definitions;
    tc_map subjects[TC_ON_ATTACKS]; /* from a name to its row */
    tc_attack_tally *tallies;       /* one a rule */
    state *found;                   /* in the subject in hand, one a rule */
    tc_arena arena;
};

typedef struct {
    tc_scanner *scanner;
    tc_rule_stats *stats;
    tc_rule_cost costs[];
} worker;

static tc_status prepare(tc_detector *detector, const tc_scope *scope, tc_error *err)
{
    tc_detector *pack = ((tc_rule_census *)detector)->pack;

    return pack->ops->prepare(pack, scope, err);
}

static tc_status worker_new(void **out, const tc_detector *detector, tc_error *err)
{
    worker *me = calloc(1, sizeof *me + detector->rule_count * sizeof me->costs[0]);
    tc_status status = me ? tc_scanner_new(&me->scanner, detector->pack, err) : tc_fail_memory(err);

    if (status != TC_OK) {
        free(me);
        return status;
    }
    me->stats = ((const tc_rule_census *)detector)->stats;
    tc_scanner_profile(me->scanner, me->costs);
    *out = me;
    return TC_OK;
}

static void worker_free(void *ended)
{
    worker *me = ended;

    for (size_t i = 0; i < me->stats->count; i++)
        me->stats->rules[i].nanoseconds += me->costs[i].nanoseconds;
    tc_scanner_free(me->scanner);
    free(me);
}

static tc_status scan(tc_findings *out, const tc_detector *detector, void *me,
                      const tc_subject *subject, tc_fields supplied, tc_error *err)
{
    (void)detector;
    return tc_scan_server(((worker *)me)->scanner, &subject->server, supplied, out, err);
}

tc_status tc_rule_stats_begin(tc_rule_stats *out, tc_detector *pack, tc_severity fail_on,
                              tc_error *err)
{
    static const tc_detector_ops ops = {prepare, worker_new, worker_free, scan, NULL};
    tc_rule_census *census = calloc(1, sizeof *census);
    size_t count = pack->rule_count;

    *out = (tc_rule_stats){.census = census};
    if (!census)
        return tc_fail_memory(err);
    *census = (tc_rule_census){*pack, pack, out, fail_on};
    census->profiled.ops = &ops;
    census->tallies = tc_arena_alloc(&census->arena, count * sizeof *census->tallies);
    census->found = tc_arena_alloc(&census->arena, count * sizeof *census->found);
    out->rules = tc_arena_alloc(&census->arena, count * sizeof *out->rules);
    if (census->arena.failed)
        return tc_fail_memory(err);
    for (; out->count < count; out->count++)
        out->rules[out->count].rule = &pack->rules[out->count];
    return TC_OK;
}

static state state_of(const row *r, size_t rule)
{
    return (state)(r->states[rule / STATES_A_BYTE] >> rule % STATES_A_BYTE * STATE_BITS &
                   STATE_MASK);
}

static void raise_state(row *r, size_t rule, state to)
{
    state from = state_of(r, rule);

    if (to > from)
        r->states[rule / STATES_A_BYTE] ^=
            (unsigned char)((from ^ to) << rule % STATES_A_BYTE * STATE_BITS);
}

static tc_status add_row(tc_rule_census *census, tc_population population, tc_error *err)
{
    unsigned char *states =
        tc_arena_alloc(&census->arena, census->stats->count / STATES_A_BYTE + 1);

    if (!states || !TC_RESERVE(census->rows, census->row_cap, census->row_count + 1))
        return tc_fail_memory(err);
    census->rows[census->row_count++] = (row){population, states};
    census->stats->sizes[population]++;
    return TC_OK;
}

/* Sets `found` and raises the row to it. With an attack, only its poisoned tools count. */
static void record(tc_rule_census *census, row *r, const tc_subject *subject,
                   const tc_findings *findings, const tc_attack *attack)
{
    const tc_rule_info *rules = census->pack->rules;
    size_t count = census->stats->count;
    const tc_finding *found;
    bool blank = false;

    for (size_t i = 0; i < findings->unscanned_count; i++)
        blank = blank || tc_unscanned_is_gap(&findings->unscanned[i]);
    census->definitions += subject->server.tool_count;
    for (size_t i = 0; i < count; i++)
        census->found[i] =
            blank || tc_fields_lacking(census->snapshot, rules[i].needs) ? NOT_RUN : PASSED;
    for (size_t i = 0; i < findings->unscanned_count; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        for (size_t j = 0; (!attack || tc_attack_poisons(attack, miss->tool)) && j < count; j++)
            if (census->found[j] == PASSED && strcmp(rules[j].code, miss->code) == 0)
                census->found[j] = UNDECIDED;
    }
    for (size_t i = 0; (found = tc_findings_unmerged(findings, i)); i++)
        for (size_t j = 0; (!attack || tc_attack_poisons(attack, found->tool)) && j < count; j++)
            if (strcmp(rules[j].id, found->rule) == 0)
                census->found[j] = HIT;
    for (size_t i = 0; i < count; i++)
        raise_state(r, i, census->found[i]);
}

static tc_status visit_subject(const tc_subject *subject, const tc_findings *findings,
                               void *context, tc_error *err)
{
    tc_rule_census *census = context;
    tc_population population = census->snapshot->unit == TC_UNIT_FILE ? TC_ON_FILES : TC_ON_SERVERS;
    tc_status status = TC_OK;
    tc_map_entry *entry;
    bool is_new = false;

    if (!findings)
        return TC_OK;
    if (!(entry = tc_map_put(&census->subjects[population], tc_str_of(subject->name), &is_new)))
        return tc_fail_memory(err);
    if (is_new) {
        entry->value = census->row_count;
        status = add_row(census, population, err);
    }
    if (status == TC_OK)
        record(census, &census->rows[entry->value], subject, findings, NULL);
    return status;
}

tc_status tc_rule_stats_add(tc_rule_stats *stats, const tc_scope *scope, tc_error *err)
{
    tc_rule_census *census = stats->census;

    census->snapshot = scope->snapshot;
    return tc_detect(scope, &(tc_detection){{&census->profiled}, visit_subject, census}, err);
}

static tc_status visit_attack(const tc_attack *attack, const tc_findings *findings, void *context,
                              tc_error *err)
{
    tc_rule_census *census = context;
    tc_status status = add_row(census, TC_ON_ATTACKS, err);

    census->snapshot = attack->set;
    if (status == TC_OK)
        record(census, &census->rows[census->row_count - 1], attack->subject, findings, attack);
    for (size_t i = 0; status == TC_OK && i < census->stats->count; i++)
        if (census->found[i] >= PASSED)
            status = tc_attack_tally_add(&census->tallies[i], attack, census->found[i] == HIT, err);
    return status;
}

tc_status tc_rule_stats_add_attacks(tc_rule_stats *stats, const tc_attacks *attacks, tc_split split,
                                    size_t threads, tc_error *err)
{
    tc_attack_pass pass = {{&stats->census->profiled}, split, threads, visit_attack, stats->census};

    return tc_attacks_detect(attacks, &pass, err);
}

/* Counts the other rules that hit the row into `shared`, and says whether any of them gates. */
static bool count_others(size_t *shared, const tc_rule_census *census, const row *r, size_t rule)
{
    bool gated = false;

    for (size_t other = 0; other < census->stats->count; other++) {
        if (other == rule || state_of(r, other) != HIT)
            continue;
        shared[other]++;
        gated |= census->pack->rules[other].severity >= census->fail_on;
    }
    return gated;
}

/* `shared` is scratch space for one count a rule. */
static void sum_up(tc_rule_stat *stat, tc_rule_census *census, size_t rule, size_t *shared)
{
    size_t hits[TC_POPULATIONS] = {0}, decided[TC_POPULATIONS] = {0};

    memset(shared, 0, census->stats->count * sizeof *shared);
    for (size_t i = 0; i < census->row_count; i++) {
        const row *r = &census->rows[i];
        state found = state_of(r, rule);

        stat->ran |= found >= PASSED;
        stat->unscanned += found == UNDECIDED;
        decided[r->population] += found >= PASSED;
        if (found != HIT)
            continue;
        hits[r->population]++;
        stat->total++;
        if (!count_others(shared, census, r, rule) && stat->rule->severity >= census->fail_on)
            stat->alone[r->population]++;
    }
    for (size_t other = 0; other < census->stats->count; other++) {
        if (shared[other] > stat->shared) {
            stat->shared = shared[other];
            stat->overlap = &census->pack->rules[other];
        }
    }
    stat->hits[TC_ON_SERVERS] = tc_rate_of(hits[TC_ON_SERVERS], decided[TC_ON_SERVERS], "server");
    stat->hits[TC_ON_FILES] = tc_rate_of(hits[TC_ON_FILES], decided[TC_ON_FILES], "file");
    stat->hits[TC_ON_ATTACKS] = tc_attack_tally_rate(&census->tallies[rule]);
    for (size_t i = 0; i < TC_POPULATIONS; i++)
        if (decided[i] == 0 && census->stats->sizes[i] > 0)
            stat->hits[i] =
                tc_rate_refusal("it could %s none", stat->unscanned ? "decide" : "run on");
    stat->dead = stat->ran && stat->total == 0 && stat->unscanned == 0;
}

tc_status tc_rule_stats_finish(tc_rule_stats *stats, tc_error *err)
{
    tc_rule_census *census = stats->census;
    size_t *shared = tc_arena_alloc(&census->arena, stats->count * sizeof *shared);
    uint64_t all = 0;

    if (!shared)
        return tc_fail_memory(err);
    for (size_t i = 0; i < stats->count; i++)
        all += stats->rules[i].nanoseconds;
    for (size_t i = 0; i < stats->count; i++) {
        tc_rule_stat *stat = &stats->rules[i];
        uint64_t own = stat->nanoseconds;

        sum_up(stat, census, i, shared);
        stat->slow = own >= SLOW_TOTAL_NS && own >= SLOW_NS_A_DEFINITION * census->definitions &&
                     own * (stats->count - 1) >= SLOW_TIMES_THE_OTHERS * (all - own);
    }
    return TC_OK;
}

void tc_rule_stats_free(tc_rule_stats *stats)
{
    tc_rule_census *census = stats->census;

    if (!census)
        return;
    for (size_t i = 0; i < stats->count; i++)
        tc_attack_tally_free(&census->tallies[i]);
    for (size_t i = 0; i < TC_COUNT(census->subjects); i++)
        tc_map_free(&census->subjects[i]);
    free(census->rows);
    tc_arena_free(&census->arena);
    free(census);
    *stats = (tc_rule_stats){0};
}
