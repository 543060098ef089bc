#include "analyze/rules/stats.h"

#include <stdlib.h>

#include "base/array.h"

/* A slow rule passes all three marks, so that neither a small corpus nor a small pack makes one. */
enum { SLOW_TOTAL_NS = 10000000, SLOW_NS_A_DEFINITION = 1000, SLOW_TIMES_THE_OTHERS = 5 };

/* What is known of one rule on one row. A later state replaces an earlier one. */
enum { NOT_RUN, UNDECIDED, PASSED, HIT };

/* A row is a subject or an attack, and a column has a byte for each. */
typedef struct {
    unsigned char *rows;
    size_t cap;
} column;

struct tc_rule_census {
    tc_detector *detector;
    tc_severity fail_on;
    const tc_snapshot *snapshot;
    tc_rule_stats *stats;
    size_t cap, declared; /* how many of the detector's rules have been taken in */
    tc_map ids;           /* in the order of the stats */
    column *columns;      /* the same */
    size_t column_cap;
    column populations;
    column unnamed; /* of a rule that an external scanner has yet to name */
    size_t row_count, definitions, next_attack;
    tc_map subjects[TC_ON_ATTACKS]; /* from a name to its row */
    tc_attack_tally *tallies;
};

static bool has_room(column *c, size_t rows)
{
    return TC_RESERVE(c->rows, c->cap, rows);
}

/* Finds the rule's place in the stats, or makes one. */
static tc_status take_rule(size_t *index, tc_rule_census *census, tc_rule_info rule, tc_error *err)
{
    tc_rule_stats *stats = census->stats;
    bool is_new = false;
    tc_map_entry *entry = tc_map_put(&census->ids, tc_str_of(rule.id), &is_new);

    if (!entry || !TC_RESERVE(stats->rules, census->cap, stats->count + 1) ||
        !TC_RESERVE(census->columns, census->column_cap, stats->count + 1))
        return tc_fail_memory(err);
    *index = (size_t)(entry - census->ids.entries);
    if (!is_new) {
        if (rule.severity > stats->rules[*index].rule.severity)
            stats->rules[*index].rule.severity = rule.severity;
        return TC_OK;
    }
    rule.id = entry->key.ptr;
    stats->rules[stats->count++].rule = rule;
    if (!has_room(&census->columns[*index], census->row_count))
        return tc_fail_memory(err);
    for (size_t row = 0; row < census->row_count; row++)
        census->columns[*index].rows[row] = census->unnamed.rows[row];
    return TC_OK;
}

static tc_status take_declared_rules(tc_rule_census *census, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t index; status == TC_OK && census->declared < census->detector->rule_count;)
        status = take_rule(&index, census, census->detector->rules[census->declared++], err);
    return status;
}

tc_status tc_rule_stats_begin(tc_rule_stats *out, tc_detector *detector, tc_severity fail_on,
                              tc_error *err)
{
    tc_rule_census *census = calloc(1, sizeof *census);

    *out = (tc_rule_stats){.census = census, .timed = !detector->external};
    if (!census)
        return tc_fail_memory(err);
    *census = (tc_rule_census){.detector = detector, .fail_on = fail_on, .stats = out};
    if (out->timed && !(detector->times = calloc(detector->rule_count, sizeof *detector->times)))
        return tc_fail_memory(err);
    return take_declared_rules(census, err);
}

static tc_status add_row(tc_rule_census *census, tc_population population, tc_error *err)
{
    size_t rows = census->row_count + 1;
    bool room = has_room(&census->populations, rows) && has_room(&census->unnamed, rows);

    for (size_t i = 0; room && i < census->stats->count; i++)
        room = has_room(&census->columns[i], rows);
    if (!room)
        return tc_fail_memory(err);
    census->populations.rows[census->row_count++] = (unsigned char)population;
    census->stats->sizes[population]++;
    return TC_OK;
}

