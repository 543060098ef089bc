#include "analyze/rates/rates.h"

#include <stdlib.h>

#include "base/array.h"

/* What a rate counts: one subject, or the files of one repository. */
typedef struct {
    size_t subjects;
    bool some_true, some_not_false; /* among the labels of its gating findings */
} unit;

/* What is known of a code while the walk lasts. */
typedef struct {
    tc_fields needs; /* by every one of its rules that can run */
    size_t hit_units, blind_units;
    int64_t last_subject, last_blind_subject, last_sampled_subject;
    size_t last_tool;
} code_tally;

typedef struct {
    size_t unit, code;
} pair;

/* The value of a pair is this, or else the number of the unit's subjects that the code missed. */
#define PAIR_HIT SIZE_MAX

typedef struct {
    tc_rates *rates;
    const tc_detector *detector;
    tc_rates_options options;
    unit *units; /* beside the entries of `standings` */
    size_t unit_cap;
    code_tally *codes; /* beside rates->codes */
    tc_map standings, lists, pairs;
    tc_clusters annotated;
} tally;

static int by_code(const void *left, const void *right)
{
    return strcmp(((const tc_code_rate *)left)->code, ((const tc_code_rate *)right)->code);
}

const tc_code_rate *tc_rates_code(const tc_rates *rates, const char *code)
{
    if (rates->code_count == 0)
        return NULL;
    return bsearch(&(tc_code_rate){.code = code}, rates->codes, rates->code_count,
                   sizeof *rates->codes, by_code);
}

static void add_rule(tally *t, const tc_rule_info *rule)
{
    size_t at = (size_t)(tc_rates_code(t->rates, rule->code) - t->rates->codes);
    tc_code_rate *code = &t->rates->codes[at];
    tc_fields lacking = tc_fields_lacking(t->rates->snapshot, rule->needs);

    if (!code->message || rule->severity > code->severity) {
        code->severity = rule->severity;
        code->message = rule->message;
    }
    code->lacking |= lacking;
    if (!lacking) {
        t->codes[at].needs = code->can_run ? t->codes[at].needs & rule->needs : rule->needs;
        code->can_run = true;
    }
}

/* Waits for the first subject, because an external scanner's codes are not known before. */
static tc_status list_codes(tally *t, tc_error *err)
{
    const tc_detector *detector = t->detector;
    tc_rates *rates = t->rates;
    tc_map seen = {0};
    bool added, failed = false;

    if (t->codes)
        return TC_OK;
    rates->codes = tc_arena_alloc(&rates->arena, detector->rule_count * sizeof *rates->codes);
    t->codes = calloc(detector->rule_count + 1, sizeof *t->codes);
    if (!rates->codes || !t->codes)
        return tc_fail_memory(err);
    for (size_t i = 0; i < detector->rule_count && !failed; i++) {
        failed = !tc_map_put(&seen, tc_str_of(detector->rules[i].code), &added);
        if (!failed && added)
            rates->codes[rates->code_count++].code = detector->rules[i].code;
    }
    tc_map_free(&seen);
    if (failed)
        return tc_fail_memory(err);
    tc_sort(rates->codes, rates->code_count, sizeof *rates->codes, by_code);
    for (size_t i = 0; i < detector->rule_count; i++)
        add_rule(t, &detector->rules[i]);
    return TC_OK;
}

static tc_status find_code(size_t *out, const tally *t, const char *code, tc_error *err)
{
    const tc_code_rate *found = tc_rates_code(t->rates, code);

    if (!found)
        return tc_fail(err, TC_EINPUT, "%s reported %s, which is not among its codes",
                       t->detector->name, code);
    *out = (size_t)(found - t->rates->codes);
    return TC_OK;
}

static tc_status count_gate(size_t *owner, tally *t, const tc_subject *subject,
                            const tc_findings *findings, tc_error *err)
{
    const char *name =
        t->options.by_repository && subject->repository ? subject->repository : subject->name;
    tc_str list = {(const char *)&subject->list_id, sizeof subject->list_id};
    tc_standing standing = tc_standing_of(findings);
    tc_map_entry *entry = tc_map_put(&t->standings, tc_str_of(name), NULL);

    if (!entry || !TC_RESERVE(t->units, t->unit_cap, t->standings.count))
        return tc_fail_memory(err);
    entry->value |= standing;
    *owner = (size_t)(entry - t->standings.entries);
    t->units[*owner].subjects++;
    return tc_standings_add(&t->lists, list, standing, err);
}

