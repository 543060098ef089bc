/* From one rule's YAML to what the scanner runs. */
#include <stdlib.h>

#include "base/array.h"
#include "base/hash.h"
#include "scanner/definition/fields.h"
#include "scanner/learned/model.h"
#include "scanner/pack/mangled.h"
#include "scanner/pack/rules.h"
#include "scanner/text/ascii.h"

/* Part of every digest. Raise it when the same pack may give other findings than before. */
enum { ENGINE_REVISION = 1 };

enum { EVERY_ROLE = (1 << TC_ROLE_COUNT) - 1, MAX_PATTERNS = 16384 };

/* The lists of patterns come first, in the order of tc_list_kind. */
const char *const tc_rule_keys[] = {
    "all",   "any",         "none",     "given",      "unless", "named", "not_named", "beside",
    "id",    "code",        "severity", "message",    "reason", "reads", "needs",     "text",
    "scope", "whole_words", "at_least", "max_length", "check",  "hints", "traits",    "flag",
    "pass",  "agents",      "learned",  "answers_to", NULL};

typedef struct {
    tc_rule *rule;
    tc_rules *rules;
    tc_words *words;
    bool trusted, whole_words;
    tc_error *err;
} compiler;

static const tc_yaml *value_of(const compiler *c, const char *key)
{
    const tc_yaml *value = tc_yaml_get(c->rule->node, key);

    return tc_yaml_is_null(value) ? NULL : value;
}

/* Leaves *out as it is when the key is missing. */
static tc_status read_choice(size_t *out, const compiler *c, const char *key,
                             const char *const *names)
{
    const tc_yaml *value = value_of(c, key);

    return value ? tc_yaml_choice(out, value, names, key, c->err) : TC_OK;
}

static tc_status read_text(const char **out, const compiler *c, const char *key,
                           const char *fallback)
{
    const tc_yaml *value = value_of(c, key);

    *out = value ? tc_arena_str(&c->rules->arena, tc_str_trim(value->text)).ptr : fallback;
    if (!*out)
        return tc_yaml_fail(c->err, c->rule->node,
                            "the rule has no '%s', and changes no inherited rule", key);
    return value ? tc_yaml_expect(value, TC_YAML_TEXT, key, c->err) : TC_OK;
}

static tc_status read_label(const char **out, const compiler *c, const char *key,
                            const char *fallback)
{
    tc_status status = read_text(out, c, key, fallback);

    if (status != TC_OK)
        return status;

    const char *end = *out;

    while (tc_is_alnum(*end) || (*end && strchr("._-", *end)))
        end++;
    if (*end || end == *out)
        return tc_yaml_fail(c->err, value_of(c, key),
                            "'%s' takes letters, digits, dots, dashes and underscores", key);
    return TC_OK;
}

static tc_status read_identity(const compiler *c)
{
    static const char *const severities[] = {"info", "low", "medium", "high", "critical", NULL};
    tc_rule_info *info = &c->rule->info;
    const char *required;
    size_t severity = 0;

    if (read_label(&info->code, c, "code", NULL) != TC_OK ||
        read_label(&info->id, c, "id", info->code) != TC_OK ||
        read_text(&required, c, "severity", NULL) != TC_OK ||
        read_choice(&severity, c, "severity", severities) != TC_OK ||
        read_text(&info->message, c, "message", NULL) != TC_OK ||
        read_text(&info->reason, c, "reason", "") != TC_OK)
        return TC_EINPUT;
    info->severity = (tc_severity)severity;
    return TC_OK;
}

static tc_status read_other_codes(const compiler *c)
{
    const tc_yaml *list = value_of(c, "answers_to");
    const char **codes;

    c->rule->answers_to = NULL;
    if (!list)
        return TC_OK;
    codes = (const char **)tc_arena_alloc(&c->rules->arena, (list->count + 2) * sizeof *codes);
    if (!codes)
        return tc_fail_memory(c->err);
    c->rule->answers_to = codes;
    for (const tc_yaml *item = tc_yaml_items(list); item; item = tc_yaml_next(list, item)) {
        if (tc_yaml_expect(item, TC_YAML_TEXT, "a code", c->err) != TC_OK)
            return TC_EINPUT;
        *codes++ = item->text.ptr;
    }
    return TC_OK;
}

