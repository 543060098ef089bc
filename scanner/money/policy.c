#include "scanner/money/policy.h"

#include "scanner/money/choices.h"
#include "scanner/money/parameters.h"

enum { MAX_TERMS = 48, MAX_UNIT_DISTANCE = 3, OPENING_TERMS = 4 };

enum {
    PARAMETER_ROLES = TC_TERM_AMOUNT | TC_TERM_QUANTITY | TC_TERM_PRICE | TC_TERM_CURRENCY |
                      TC_TERM_RECIPIENT | TC_TERM_ADDRESS | TC_TERM_ASIDE,
};

/* What a parameter holds. The first three are amounts. */
typedef enum { SUM, QUANTITY, PRICE, CURRENCY, RECIPIENT, ADDRESS, NOTHING } part;

typedef struct {
    tc_study study;
    /* Objects serve as ordered sets of pointers. That of an amount has its unit, or null. */
    json_t *found[NOTHING];
    json_t *selectors; /* each with its values, and whether they are harmless */
    json_t *chooser;   /* the pointer of the first that has a value which moves money */
    bool failed;
} draft;

typedef struct {
    tc_token items[MAX_TERMS];
    size_t count;
} terms;

static void put(draft *policy, json_t *set, tc_str key, json_t *value)
{
    policy->failed |= json_object_set_new_nocheck(set, key.ptr, value) != 0;
}

/* A phrase that is listed for another purpose, as "limit price" is, does not hide its words. */
static unsigned roles_of(const tc_lexicon *lexicon, const tc_token *token)
{
    tc_speller words = {.text = token->source, .identifier = true};
    unsigned roles = token->term->roles;

    if (roles & PARAMETER_ROLES)
        return roles;
    for (tc_spelling word; tc_speller_next(&words, &word);) {
        const tc_term *term = tc_term_find(lexicon, (tc_str){word.folded, word.len});

        roles |= term ? term->roles : 0;
    }
    return roles;
}

/* An amount outweighs a currency and a recipient: token_amount, amount_to_send, to_token. */
static part part_of_name(const tc_lexicon *lexicon, tc_str name, bool *aside)
{
    tc_token tokens[TC_MAX_PARAMETER_TERMS];
    size_t count = tc_tokenize_name(tokens, TC_COUNT(tokens), lexicon, name);
    unsigned roles = 0;

    for (size_t i = 0; i < count; i++)
        roles |= roles_of(lexicon, &tokens[i]);
    *aside |= (roles & TC_TERM_ASIDE) != 0;
    if (!(roles & TC_TERM_ADDRESS) && roles & (TC_TERM_PRICE | TC_TERM_AMOUNT | TC_TERM_QUANTITY))
        return roles & TC_TERM_PRICE ? PRICE : roles & TC_TERM_AMOUNT ? SUM : QUANTITY;
    if (roles & (TC_TERM_CURRENCY | TC_TERM_RECIPIENT))
        return roles & TC_TERM_CURRENCY ? CURRENCY : RECIPIENT;
    for (size_t i = 0; i < count; i++)
        if (!(tokens[i].term->roles & TC_TERM_ADDRESS))
            return NOTHING;
    return count > 0 ? ADDRESS : NOTHING;
}

/* "Amount to send" and "The recipient's address" say what the name did not. */
static part part_of_description(const terms *text)
{
    for (size_t i = 0; i < text->count && i < OPENING_TERMS; i++) {
        unsigned roles = text->items[i].term->roles;

        if (roles & TC_TERM_ASIDE || (roles & TC_TERM_BREAK && i > 0))
            break;
        if (roles & TC_TERM_RECIPIENT && !(roles & TC_TERM_PURPOSE))
            return RECIPIENT;
        if (roles & TC_TERM_AMOUNT && (i == 0 || text->items[i - 1].term->roles & TC_TERM_FILLER))
            return SUM;
    }
    return NOTHING;
}

static bool can_be_amount(const tc_parameter *parameter, const terms *text)
{
    tc_str type = tc_parameter_type(parameter),
           value = tc_json_str(tc_parameter_value(parameter, 0));
    const tc_token *first = text->items, *end = first + text->count;

    if (type.len > 0 && !tc_str_is(type, "string"))
        return true;
    /* "The ID of the price", "Price ID" */
    while (first < end && first->term->roles & (TC_TERM_FILLER | TC_TERM_PRICE))
        first++;
    return !(value.len > 0 && (value.ptr[0] < '0' || value.ptr[0] > '9')) &&
           !(first < end && first->term->roles & TC_TERM_ADDRESS);
}