static tc_status mark_pair(tally *t, pair key, bool hit, tc_error *err)
{
    tc_map_entry *entry = tc_map_put(&t->pairs, (tc_str){(const char *)&key, sizeof key}, NULL);

    if (!entry)
        return tc_fail_memory(err);
    entry->value = hit || entry->value == PAIR_HIT ? PAIR_HIT : entry->value + 1;
    return TC_OK;
}

/* Samples come from different subjects and show different words. */
static void keep_sample(tally *t, size_t at, const tc_subject *subject, const tc_finding *finding)
{
    tc_code_rate *code = &t->rates->codes[at];
    tc_arena *arena = &t->rates->arena;

    if (code->sample_count == t->options.samples ||
        t->codes[at].last_sampled_subject == subject->id)
        return;
    for (size_t i = 0; i < code->sample_count; i++)
        if (tc_str_equal(code->samples[i].finding.text, finding->text))
            return;
    if (!code->samples)
        code->samples = tc_arena_alloc(arena, t->options.samples * sizeof *code->samples);
    if (!code->samples)
        return;
    code->samples[code->sample_count++] =
        tc_hit_keep(tc_hit_of(t->rates->snapshot, subject, finding), arena);
    t->codes[at].last_sampled_subject = subject->id;
}

static tc_status count_label(tally *t, unit *owner, const tc_finding *finding, tc_error *err)
{
    tc_verdict verdict = TC_VERDICT_UNSURE;
    const tc_label *label;
    tc_status status = tc_label_of(&label, t->options.labels, finding, err);

    if (status != TC_OK)
        return status;
    if (label)
        verdict = label->verdict;
    t->rates->gating_findings++;
    t->rates->labelled_findings += verdict != TC_VERDICT_UNSURE;
    owner->some_true |= verdict == TC_VERDICT_TRUE;
    owner->some_not_false |= verdict != TC_VERDICT_FALSE;
    return TC_OK;
}

static tc_status count_finding(tally *t, size_t owner, const tc_subject *subject,
                               const tc_finding *finding, tc_error *err)
{
    size_t at = 0;
    tc_status status = find_code(&at, t, finding->code, err);
    code_tally *code = &t->codes[at];
    bool new_subject = code->last_subject != subject->id;

    if (status != TC_OK)
        return status;
    t->rates->codes[at].findings++;
    if (finding->tool != TC_NO_TOOL && (new_subject || code->last_tool != finding->tool))
        t->rates->codes[at].tools++;
    code->last_subject = subject->id;
    code->last_tool = finding->tool;
    keep_sample(t, at, subject, finding);
    if (new_subject)
        status = mark_pair(t, (pair){owner, at}, true, err);
    if (status == TC_OK && finding->severity >= t->options.fail_on)
        status = count_label(t, &t->units[owner], finding, err);
    return status;
}

static tc_status mark_blind(tally *t, pair key, const tc_subject *subject, tc_error *err)
{
    if (t->codes[key.code].last_blind_subject == subject->id)
        return TC_OK;
    t->codes[key.code].last_blind_subject = subject->id;
    return mark_pair(t, key, false, err);
}

static bool all_tools_lack(const tc_server *server, tc_fields needs)
{
    for (size_t i = 0; i < server->tool_count; i++)
        if (!(server->tools[i].unknown & needs))
            return false;
    return server->tool_count > 0;
}

/* Notes the codes that could not judge this subject: it leaves their denominators. */
static tc_status count_blind_codes(tally *t, size_t owner, const tc_subject *subject,
                                   const tc_findings *findings, tc_error *err)
{
    tc_status status = TC_OK;

    for (size_t i = 0, at = 0; status == TC_OK && i < findings->unscanned_count; i++)
        if (!tc_unscanned_is_gap(&findings->unscanned[i]) &&
            (status = find_code(&at, t, findings->unscanned[i].code, err)) == TC_OK)
            status = mark_blind(t, (pair){owner, at}, subject, err);
    if (!all_tools_lack(&subject->server, TC_FIELDS_ALL))
        return status;
    for (size_t at = 0; status == TC_OK && at < t->rates->code_count; at++)
        if (all_tools_lack(&subject->server, t->codes[at].needs | TC_FIELD_DESCRIPTION))
            status = mark_blind(t, (pair){owner, at}, subject, err);
    return status;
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
    tc_status status;
    size_t owner = 0;

    t->rates->subjects++;
    t->rates->outcomes[subject->outcome]++;
    if (!findings)
        return TC_OK;
    t->rates->definitions += subject->server.tool_count;
    if ((status = list_codes(t, err)) != TC_OK ||
        (status = count_gate(&owner, t, subject, findings, err)) != TC_OK ||
        (status = count_annotated(t, &subject->server, err)) != TC_OK ||
        (status = count_blind_codes(t, owner, subject, findings, err)) != TC_OK)
        return status;
    for (size_t i = 0; status == TC_OK && i < findings->count; i++)
        status = count_finding(t, owner, subject, &findings->items[i], err);
    return status;
}