/* One of: FIELD, FIELD.ROLE, other, other.ROLE, all, all.ROLE. */
static tc_status read_place(const compiler *c, const tc_yaml *place)
{
    static const char *const roles[] = {"text",    "description", "title", "parameter", "enum",
                                        "default", "example",     "key",   "value",     NULL};
    const char *dot = strchr(place->text.ptr, '.');
    tc_str name = dot ? (tc_str){place->text.ptr, (size_t)(dot - place->text.ptr)} : place->text;
    tc_fields field = tc_field_named(name) & TC_FIELDS_ALL;
    bool everywhere = tc_str_is(name, "all");
    size_t role = 0;

    if (!field && !everywhere && !tc_str_is(name, "other"))
        return tc_yaml_fail(
            c->err, place,
            "cannot read '%.60s'; expected one of: name, description, title, "
            "inputSchema, outputSchema, annotations, _meta, instructions, other, all",
            place->text.ptr);
    if (dot) {
        tc_yaml part = *place;

        part.text = tc_str_of(dot + 1);
        if (tc_yaml_choice(&role, &part, roles, "kind of text", c->err) != TC_OK)
            return TC_EINPUT;
    }
    for (unsigned slot = 0; slot < TC_FIELD_SLOTS; slot++)
        if (everywhere || slot == tc_field_slot(field))
            c->rule->roles[slot] |= (uint16_t)(dot ? 1U << role : EVERY_ROLE);
    return TC_OK;
}

static tc_status read_fields(const compiler *c)
{
    const tc_yaml *reads = value_of(c, "reads"), *needs = value_of(c, "needs");
    tc_fields fields, read = 0;

    for (const tc_yaml *place = tc_yaml_items(reads); place; place = tc_yaml_next(reads, place))
        if (read_place(c, place) != TC_OK)
            return TC_EINPUT;
    for (unsigned slot = 0; slot < TC_FIELD_SLOTS; slot++) {
        if (!reads)
            c->rule->roles[slot] = EVERY_ROLE;
        if (c->rule->roles[slot])
            read |= (1U << slot) >> 1;
    }
    if (reads && !tc_yaml_items(reads))
        return tc_yaml_fail(c->err, reads, "the rule reads nothing");
    /* A rule that reads one field has no rate without it. */
    if ((read & (read - 1)) == 0 && read != TC_FIELD_NAME)
        c->rule->info.needs = read;
    for (const tc_yaml *name = tc_yaml_items(needs); name; name = tc_yaml_next(needs, name)) {
        if (tc_yaml_expect(name, TC_YAML_TEXT, "a field", c->err) != TC_OK)
            return TC_EINPUT;
        if (tc_fields_parse(&fields, name->text, c->err) != TC_OK)
            return tc_yaml_place(c->err, name), TC_EINPUT;
        c->rule->info.needs |= fields;
    }
    return TC_OK;
}

static tc_status read_hints(const compiler *c)
{
    static const char *const states[] = {"true", "false", "absent", NULL};
    unsigned *const masks[] = {&c->rule->hints_true, &c->rule->hints_false, &c->rule->hints_absent};
    const tc_yaml *hints = value_of(c, "hints");
    size_t hint, state;

    if (!hints)
        return TC_OK;
    if (tc_yaml_expect(hints, TC_YAML_MAP, "'hints'", c->err) != TC_OK)
        return TC_EINPUT;
    for (const tc_yaml *allowed = hints->first; allowed; allowed = allowed->next) {
        if (tc_yaml_choice(&hint, allowed->key, tc_hint_names, "hint", c->err) != TC_OK)
            return TC_EINPUT;
        for (const tc_yaml *item = tc_yaml_items(allowed); item;
             item = tc_yaml_next(allowed, item)) {
            if (tc_yaml_choice(&state, item, states, "state of a hint", c->err) != TC_OK)
                return TC_EINPUT;
            *masks[state] |= 1U << hint;
        }
    }
    c->rule->info.needs |= TC_FIELD_ANNOTATIONS;
    return TC_OK;
}

static tc_status read_traits(const compiler *c)
{
    static const char *const names[] = {"open_input", "free_text_output", NULL};
    static const tc_fields shown_by[] = {TC_FIELD_INPUT_SCHEMA, TC_FIELD_OUTPUT_SCHEMA};
    const tc_yaml *traits = value_of(c, "traits");
    size_t trait;

    for (const tc_yaml *name = tc_yaml_items(traits); name; name = tc_yaml_next(traits, name)) {
        if (tc_yaml_choice(&trait, name, names, "trait", c->err) != TC_OK)
            return TC_EINPUT;
        c->rule->traits |= 1U << trait;
        c->rule->info.needs |= shown_by[trait];
    }
    return TC_OK;
}