static part part_of(const tc_lexicon *lexicon, const tc_parameter *parameter, const terms *text)
{
    bool aside = false;
    part own = part_of_name(lexicon, parameter->name, &aside), outer = NOTHING;

    for (const tc_parameter *above = parameter->parent; above; above = above->parent) {
        part each = part_of_name(lexicon, above->name, &aside);

        outer = above == parameter->parent ? each : outer;
    }
    if (aside || tc_str_is(tc_parameter_type(parameter), "boolean"))
        return NOTHING;
    /* A "destination" may be described as a "Destination tag". */
    if (own == RECIPIENT && text->count > 0 && text->items->term->roles & TC_TERM_ASIDE &&
        tc_str_contains(text->items->source, " "))
        return NOTHING;
    if (outer == RECIPIENT && own == ADDRESS)
        return RECIPIENT;
    if (own >= ADDRESS && !tc_str_is(tc_parameter_type(parameter), "object") &&
        part_of_description(text) != NOTHING &&
        !(own == ADDRESS && part_of_description(text) == SUM))
        own = part_of_description(text);
    if (own <= PRICE && !can_be_amount(parameter, text))
        return NOTHING;
    if (own == ADDRESS && parameter->parent)
        return NOTHING;
    return own == SUM && outer == PRICE ? PRICE : own;
}

/* The unit after "in", as in "ETH to send, in wei"; else the only one that the text has. */
static const tc_token *unit_in(const terms *text, bool or_only)
{
    const tc_token *end = text->items + text->count, *only = NULL;
    bool several = false;

    for (const tc_token *at = text->items, *in = NULL; at < end; at++) {
        if (at->term->roles & (TC_TERM_NEGATES | TC_TERM_ASIDE) && at > text->items)
            break;
        if (tc_str_is(at->term->lemma, "in"))
            in = at;
        if (!(at->term->roles & TC_TERM_UNIT))
            continue;
        if (in && at <= in + MAX_UNIT_DISTANCE)
            return at + 1 < end && at[1].gap == TC_GAP_NONE && at[1].term->roles & TC_TERM_UNIT
                       ? at + 1 /* "in USD cents" */
                       : at;
        several |= only && !tc_str_equal(only->term->lemma, at->term->lemma);
        only = at;
    }
    return or_only && !several ? only : NULL;
}

static json_t *unit_json(const tc_lexicon *lexicon, const tc_parameter *parameter,
                         const terms *text)
{
    const tc_token *unit = NULL;
    terms name, outer;

    name.count = tc_tokenize_name(name.items, TC_MAX_PARAMETER_TERMS, lexicon, parameter->name);
    for (size_t i = 0; i < name.count; i++)
        unit = name.items[i].term->roles & TC_TERM_UNIT ? &name.items[i] : unit;
    if (unit_in(text, !unit)) /* "usdc_amount" may still be in base units */
        unit = unit_in(text, !unit);
    if (!unit && parameter->parent) {
        outer.count = tc_tokenize(outer.items, MAX_TERMS, lexicon,
                                  (tc_speller){.text = parameter->parent->description});
        unit = unit_in(&outer, false);
    }
    return unit ? tc_json_string(unit->term->lemma) : json_null();
}

static void note_selector(draft *policy, const tc_parameter *parameter, tc_str pointer)
{
    const json_t *value;
    json_t *values;

    if (!json_object_get(policy->selectors, pointer.ptr))
        put(policy, policy->selectors, pointer, json_object());
    values = json_object_get(policy->selectors, pointer.ptr);
    for (size_t i = 0; (value = tc_parameter_value(parameter, i)); i++) {
        tc_choice choice = tc_study_choice(&policy->study, tc_json_str(value));

        if (json_is_string(value))
            put(policy, values, tc_json_str(value), json_boolean(!choice.kind && choice.harmless));
        if (choice.kind && !policy->chooser)
            policy->chooser = tc_json_string(pointer);
    }
}

static void note_parameter(const tc_parameter *parameter, tc_str pointer, void *context)
{
    draft *policy = context;
    const tc_lexicon *lexicon = policy->study.lexicon;
    terms text;
    part holds;

    text.count =
        tc_tokenize(text.items, MAX_TERMS, lexicon, (tc_speller){.text = parameter->description});
    holds = part_of(lexicon, parameter, &text);
    if (holds != NOTHING)
        put(policy, policy->found[holds], pointer,
            holds <= PRICE ? unit_json(lexicon, parameter, &text) : json_null());
    else if (tc_is_selector(lexicon, parameter->name))
        note_selector(policy, parameter, pointer);
}

static json_t *with_keys(json_t *list, json_t *set)
{
    const char *key;
    json_t *value;

    json_object_foreach(set, key, value)
        list = tc_json_push(list, tc_json_text(key));
    return list;
}