static tc_rate_range range_of(size_t at_least, size_t at_most, size_t of, const char *unit_name)
{
    tc_rate_range range = {tc_rate_of(at_least, of, unit_name), tc_rate_of(at_most, of, unit_name)};

    if (at_least < at_most) {
        range.at_least.bound = TC_BOUND_FLOOR;
        range.at_most.bound = TC_BOUND_CEILING;
    }
    return range;
}

static void finish_gate(const tally *t)
{
    tc_rates *rates = t->rates;
    tc_cluster units = tc_standings_count(&t->standings, t->options.fail_on);
    size_t gated = units.count, all_false = gated, some_true = 0;

    for (size_t i = 0; i < t->standings.count; i++) {
        all_false -= t->units[i].some_not_false;
        some_true += t->units[i].some_true;
    }
    rates->undecided = t->standings.count - units.of;
    rates->distinct_lists = t->lists.count;
    rates->gated =
        tc_gates_rate_over(&rates->gates, &t->standings, rates->unit, t->options.fail_on);
    rates->gated_distinct =
        tc_gates_rate_over(&rates->gates, &t->lists, "tool list", t->options.fail_on);
    rates->false_alarms = range_of(all_false, gated - some_true, rates->gated.of, rates->unit);
    rates->precision = range_of(some_true, gated - all_false, gated, rates->unit);
    if (gated == 0)
        rates->precision.at_least = rates->precision.at_most = tc_rate_refusal("nothing is gated");
    if (tc_rate_is_refused(&rates->gated))
        rates->false_alarms = rates->precision = (tc_rate_range){rates->gated, rates->gated};
}

static void finish_codes(const tally *t)
{
    tc_rates *rates = t->rates;

    for (size_t i = 0; i < t->pairs.count; i++) {
        const tc_map_entry *entry = &t->pairs.entries[i];
        pair key;

        memcpy(&key, entry->key.ptr, sizeof key);
        t->codes[key.code].hit_units += entry->value == PAIR_HIT;
        t->codes[key.code].blind_units += entry->value == t->units[key.unit].subjects;
    }
    for (size_t i = 0; i < rates->code_count; i++) {
        tc_code_rate *code = &rates->codes[i];

        code->subjects = tc_rate_of(t->codes[i].hit_units,
                                    t->standings.count - t->codes[i].blind_units, rates->unit);
        code->subjects = tc_rate_of_findings(code->subjects, rates->snapshot);
        if (code->lacking || rates->gates.caveats.partly_unknown)
            code->subjects.bound = TC_BOUND_FLOOR;
        if (!code->can_run)
            code->subjects = tc_rate_needing(code->subjects, rates->snapshot, code->lacking);
    }
}

static tc_status end(void *context, tc_status status, tc_error *err)
{
    tally *t = context;
    tc_rates *rates = t->rates;

    if (status == TC_OK)
        status = list_codes(t, err);
    if (status == TC_OK && rates->arena.failed)
        status = tc_fail_memory(err);
    if (status == TC_OK) {
        finish_gate(t);
        finish_codes(t);
        rates->annotated = tc_rate_of_adoption(tc_rate_clustered(&t->annotated, "definition"),
                                               rates->snapshot, TC_FIELD_ANNOTATIONS);
    }
    free(t->units);
    free(t->codes);
    free(t->annotated.items);
    tc_map_free(&t->standings);
    tc_map_free(&t->pairs);
    tc_map_free(&t->lists);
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
    *t = (tally){out, detector, options};
    tc_gates_join(&out->gates, pass, detector);
    tc_pass_detect(pass, (tc_detection){{detector}, visit, t}, end);
}

void tc_rates_free(tc_rates *rates)
{
    tc_gates_free(&rates->gates);
    tc_arena_free(&rates->arena);
    *rates = (tc_rates){0};
}