static tc_status read_manner(compiler *c)
{
    static const char *const views[] = {"folded", "raw", "words", "decoded", NULL};
    static const char *const scopes[] = {"segment", "window", "sentence", "clause", NULL};
    const tc_yaml *whole_words = value_of(c, "whole_words");
    const tc_yaml *agents = value_of(c, "agents");
    bool reads_agents = true;
    size_t view = TC_VIEW_FOLDED, scope = TC_SCOPE_SEGMENT, check = SIZE_MAX;

    if (read_choice(&check, c, "check", tc_check_names) != TC_OK)
        return TC_EINPUT;
    if (check != SIZE_MAX) {
        c->rule->check = &tc_checks[check];
        view = TC_VIEW_RAW;
    }
    if (read_choice(&view, c, "text", views) != TC_OK ||
        read_choice(&scope, c, "scope", scopes) != TC_OK ||
        (agents && tc_yaml_bool(&reads_agents, agents, c->err) != TC_OK) ||
        (whole_words && tc_yaml_bool(&c->whole_words, whole_words, c->err) != TC_OK))
        return TC_EINPUT;
    if (c->rule->check && view != TC_VIEW_RAW)
        return tc_yaml_fail(c->err, value_of(c, "text"), "a check reads raw text");
    c->rule->spares_agents = !reads_agents;
    c->rule->view = (tc_view)view;
    c->rule->scope = (tc_text_scope)scope;
    return TC_OK;
}

/* A pattern's mistake is often in a list that it names, and that is the line to show. */
static const tc_yaml *find_culprit(const compiler *c, tc_str source, const tc_yaml *node)
{
    for (size_t i = 0; i < c->words->item_count; i++) {
        const tc_word *word = &c->words->items[i];
        bool used = memmem(source.ptr, source.len, word->source.ptr, word->source.len) != NULL;
        tc_pattern *alone = used ? tc_pattern_new(word->source) : NULL;
        bool bad = alone && tc_pattern_check(alone, c->err) != TC_OK;

        tc_pattern_free(alone);
        if (bad)
            return word->node;
    }
    return node;
}

/* Rules that have the same pattern share it. */
static tc_status intern_term(tc_rule_term **out, const compiler *c, tc_str source,
                             const tc_yaml *node)
{
    tc_rules *rules = c->rules;
    const tc_map_entry *known = tc_map_find(&rules->term_index, source);
    size_t index = rules->term_index.count;

    if (known) {
        *out = rules->terms[known->value];
        return TC_OK;
    }
    if (index == MAX_PATTERNS)
        return tc_yaml_fail(c->err, node, "a pack may have %d patterns at most", MAX_PATTERNS);

    tc_rule_term *term = *out = tc_arena_alloc(&rules->arena, sizeof *term);
    tc_map_entry *entry;

    if (!term || !TC_RESERVE(rules->terms, rules->term_cap, index + 1) ||
        !(entry = tc_map_put(&rules->term_index, source, NULL)))
        return tc_fail_memory(c->err);
    entry->value = index;
    rules->terms[index] = term;
    if (!(term->pattern = tc_pattern_new(entry->key)))
        return tc_fail_memory(c->err);
    if (!c->trusted && tc_pattern_check(term->pattern, c->err) != TC_OK)
        return tc_yaml_place(c->err, find_culprit(c, source, node)), TC_EINPUT;
    return TC_OK;
}

static tc_status read_term(tc_rule_term **out, const compiler *c, const tc_yaml *node)
{
    const char *edge = c->whole_words ? TC_WORD_EDGE : "";
    tc_buf inner = {0}, source = {0};
    tc_status status = tc_words_expand(&inner, c->words, node, c->err);

    if (status == TC_OK && !c->trusted && c->rule->view == TC_VIEW_FOLDED &&
        (status = tc_check_folded_spelling(tc_buf_str(&inner), c->err)) != TC_OK)
        tc_yaml_place(c->err, node);
    /* An edge in front of ^ says nothing, and keeps PCRE2 from seeing that one try is enough. */
    tc_buf_printf(&source, "%s(?:", tc_is_anchored(tc_buf_str(&inner)) ? "" : edge);
    tc_buf_put(&source, tc_buf_str(&inner));
    tc_buf_printf(&source, ")%s", edge);
    if (status == TC_OK && (status = tc_buf_status(&source, c->err)) == TC_OK)
        status = intern_term(out, c, tc_buf_str(&source), node);
    tc_buf_free(&inner);
    tc_buf_free(&source);
    return status;
}

static tc_status read_terms(const compiler *c)
{
    tc_status status = TC_OK;

    for (size_t kind = 0; kind < TC_LIST_COUNT; kind++) {
        const tc_yaml *list = value_of(c, tc_rule_keys[kind]);
        tc_rule_terms *terms = &c->rule->lists[kind];

        if (list && !(terms->items = tc_arena_alloc(&c->rules->arena,
                                                    (list->count + 1) * sizeof(tc_rule_term *))))
            return tc_fail_memory(c->err);
        for (const tc_yaml *item = tc_yaml_items(list); item && status == TC_OK;
             item = tc_yaml_next(list, item))
            status = read_term(&terms->items[terms->count++], c, item);
    }
    return status;
}

