#include "analyze/rates/breakdown.h"

#include <stdlib.h>

#include "base/array.h"

/* A row of figures while the walk lasts: the scanner's, a code's or a rule's. */
typedef struct {
    tc_code_rate rate;
    tc_fields needs; /* by every one of its rules that can run */
    int64_t last_subject, last_sampled_subject;
    size_t last_tool;

    size_t hit, judged; /* units */
    tc_verdicts all, sample;
    uint64_t first_unread; /* the rank at which its sample ends */
} row;

enum { SCANNER };

/* What a row has made of a unit. The value of a cell is a set of the flags below. */
typedef struct {
    size_t unit, row;
} cell;

enum { HIT = 1, BLIND = 2, GATED = 4, SOME_TRUE = 8, SOME_UNSURE = 16, SOME_UNREAD = 32 };

struct tc_breakdown_tally {
    tc_breakdown *out;
    const tc_gates *gates;
    tc_rates_options options;
    row *rows;
    size_t row_count, row_cap;
    tc_map codes, rules; /* the numbers of their rows */
    tc_map cells;
    tc_map gaps; /* the units of which some text was not read */
    bool failed; /* memory ran out */
};

typedef tc_breakdown_tally tally;

tally *tc_breakdown_begin(tc_breakdown *out, const tc_gates *gates, tc_rates_options options,
                          tc_arena *arena)
{
    tally *t = tc_arena_alloc(arena, sizeof *t);

    if (t)
        *t = (tally){out, gates, options};
    return t;
}

/* Finds a code's row, or with `rule` that rule's, or adds it. NULL when memory runs out. */
static row *row_of(tally *t, const char *code, const char *rule)
{
    bool is_new = false;
    tc_map_entry *entry = NULL;

    if (TC_RESERVE(t->rows, t->row_cap, t->row_count + 1))
        entry = tc_map_put(rule ? &t->rules : &t->codes, tc_str_of(rule ? rule : code), &is_new);
    if ((t->failed |= !entry))
        return NULL;
    if (is_new) {
        entry->value = t->row_count++;
        t->rows[entry->value].rate = (tc_code_rate){
            .code = tc_arena_text(&t->out->arena, code),
            .rule = tc_arena_text(&t->out->arena, rule),
            .least = TC_CRITICAL,
        };
    }
    return &t->rows[entry->value];
}

static void describe(tally *t, row *r, const tc_rule_info *rule)
{
    tc_fields lacking = tc_fields_lacking(t->gates->snapshot, rule->needs);

    if (!r)
        return;
    if (!r->rate.message || rule->severity > r->rate.severity) {
        r->rate.severity = rule->severity;
        r->rate.message = tc_arena_text(&t->out->arena, rule->message);
    }
    r->rate.lacking |= lacking;
    if (!lacking) {
        r->needs = r->rate.can_run ? r->needs & rule->needs : rule->needs;
        r->rate.can_run = true;
    }
}

/* Waits for the first subject, because an external scanner's rules are not known before. */
static void list_rules(tally *t)
{
    const tc_detector *detector = t->gates->detector;

    if (t->row_count > 0 || (t->failed |= !TC_RESERVE(t->rows, t->row_cap, 1)))
        return;
    t->row_count = SCANNER + 1;
    for (size_t i = 0; i < detector->rule_count; i++) {
        const tc_rule_info *rule = &detector->rules[i];

        describe(t, row_of(t, rule->code, NULL), rule);
        describe(t, row_of(t, rule->code, rule->id), rule);
    }
}

static void mark(tally *t, size_t unit, const row *r, size_t flags)
{
    cell key = {unit, (size_t)(r - t->rows)};
    tc_map_entry *entry = tc_map_put(&t->cells, (tc_str){(const char *)&key, sizeof key}, NULL);

    if (!(t->failed |= !entry))
        entry->value |= flags;
}

/* Samples come from different subjects and show different words. Once one gates, all do. */
static void keep_sample(tally *t, row *r, const tc_subject *subject, const tc_finding *finding)
{
    tc_code_rate *code = &r->rate;
    tc_arena *arena = &t->out->arena;
    bool gates = finding->severity >= t->options.fail_on;

    if (code->sample_count && gates != (code->samples->finding.severity >= t->options.fail_on)) {
        if (!gates)
            return;
        code->sample_count = 0;
    }
    if (code->sample_count == t->options.samples ||
        (code->sample_count && r->last_sampled_subject == subject->id))
        return;
    for (size_t i = 0; i < code->sample_count; i++)
        if (tc_str_equal(code->samples[i].finding.text, finding->text))
            return;
    if (!code->samples)
        code->samples = tc_arena_alloc(arena, t->options.samples * sizeof *code->samples);
    if (!code->samples)
        return;
    code->samples[code->sample_count++] =
        tc_hit_keep(tc_hit_of(t->gates->snapshot, subject, finding), arena);
    r->last_sampled_subject = subject->id;
}

