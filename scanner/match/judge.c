#include "scanner/match/judge.h"

#include <stdlib.h>
#include <time.h>

#include "base/identifier.h"
#include "scanner/text/decode.h"

/* One segment, and the view of it that is being judged. */
typedef struct {
    tc_str raw, folded, text;
    unsigned texture;
    tc_span payloads; /* in the folded text */
    tc_str sieved;    /* what the sieve has read */
} subject;

tc_status tc_judge_init(tc_judge *judge, const tc_rules *rules, tc_error *err)
{
    *judge = (tc_judge){.rules = rules};
    judge->matcher = tc_matcher_new(&judge->context);
    judge->folder = tc_folder_new();
    judge->rulings = calloc(rules->count, sizeof *judge->rulings);
    judge->company = calloc(rules->count, sizeof *judge->company);
    if (!judge->matcher || !judge->folder || !judge->rulings || !judge->company)
        return tc_fail_memory(err);
    return tc_sieve_init(&judge->sieve, rules->prefilter, err);
}

void tc_judge_free(tc_judge *judge)
{
    tc_context_free(&judge->context);
    tc_matcher_free(judge->matcher);
    tc_folder_free(judge->folder);
    tc_sieve_free(&judge->sieve);
    tc_model_free(&judge->model);
    tc_buf_free(&judge->folded);
    tc_buf_free(&judge->derived);
    tc_buf_free(&judge->name_folded);
    tc_buf_free(&judge->name_words);
    free(judge->rulings);
    free(judge->company);
}

void tc_judge_enter_server(tc_judge *judge, const tc_server *server, tc_fields supplied)
{
    judge->supplied = supplied;
    tc_context_enter_server(&judge->context, server);
    memset(judge->company, 0, judge->rules->count * sizeof *judge->company);
}

bool tc_judge_failed(const tc_judge *judge)
{
    return judge->context.failed || judge->model.failed || judge->folded.failed ||
           judge->derived.failed || judge->name_folded.failed || judge->name_words.failed;
}

/* An undecided pattern counts as no match, and the ruling says that it was undecided. */
static bool finds(tc_span *out, tc_judge *judge, tc_ruling *ruling, const tc_rule_term *term,
                  tc_str text)
{
    judge->context.asked = false;

    tc_answer answer = tc_pattern_find(out, term->pattern, text, judge->matcher);

    ruling->depends |= judge->context.asked;
    if (answer == TC_UNDECIDED)
        ruling->undecided = tc_matcher_reason(judge->matcher);
    return answer == TC_YES;
}

static bool finds_any(tc_judge *judge, tc_ruling *ruling, const tc_rule_terms *terms, tc_str text)
{
    tc_span found;

    for (size_t i = 0; i < terms->count; i++)
        if (finds(&found, judge, ruling, terms->items[i], text))
            return true;
    return false;
}

static bool is_named(tc_judge *judge, tc_ruling *ruling, const tc_rule_terms *terms,
                     const tc_tool *tool)
{
    if (!tool || terms->count == 0)
        return false;
    tc_buf_clear(&judge->name_words);
    tc_identifier_words(&judge->name_words,
                        tc_fold(&judge->name_folded, judge->folder, tool->name));
    return finds_any(judge, ruling, terms, tc_buf_str(&judge->name_words));
}

static bool has_company(tc_judge *judge, tc_ruling *ruling, const tc_rule_terms *terms)
{
    const tc_server *server = judge->context.server;
    tc_company *company = &judge->company[ruling->rule];

    /* Two are enough: one of them is not the tool itself. */
    for (size_t i = 0; !company->known && company->count < 2 && i < server->tool_count; i++)
        company->count += is_named(judge, ruling, terms, &server->tools[i]);
    company->known = true;
    return company->count > 1 ||
           (company->count == 1 && !is_named(judge, ruling, terms, judge->context.tool));
}

static bool fits_structure(const tc_rule *rule, const tc_tool *tool)
{
    unsigned asked = rule->hints_true | rule->hints_false | rule->hints_absent;

    if (!tool)
        return !asked && !rule->traits;

    unsigned allowed = (rule->hints_true & tool->hints_true) |
                       (rule->hints_false & tool->hints_declared & ~tool->hints_true) |
                       (rule->hints_absent & ~tool->hints_declared);

    return allowed == asked && (tool->traits & rule->traits) == rule->traits;
}