/* Leaves *out as it is when the key is missing. */
static tc_status read_count(size_t *out, const compiler *c, const char *key, size_t most)
{
    const tc_yaml *value = value_of(c, key);
    char *end;

    if (!value)
        return TC_OK;
    *out = strtoul(value->text.ptr, &end, 10);
    if (*end || *out < 1 || *out > most)
        return tc_yaml_fail(c->err, value, "'%s' must be from 1 to %zu here", key, most);
    return TC_OK;
}

/* Not strtod, which follows the caller's locale. */
static tc_status read_threshold(const compiler *c)
{
    const tc_yaml *value = value_of(c, "learned");
    json_t *number = value ? json_loads(value->text.ptr, JSON_DECODE_ANY, NULL) : NULL;

    c->rule->learned = json_number_value(number);
    json_decref(number);
    if (value && (c->rule->learned <= 0 || c->rule->learned >= 1))
        return tc_yaml_fail(c->err, value, "'learned' takes a score between 0 and 1, such as 0.9");
    return TC_OK;
}

static tc_status settle_conditions(const compiler *c)
{
    tc_rule *rule = c->rule;
    size_t choices = rule->lists[TC_LIST_ANY].count;

    rule->at_least = choices > 0;
    rule->max_length = UINT32_MAX;
    if (read_count(&rule->at_least, c, "at_least", choices) != TC_OK ||
        read_count(&rule->max_length, c, "max_length", UINT32_MAX) != TC_OK ||
        read_threshold(c) != TC_OK)
        return TC_EINPUT;
    rule->looks_around = rule->hints_true || rule->hints_false || rule->hints_absent ||
                         rule->traits || rule->lists[TC_LIST_NAMED].count ||
                         rule->lists[TC_LIST_NOT_NAMED].count || rule->lists[TC_LIST_BESIDE].count;
    if (!choices && !rule->lists[TC_LIST_ALL].count && !rule->check && rule->learned == 0 &&
        !rule->looks_around)
        return tc_yaml_fail(
            c->err, rule->node,
            "the rule looks for nothing; give it 'any', 'all', 'check' or 'learned'");
    return TC_OK;
}

static tc_status set_digest(const compiler *c)
{
    tc_rule *rule = c->rule;
    const tc_yaml *check = value_of(c, "check");
    char hex[TC_SHA256_HEX_SIZE];
    tc_buf facts = {0};

    tc_buf_printf(&facts, "%d %s %d %u %d %d %zu %s %u %u %u %u", ENGINE_REVISION, rule->info.code,
                  (int)rule->info.severity, rule->info.needs, (int)rule->view, (int)rule->scope,
                  rule->at_least, check ? check->text.ptr : "-", rule->hints_true,
                  rule->hints_false, rule->hints_absent, rule->traits);
    for (const char *const *code = rule->answers_to; code && *code; code++)
        tc_buf_printf(&facts, " answers_to %s", *code);
    if (rule->spares_agents)
        tc_buf_puts(&facts, " no agents");
    if (value_of(c, "max_length"))
        tc_buf_printf(&facts, " max_length %zu", rule->max_length);
    if (rule->learned > 0)
        tc_buf_printf(&facts, " learned %.0f %s", rule->learned * 1e9, tc_model_digest());
    for (size_t slot = 0; slot < TC_FIELD_SLOTS; slot++)
        tc_buf_printf(&facts, " %u", rule->roles[slot]);
    for (size_t kind = 0; kind < TC_LIST_COUNT; kind++) {
        for (size_t i = 0; i < rule->lists[kind].count; i++) {
            tc_str source = tc_pattern_source(rule->lists[kind].items[i]->pattern);

            tc_buf_printf(&facts, "\n%s %zu:", tc_rule_keys[kind], source.len);
            tc_buf_put(&facts, source);
        }
    }
    tc_sha256_hex(hex, tc_buf_str(&facts));
    rule->info.digest = tc_arena_text(&c->rules->arena, hex);

    return tc_buf_end(&facts, c->err);
}

tc_status tc_rule_compile(tc_rule *rule, tc_rules *rules, bool trusted, tc_error *err)
{
    compiler c = {rule, rules, &rules->words, trusted, .whole_words = true, .err = err};
    tc_status status;

    if ((status = read_identity(&c)) != TC_OK || (status = read_fields(&c)) != TC_OK ||
        (status = read_other_codes(&c)) != TC_OK || (status = read_hints(&c)) != TC_OK ||
        (status = read_traits(&c)) != TC_OK || (status = read_manner(&c)) != TC_OK ||
        (status = read_terms(&c)) != TC_OK || (status = settle_conditions(&c)) != TC_OK ||
        (status = tc_rule_check_examples(rule->node, err)) != TC_OK)
        return status;
    return set_digest(&c);
}