static void count_in(tally *t, row *r, size_t unit, const tc_subject *subject,
                     const tc_finding *finding, size_t flags)
{
    bool new_subject;

    if (!r)
        return;
    /* An external scanner may report a rule that it did not declare. */
    if (!r->rate.can_run)
        describe(t, r, &(tc_rule_info){.message = finding->message, .severity = finding->severity});
    new_subject = r->last_subject != subject->id;
    r->rate.findings++;
    r->rate.tools += !r->rate.rule && finding->tool != TC_NO_TOOL &&
                     (new_subject || r->last_tool != finding->tool);
    r->rate.least = finding->severity < r->rate.least ? finding->severity : r->rate.least;
    r->rate.worst = finding->severity > r->rate.worst ? finding->severity : r->rate.worst;
    r->last_subject = subject->id;
    r->last_tool = finding->tool;
    if (new_subject || flags & GATED)
        mark(t, unit, r, flags);
    if (!r->rate.rule)
        keep_sample(t, r, subject, finding);
}

static size_t flags_of(tally *t, tc_hit hit)
{
    static const size_t by_verdict[] = {
        [TC_VERDICT_TRUE] = SOME_TRUE, [TC_VERDICT_UNSURE] = SOME_UNSURE};
    const tc_label *label = NULL;

    if (hit.finding.severity < t->options.fail_on)
        return HIT;
    t->failed |= tc_label_of(&label, t->options.labels, &hit, NULL) != TC_OK;
    return HIT | GATED | (label ? by_verdict[label->verdict] : SOME_UNREAD);
}

static bool all_tools_lack(const tc_server *server, tc_fields needs)
{
    for (size_t i = 0; i < server->tool_count; i++)
        if (!(server->tools[i].unknown & needs))
            return false;
    return server->tool_count > 0;
}

/* Notes the rows that could not judge this subject: unless they hit it, it leaves their rates. */
static void mark_blind(tally *t, size_t unit, const tc_server *server, const tc_findings *findings)
{
    const row *end = t->rows + t->row_count;

    for (size_t i = 0; i < findings->unscanned_count; i++) {
        const tc_unscanned *miss = &findings->unscanned[i];

        if (tc_unscanned_is_gap(miss))
            t->failed |= !tc_map_put(&t->gaps, (tc_str){(const char *)&unit, sizeof unit}, NULL);
        else if (i == 0 || strcmp(miss[-1].code, miss->code) != 0)
            for (const row *r = &t->rows[SCANNER + 1]; r < end; r++)
                if (strcmp(r->rate.code, miss->code) == 0)
                    mark(t, unit, r, BLIND);
    }
    if (all_tools_lack(server, TC_FIELDS_ALL))
        for (const row *r = &t->rows[SCANNER + 1]; r < end; r++)
            if (all_tools_lack(server, r->needs))
                mark(t, unit, r, BLIND);
}

tc_status tc_breakdown_add(tally *t, size_t unit, const tc_subject *subject,
                           const tc_findings *findings, tc_error *err)
{
    const tc_finding *finding;

    list_rules(t);
    for (size_t i = 0; !t->failed && (finding = tc_findings_unmerged(findings, i)); i++) {
        size_t flags = flags_of(t, tc_hit_of(t->gates->snapshot, subject, finding));

        count_in(t, row_of(t, finding->code, finding->rule), unit, subject, finding, flags);
        if (i >= findings->count)
            continue;
        count_in(t, row_of(t, finding->code, NULL), unit, subject, finding, flags);
        if (flags & GATED) {
            mark(t, unit, &t->rows[SCANNER], flags);
            t->out->gating_findings++;
            t->out->labelled_findings += !(flags & (SOME_UNSURE | SOME_UNREAD));
        }
    }
    if (!t->failed)
        mark_blind(t, unit, &subject->server, findings);
    return t->failed ? tc_fail_memory(err) : TC_OK;
}

static cell cell_at(const tally *t, size_t index)
{
    cell key;

    memcpy(&key, t->cells.entries[index].key.ptr, sizeof key);
    return key;
}