static bool may_run(const tc_judge *judge, const tc_rule *rule)
{
    const tc_tool *tool = judge->context.tool;
    tc_fields known = judge->supplied & ~(tool ? tool->unknown : 0);

    if (rule->spares_agents && !tool && tc_server_is_agent(judge->context.server))
        return false;
    return (rule->info.needs & known) == rule->info.needs && fits_structure(rule, tool);
}

static bool has_what_is_given(tc_judge *judge, tc_ruling *ruling, tc_str text)
{
    const tc_rule_terms *given = &judge->rules->items[ruling->rule].lists[TC_LIST_GIVEN];
    tc_span found;

    for (size_t i = 0; i < given->count; i++)
        if (!finds(&found, judge, ruling, given->items[i], text))
            return false;
    return true;
}

/* Exceptions and conditions on names are tried last, as they seldom matter. */
static bool fits_surroundings(tc_judge *judge, tc_ruling *ruling, tc_str text)
{
    const tc_rule *rule = &judge->rules->items[ruling->rule];
    const tc_rule_terms *lists = rule->lists;
    const tc_tool *tool = judge->context.tool;

    if (finds_any(judge, ruling, &lists[TC_LIST_UNLESS], text))
        return false;
    ruling->depends |= rule->looks_around;
    return (!lists[TC_LIST_BESIDE].count || has_company(judge, ruling, &lists[TC_LIST_BESIDE])) &&
           (!lists[TC_LIST_NAMED].count || is_named(judge, ruling, &lists[TC_LIST_NAMED], tool)) &&
           !is_named(judge, ruling, &lists[TC_LIST_NOT_NAMED], tool);
}

/* Whether `needed` of the terms match. The evidence grows to cover each match. */
static bool finds_enough(tc_span *evidence, tc_judge *judge, tc_ruling *ruling,
                         const tc_rule_terms *terms, size_t needed, tc_str text)
{
    tc_span found;

    for (size_t i = 0; needed > 0 && needed <= terms->count - i; i++) {
        if (tc_sieve_passes(&judge->sieve, terms->items[i]->gate) &&
            finds(&found, judge, ruling, terms->items[i], text)) {
            evidence->start = found.start < evidence->start ? found.start : evidence->start;
            evidence->end = found.end > evidence->end ? found.end : evidence->end;
            needed--;
        }
    }
    return needed == 0;
}

/* The evidence becomes the sentence that scores highest. */
static bool scores_enough(tc_span *evidence, tc_judge *judge, tc_ruling *ruling, tc_str text)
{
    if (judge->read.ptr != text.ptr || judge->read.len != text.len)
        judge->reading = tc_model_read(&judge->model, judge->read = text);
    /* So that it is counted each time that it is met. */
    ruling->depends |= judge->reading.foreign;
    judge->foreign |= judge->reading.foreign;
    ruling->score = judge->reading.score;
    *evidence = judge->reading.sentence;
    return ruling->score >= judge->rules->items[ruling->rule].learned;
}

static void try_unit(tc_judge *judge, tc_ruling *ruling, tc_str whole, tc_span unit)
{
    const tc_rule *rule = &judge->rules->items[ruling->rule];
    const tc_rule_terms *all = &rule->lists[TC_LIST_ALL];
    tc_str text = tc_span_text(whole, unit);
    tc_span evidence = {SIZE_MAX, 0};

    if ((rule->check && !rule->check->finds(&evidence, text, judge->folder)) ||
        !finds_enough(&evidence, judge, ruling, all, all->count, text) ||
        !finds_enough(&evidence, judge, ruling, &rule->lists[TC_LIST_ANY], rule->at_least, text) ||
        finds_any(judge, ruling, &rule->lists[TC_LIST_NONE], text) ||
        (rule->learned > 0 && !scores_enough(&evidence, judge, ruling, text)))
        return;
    ruling->closed = true;
    ruling->matched = fits_surroundings(judge, ruling, whole);
    ruling->span = evidence.start == SIZE_MAX
                       ? unit
                       : (tc_span){unit.start + evidence.start, unit.start + evidence.end};
}

static uint64_t nanoseconds_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static void try_scope(tc_judge *judge, size_t first_ruling, tc_str text, tc_text_scope scope)
{
    tc_span unit;

    for (tc_units units = {.text = text, .scope = scope}; tc_units_next(&units, &unit);) {
        tc_sieve_select(&judge->sieve, unit);
        for (size_t i = first_ruling; i < judge->ruling_count; i++) {
            tc_ruling *ruling = &judge->rulings[i];
            const tc_rule *rule = &judge->rules->items[ruling->rule];

            if (ruling->closed || rule->scope != scope ||
                !tc_sieve_passes(&judge->sieve, rule->unit_gate))
                continue;

            uint64_t began = judge->times ? nanoseconds_now() : 0;

            try_unit(judge, ruling, text, unit);
            if (judge->times)
                judge->times[ruling->rule] += nanoseconds_now() - began;
        }
    }
}