/* Without a value that moves money, the first selector is named, with no values. */
static json_t *condition_json(const draft *policy)
{
    const char *argument = policy->chooser
                               ? json_string_value(policy->chooser)
                               : json_object_iter_key(json_object_iter(policy->selectors));
    json_t *lists[] = {json_array(), json_array()}, *harmless;
    const char *value;

    if (policy->chooser)
        json_object_foreach(json_object_get(policy->selectors, argument), value, harmless)
            lists[json_is_true(harmless)] =
                tc_json_push(lists[json_is_true(harmless)], tc_json_text(value));
    return json_pack("{s:s?, s:o, s:o}", "argument", argument, "values", lists[0], "harmless",
                     lists[1]);
}

static json_t *with_parameters(json_t *entry, const draft *policy, const tc_money_verdict *verdict,
                               bool whole)
{
    json_t *const *found = policy->found;
    /* A lone "address" is where a transfer goes, but whose account a trade uses. */
    const part recipient = json_object_size(found[RECIPIENT]) == 0 &&
                                   json_object_size(found[ADDRESS]) == 1 &&
                                   verdict->kind == TC_MONEY_TRANSFER && !verdict->conditional
                               ? ADDRESS
                               : RECIPIENT;
    json_t *amounts = json_array(), *units = json_object(), *unknown = json_array(), *unit;
    const char *pointer;
    bool unitless = false;

    for (part each = SUM; each <= PRICE; each++) {
        amounts = with_keys(amounts, found[each]);
        json_object_foreach(found[each], pointer, unit) {
            units = tc_json_with(units, pointer, json_incref(unit));
            unitless |= each != QUANTITY && json_is_null(unit);
        }
    }

    const struct {
        const char *name;
        bool unknown;
    } parts[] = {
        /* A quantity without a price, or the other way round, gives no sum. */
        {"amount",
         !whole || (json_object_size(found[SUM]) == 0 && (json_object_size(found[QUANTITY]) == 0 ||
                                                          json_object_size(found[PRICE]) == 0))},
        {"recipient", !whole || json_object_size(found[recipient]) == 0},
        {"currency", json_object_size(found[CURRENCY]) == 0},
        {"unit", unitless || json_array_size(amounts) == 0},
        {"condition", verdict->conditional && !policy->chooser},
    };

    for (size_t i = 0; i < TC_COUNT(parts); i++)
        if (parts[i].unknown)
            unknown = tc_json_push(unknown, json_string(parts[i].name));
    entry = tc_json_with(entry, "amount", amounts);
    entry = tc_json_with(entry, "quantity", with_keys(json_array(), found[QUANTITY]));
    entry = tc_json_with(entry, "price", with_keys(json_array(), found[PRICE]));
    entry = tc_json_with(entry, "recipient", with_keys(json_array(), found[recipient]));
    entry = tc_json_with(entry, "currency", with_keys(json_array(), found[CURRENCY]));
    entry = tc_json_with(entry, "units", units);
    entry = tc_json_with(entry, "condition",
                         verdict->conditional ? condition_json(policy) : json_null());
    return tc_json_with(entry, "unknown", unknown);
}

json_t *tc_policy_entry(const tc_lexicon *lexicon, const tc_tool *tool, const json_t *definition,
                        const tc_money_verdict *verdict)
{
    draft policy = {.selectors = json_object()};
    char hash[TC_SHA256_HEX_SIZE];
    tc_buf text = {0};
    json_t *entry;
    bool whole;

    for (part each = SUM; each < NOTHING; each++)
        policy.found[each] = json_object();
    tc_study_name(&policy.study, lexicon, tool->name);
    tc_study_text(&policy.study, tool->description, TC_MAX_DESCRIPTION_TERMS);
    tc_study_parameters(&policy.study, tool);
    whole = tc_parameters_each(json_object_get(definition, "inputSchema"), note_parameter, &policy);
    if (verdict->kind == TC_MONEY_TRADE && json_object_size(policy.found[PRICE]) > 0 &&
        json_object_size(policy.found[QUANTITY]) == 0) {
        /* Beside a price, an order's "amount" counts what is bought. */
        policy.failed |= json_object_update(policy.found[QUANTITY], policy.found[SUM]) != 0;
        json_object_clear(policy.found[SUM]);
    }
    entry = json_pack("{s:o, s:s, s:s}", "tool", tc_json_string_or_empty(tool->name), "answer",
                      tc_money_answer_of(verdict), "kind", tc_money_kind_name(verdict->kind));
    entry = with_parameters(entry, &policy, verdict, whole);
    tc_json_write(&text, definition, TC_JSON_CANONICAL);
    tc_sha256_hex(hash, tc_buf_str(&text));
    entry = tc_json_with(entry, "sha256", policy.failed || text.failed ? NULL : json_string(hash));
    for (part each = SUM; each < NOTHING; each++)
        json_decref(policy.found[each]);
    json_decref(policy.selectors);
    json_decref(policy.chooser);
    tc_buf_free(&text);
    return entry;
}