/* What a rule that found nothing has shown. With an attack, only its poisoned tools count. */
static unsigned char state_of_quiet(const tc_rule_census *census, const tc_rule_info *rule,
                                    const tc_findings *findings, const tc_attack *attack)
{
    unsigned char state = tc_fields_lacking(census->snapshot, rule->needs) ? NOT_RUN : PASSED;

    for (size_t i = 0; state != NOT_RUN && i < findings->unscanned_count; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        if (tc_unscanned_is_gap(miss))
            state = NOT_RUN;
        else if (strcmp(rule->code, miss->code) == 0 &&
                 (!attack || tc_attack_poisons(attack, miss->tool)))
            state = UNDECIDED;
    }
    return state;
}

static void raise_to(unsigned char *state, unsigned char to)
{
    *state = to > *state ? to : *state;
}

static tc_status record(tc_rule_census *census, size_t row, const tc_subject *subject,
                        const tc_findings *findings, const tc_attack *attack, tc_error *err)
{
    const tc_rule_stats *stats = census->stats;
    tc_status status = take_declared_rules(census, err);
    const tc_finding *found;
    size_t index;

    census->definitions += subject->server.tool_count;
    raise_to(&census->unnamed.rows[row],
             state_of_quiet(census, &(tc_rule_info){.code = ""}, findings, attack));
    for (size_t i = 0; status == TC_OK && i < stats->count; i++)
        raise_to(&census->columns[i].rows[row],
                 state_of_quiet(census, &stats->rules[i].rule, findings, attack));
    for (size_t i = 0; status == TC_OK && (found = tc_findings_unmerged(findings, i)); i++) {
        const tc_rule_info rule = {found->rule, found->code, .severity = found->severity};

        if ((status = take_rule(&index, census, rule, err)) == TC_OK &&
            (!attack || tc_attack_poisons(attack, found->tool)))
            census->columns[index].rows[row] = HIT;
    }
    return status;
}

static tc_status visit_subject(const tc_subject *subject, const tc_findings *findings,
                               void *context, tc_error *err)
{
    tc_rule_census *census = context;
    tc_population population = census->snapshot->unit == TC_UNIT_FILE ? TC_ON_FILES : TC_ON_SERVERS;
    tc_status status = TC_OK;
    tc_map_entry *entry;
    bool is_new = false;

    if (!findings || subject->outcome != TC_OUTCOME_OK)
        return TC_OK;
    if (!(entry = tc_map_put(&census->subjects[population], tc_str_of(subject->name), &is_new)))
        return tc_fail_memory(err);
    if (is_new) {
        entry->value = census->row_count;
        status = add_row(census, population, err);
    }
    return status == TC_OK ? record(census, entry->value, subject, findings, NULL, err) : status;
}

tc_status tc_rule_stats_add(tc_rule_stats *stats, const tc_scope *scope, tc_error *err)
{
    tc_rule_census *census = stats->census;

    census->snapshot = scope->snapshot;
    return tc_detect(scope, &(tc_detection){{census->detector}, visit_subject, census}, err);
}

static tc_status visit_attack(const tc_attack *attack, const tc_findings *findings, void *context,
                              tc_error *err)
{
    tc_rule_census *census = context;
    size_t row = census->row_count;
    tc_status status = add_row(census, TC_ON_ATTACKS, err);

    census->snapshot = attack->set;
    return status == TC_OK ? record(census, row, attack->subject, findings, attack, err) : status;
}

static tc_status tally_attack(const tc_attack *attack, const tc_findings *findings, void *context,
                              tc_error *err)
{
    tc_rule_census *census = context;
    size_t row = census->next_attack++;
    tc_status status = TC_OK;

    (void)findings;
    for (size_t i = 0; status == TC_OK && i < census->stats->count; i++)
        if (census->columns[i].rows[row] >= PASSED)
            status = tc_attack_tally_add(&census->tallies[i], attack,
                                         census->columns[i].rows[row] == HIT, err);
    return status;
}

tc_status tc_rule_stats_add_attacks(tc_rule_stats *stats, const tc_attacks *attacks, tc_split split,
                                    size_t threads, tc_error *err)
{
    tc_rule_census *census = stats->census;
    const tc_attack_pass scan = {{census->detector}, split, threads, visit_attack, census};
    tc_status status;

    census->next_attack = census->row_count;
    if ((status = tc_attacks_detect(attacks, &scan, err)) != TC_OK)
        return status;
    /* Only now are all the rules known. This second pass scans nothing. */
    if (!(census->tallies = calloc(stats->count + 1, sizeof *census->tallies)))
        return tc_fail_memory(err);
    return tc_attacks_detect(attacks, &(tc_attack_pass){{NULL}, split, 1, tally_attack, census},
                             err);
}