static void take_view(tc_judge *judge, subject *s, tc_view view)
{
    s->text = view == TC_VIEW_RAW ? s->raw : s->folded;
    if (view == TC_VIEW_WORDS || view == TC_VIEW_DECODED) {
        tc_buf_clear(&judge->derived);
        if (view == TC_VIEW_WORDS)
            tc_identifier_words(&judge->derived, s->folded);
        else
            s->payloads = tc_decode_payloads(&judge->derived, s->folded);
        s->text = tc_buf_str(&judge->derived);
        s->sieved.ptr = NULL;
    }
}

static tc_span origin_of(tc_judge *judge, const subject *s, tc_view view, tc_span span)
{
    if (view == TC_VIEW_RAW)
        return span;
    if (view == TC_VIEW_WORDS)
        return (tc_span){0, s->raw.len};
    return tc_fold_origin(judge->folder, s->raw, view == TC_VIEW_DECODED ? s->payloads : span);
}

static bool has_texture(const subject *s, const tc_step *step)
{
    return !step->texture || step->texture & s->texture;
}

/* Reads the text into the sieve, unless it is there already or no rule would gain by it. */
static void sift(tc_judge *judge, subject *s, tc_plan plan)
{
    if (s->sieved.ptr == s->text.ptr) {
        tc_sieve_select(&judge->sieve, (tc_span){0, s->text.len});
        return;
    }
    s->sieved.ptr = NULL;
    tc_sieve_rest(&judge->sieve);
    for (size_t i = 0; i < plan.count && !s->sieved.ptr; i++)
        if (plan.steps[i].gate != TC_GATE_ALWAYS && has_texture(s, &plan.steps[i]))
            tc_sieve_read(&judge->sieve, s->sieved = s->text);
}

/* Opens a ruling for each rule that the prefilter lets through, and returns their scopes as bits.
 */
static unsigned open_rulings(tc_judge *judge, subject *s, tc_plan plan)
{
    unsigned scopes = 0;

    sift(judge, s, plan);
    for (const tc_step *step = plan.steps; step < plan.steps + plan.count; step++) {
        if (!tc_sieve_passes_leading(&judge->sieve, step->gate) || !has_texture(s, step))
            continue;

        const tc_rule *rule = &judge->rules->items[step->rule];

        if (s->text.len > rule->max_length)
            continue;

        bool runs = may_run(judge, rule);
        tc_ruling *ruling = &judge->rulings[judge->ruling_count++];

        *ruling = (tc_ruling){.rule = step->rule, .depends = !runs};
        ruling->closed = !runs || !has_what_is_given(judge, ruling, s->text);
        scopes |= (unsigned)!ruling->closed << rule->scope;
    }
    return scopes;
}

static void judge_view(tc_judge *judge, subject *s, tc_view view, tc_plan plan)
{
    size_t first = judge->ruling_count;

    take_view(judge, s, view);
    judge->read = (tc_str){0};
    if (s->text.len == 0)
        return;

    unsigned scopes = open_rulings(judge, s, plan);

    for (tc_text_scope scope = 0; scope < TC_SCOPE_COUNT; scope++)
        if (scopes & 1U << scope)
            try_scope(judge, first, s->text, scope);
    for (size_t i = first; i < judge->ruling_count; i++) {
        tc_ruling *ruling = &judge->rulings[i];

        if (ruling->matched)
            ruling->span = origin_of(judge, s, view, ruling->span);
    }
}

void tc_judge_text(tc_judge *judge, tc_str text, tc_plan plan)
{
    unsigned texture = tc_texture(text);
    subject s = {.raw = text,
                 .folded = tc_fold_textured(&judge->folded, judge->folder, text, texture),
                 .texture = texture};

    judge->ruling_count = 0;
    for (size_t from = 0, to = 0; from < plan.count; from = to) {
        tc_view view = plan.steps[from].view;

        while (to < plan.count && plan.steps[to].view == view)
            to++;
        judge_view(judge, &s, view, (tc_plan){plan.steps + from, to - from});
    }
}