static void count_verdict(tc_verdicts *verdicts, size_t flags)
{
    verdicts->gated++;
    verdicts->right += (flags & SOME_TRUE) != 0;
    verdicts->wrong += !(flags & (SOME_TRUE | SOME_UNSURE | SOME_UNREAD));
}

static void count_cells(tally *t, const tc_map *units)
{
    for (size_t i = 0; i < t->row_count; i++) {
        row *r = &t->rows[i];

        r->judged = units->count - t->gaps.count;
        r->first_unread = UINT64_MAX;
    }
    for (size_t i = 0; i < t->cells.count; i++) {
        cell key = cell_at(t, i);
        row *r = &t->rows[key.row];
        size_t flags = t->cells.entries[i].value;
        bool has_gap = tc_map_find(&t->gaps, (tc_str){(const char *)&key.unit, sizeof key.unit});

        r->hit += (flags & HIT) != 0;
        r->judged += has_gap && flags & HIT;
        r->judged -= !has_gap && !(flags & HIT);
        if (flags & SOME_UNREAD && !(flags & SOME_TRUE)) {
            uint64_t rank = tc_sample_rank(units->entries[key.unit].key, t->options.seed);

            r->first_unread = rank < r->first_unread ? rank : r->first_unread;
        }
    }
    for (size_t i = 0; i < t->cells.count; i++) {
        cell key = cell_at(t, i);
        row *r = &t->rows[key.row];
        size_t flags = t->cells.entries[i].value;

        if (!(flags & GATED))
            continue;
        count_verdict(&r->all, flags);
        if (tc_sample_rank(units->entries[key.unit].key, t->options.seed) < r->first_unread)
            count_verdict(&r->sample, flags);
    }
}

static tc_rate rate_in(const tally *t, const row *r, size_t count, const char *unit)
{
    const tc_gates *gates = t->gates;
    tc_rate rate = tc_rate_of_findings(tc_rate_of(count, r->judged, unit), gates->snapshot);

    if (r->rate.lacking || gates->caveats.partly_unknown)
        rate.bound = TC_BOUND_FLOOR;
    return r->rate.can_run ? rate : tc_rate_needing(rate, gates->snapshot, r->rate.lacking);
}

static int by_weight(const void *left, const void *right)
{
    const tc_code_rate *a = left, *b = right;

    if (a->gated.count != b->gated.count)
        return TC_COMPARE(b->gated.count, a->gated.count);
    if (a->subjects.count != b->subjects.count)
        return TC_COMPARE(b->subjects.count, a->subjects.count);
    return a->rule ? strcmp(a->rule, b->rule) : strcmp(a->code, b->code);
}

static void finish(tally *t, const tc_map *units, const char *unit, const tc_rate *gated)
{
    tc_breakdown *out = t->out;
    bool is_sampled;

    out->codes = tc_arena_alloc(&out->arena, (t->codes.count + 1) * sizeof *out->codes);
    out->rules = tc_arena_alloc(&out->arena, (t->rules.count + 1) * sizeof *out->rules);
    if ((t->failed |= out->arena.failed))
        return;
    count_cells(t, units);
    out->verdicts = t->rows[SCANNER].all;
    out->estimate = tc_estimate_of(t->rows[SCANNER].sample, gated, TC_FEWEST_IN_A_SAMPLE);
    is_sampled = !tc_rate_is_refused(&out->estimate.precision);
    for (row *r = &t->rows[SCANNER + 1]; r < t->rows + t->row_count; r++) {
        r->rate.subjects = rate_in(t, r, r->hit, unit);
        r->rate.gated = rate_in(t, r, r->all.gated, unit);
        r->rate.estimate =
            tc_estimate_of(r->sample, &r->rate.gated, is_sampled ? 1 : TC_FEWEST_IN_A_SAMPLE);
        *(r->rate.rule ? &out->rules[out->rule_count++] : &out->codes[out->code_count++]) = r->rate;
    }
    tc_sort(out->codes, out->code_count, sizeof *out->codes, by_weight);
    tc_sort(out->rules, out->rule_count, sizeof *out->rules, by_weight);
}

tc_status tc_breakdown_end(tally *t, const tc_map *units, const char *unit, const tc_rate *gated,
                           tc_status status, tc_error *err)
{
    if (status == TC_OK)
        list_rules(t);
    if (status == TC_OK && !t->failed)
        finish(t, units, unit, gated);
    free(t->rows);
    tc_map_free(&t->codes);
    tc_map_free(&t->rules);
    tc_map_free(&t->cells);
    tc_map_free(&t->gaps);
    return status == TC_OK && t->failed ? tc_fail_memory(err) : status;
}