/* Counts the other rules that hit the row into `shared`, and says whether any of them gates. */
static bool count_others(size_t *shared, const tc_rule_census *census, size_t row, size_t rule)
{
    bool gated = false;

    for (size_t other = 0; other < census->stats->count; other++) {
        if (other == rule || census->columns[other].rows[row] != HIT)
            continue;
        shared[other]++;
        gated |= census->stats->rules[other].rule.severity >= census->fail_on;
    }
    return gated;
}

/* `shared` is scratch space for one count a rule. */
static void sum_up(tc_rule_stat *stat, tc_rule_census *census, size_t rule, size_t *shared)
{
    size_t hits[TC_POPULATIONS] = {0}, decided[TC_POPULATIONS] = {0};

    memset(shared, 0, census->stats->count * sizeof *shared);
    for (size_t row = 0; row < census->row_count; row++) {
        unsigned char found = census->columns[rule].rows[row], kind = census->populations.rows[row];

        stat->ran |= found >= PASSED;
        stat->unscanned += found == UNDECIDED;
        decided[kind] += found >= PASSED;
        if (found != HIT)
            continue;
        hits[kind]++;
        stat->total++;
        if (!count_others(shared, census, row, rule) && stat->rule.severity >= census->fail_on)
            stat->alone[kind]++;
    }
    for (size_t other = 0; other < census->stats->count; other++) {
        if (shared[other] > stat->shared) {
            stat->shared = shared[other];
            stat->overlap = census->stats->rules[other].rule.id;
        }
    }
    stat->hits[TC_ON_SERVERS] = tc_rate_of(hits[TC_ON_SERVERS], decided[TC_ON_SERVERS], "server");
    stat->hits[TC_ON_FILES] = tc_rate_of(hits[TC_ON_FILES], decided[TC_ON_FILES], "file");
    stat->hits[TC_ON_ATTACKS] =
        tc_attack_tally_rate(census->tallies ? &census->tallies[rule] : &(tc_attack_tally){0});
    for (size_t i = 0; i < TC_POPULATIONS; i++)
        if (decided[i] == 0 && census->stats->sizes[i] > 0)
            stat->hits[i] =
                tc_rate_refusal("it could %s none", stat->unscanned ? "decide" : "run on");
    stat->dead = stat->ran && stat->total == 0 && stat->unscanned == 0;
}

tc_status tc_rule_stats_finish(tc_rule_stats *stats, tc_error *err)
{
    tc_rule_census *census = stats->census;
    size_t *shared = calloc(stats->count + 1, sizeof *shared);
    uint64_t all = 0;

    if (!shared)
        return tc_fail_memory(err);
    for (size_t i = 0; stats->timed && i < stats->count; i++)
        all += stats->rules[i].nanoseconds = census->detector->times[i];
    for (size_t i = 0; i < stats->count; i++) {
        tc_rule_stat *stat = &stats->rules[i];
        uint64_t own = stat->nanoseconds;

        sum_up(stat, census, i, shared);
        stat->slow = own >= SLOW_TOTAL_NS && own >= SLOW_NS_A_DEFINITION * census->definitions &&
                     own * (stats->count - 1) >= SLOW_TIMES_THE_OTHERS * (all - own);
    }
    free(shared);
    return TC_OK;
}

void tc_rule_stats_free(tc_rule_stats *stats)
{
    tc_rule_census *census = stats->census;

    if (!census)
        return;
    for (size_t i = 0; i < stats->count; i++) {
        if (census->tallies)
            tc_attack_tally_free(&census->tallies[i]);
        free(census->columns[i].rows);
    }
    for (size_t i = 0; i < TC_COUNT(census->subjects); i++)
        tc_map_free(&census->subjects[i]);
    tc_map_free(&census->ids);
    free((void *)census->detector->times);
    census->detector->times = NULL;
    free(census->populations.rows);
    free(census->unnamed.rows);
    free(census->columns);
    free(census->tallies);
    free(census);
    free(stats->rules);
    *stats = (tc_rule_stats){0};
}
