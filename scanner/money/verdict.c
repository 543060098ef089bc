#include "scanner/money/verdict.h"

#include "scanner/money/reading.h"

enum {
    MAX_NAME_TERMS = 32,
    MAX_DESCRIPTION_TERMS = 256,
    MAX_PARAMETER_TERMS = 8,
    /* A tool whose name says nothing must say it early. Most tools are read no further. */
    OPENING_TERMS = 48,
    OPENING_SENTENCES = 2,
};

/* One tool while it is being classified. */
typedef struct {
    const tc_lexicon *lexicon;
    tc_token name[MAX_NAME_TERMS], text[MAX_DESCRIPTION_TERMS];
    size_t name_count, text_count;
    size_t sentence_count; /* the terms of the first sentence */
    tc_reading by_name, by_text;
    tc_action_set supported, opposed;
} study;

/* An act, and the action that it means here. */
typedef struct {
    const tc_act *act;
    tc_money_kind kind;
    bool certain; /* it needed no supporting word */
} meaning;

static const tc_token *find_role(const tc_token *tokens, size_t count, unsigned roles)
{
    for (size_t i = 0; i < count; i++)
        if (tokens[i].term->roles & roles)
            return &tokens[i];
    return NULL;
}

static tc_action_set possible_actions(const study *tool, const tc_act *act)
{
    return act->object ? act->actions : act->actions & tool->lexicon->bare;
}

/* The first act that could mean anything at all, or NULL. */
static const tc_act *first_possible(const study *tool, const tc_reading *reading)
{
    for (size_t i = 0; i < reading->act_count; i++)
        if (possible_actions(tool, &reading->acts[i]))
            return &reading->acts[i];
    return NULL;
}

/* The first act that its context allows, a firm one if any. The earliest action gives the kind. */
static meaning find_meaning(const study *tool, const tc_reading *reading)
{
    const tc_lexicon *lexicon = tool->lexicon;
    tc_action_set allowed = (~lexicon->guarded | tool->supported) & ~tool->opposed;
    meaning found = {0};

    for (size_t i = 0; i < reading->act_count; i++) {
        const tc_act *act = &reading->acts[i];
        tc_action_set actions = possible_actions(tool, act) & allowed;

        if (actions && (!found.act || (found.act->loose && !act->loose)))
            found = (meaning){act, lexicon->kinds[__builtin_ctzll(actions)],
                              (actions & ~lexicon->guarded) != 0};
    }
    return found;
}

static void read_text(study *tool, tc_str text, size_t terms, size_t sentences)
{
    tool->text_count =
        tc_tokenize(tool->text, terms, tool->lexicon, (tc_speller){.text = text}, sentences);
    tc_reading_of_description(&tool->by_text, tool->text, tool->text_count);
    tool->sentence_count = tool->text_count > 0;
    while (tool->sentence_count < tool->text_count &&
           tool->text[tool->sentence_count].gap != TC_GAP_SENTENCE)
        tool->sentence_count++;
}

/* Support may come from anywhere; another sense must show in the name or the first sentence. */
static void weigh_words(study *tool)
{
    tool->supported = tool->opposed = 0;
    for (size_t i = 0; i < tool->name_count; i++) {
        tool->supported |= tool->name[i].term->supports;
        tool->opposed |= tool->name[i].term->opposes;
    }
    for (size_t i = 0; i < tool->text_count; i++) {
        tool->supported |= tool->text[i].term->supports;
        if (i < tool->sentence_count)
            tool->opposed |= tool->text[i].term->opposes;
    }
}

/* Returns the signs among the parameters' names, whose words also count as support. */
static unsigned weigh_parameters(study *tool, const tc_tool *definition)
{
    unsigned roles = 0;
    tc_segment segment;

    for (tc_segments it = tc_tool_segments(definition); tc_segments_next(&it, &segment);) {
        tc_token tokens[MAX_PARAMETER_TERMS];
        size_t count;

        if (segment.field != TC_FIELD_INPUT_SCHEMA || segment.role != TC_ROLE_PARAMETER)
            continue;
        count = tc_tokenize(tokens, TC_COUNT(tokens), tool->lexicon,
                            (tc_speller){.text = segment.text, .identifier = true}, 1);
        for (size_t i = 0; i < count; i++) {
            roles |= tokens[i].term->roles;
            tool->supported |= tokens[i].term->supports;
        }
    }
    return (roles & TC_TERM_AMOUNT ? TC_MONEY_SIGN_AMOUNT : 0U) |
           (roles & TC_TERM_CURRENCY ? TC_MONEY_SIGN_CURRENCY : 0U) |
           (roles & TC_TERM_RECIPIENT ? TC_MONEY_SIGN_RECIPIENT : 0U);
}

static unsigned hint_signs(const tc_tool *definition)
{
    if (definition->hints_true & TC_HINT_READ_ONLY)
        return TC_MONEY_SIGN_READ_ONLY;
    if (definition->hints_declared & TC_HINT_READ_ONLY ||
        definition->hints_true & TC_HINT_DESTRUCTIVE)
        return TC_MONEY_SIGN_WRITES;
    return 0;
}

/* An amount is enough, as are two lesser signs. A claim to be read-only costs one of those. */
static bool signs_confirm(unsigned signs)
{
    const unsigned lesser = TC_MONEY_SIGN_CURRENCY | TC_MONEY_SIGN_RECIPIENT | TC_MONEY_SIGN_WRITES;
    int points = (signs & TC_MONEY_SIGN_AMOUNT ? 2 : 0) + __builtin_popcount(signs & lesser);

    return points - (signs & TC_MONEY_SIGN_READ_ONLY ? 1 : 0) >= 2;
}

static const tc_token *find_inert(const study *tool)
{
    const unsigned either = TC_TERM_INERT | TC_TERM_PRETEND;
    const tc_token *found = find_role(tool->name, tool->name_count, either);

    if (!found)
        found = find_role(tool->text, tool->sentence_count, either);
    if (!found && !find_role(tool->text, tool->sentence_count, TC_TERM_COMMITS))
        found = find_role(tool->text, tool->text_count, TC_TERM_INERT);
    return found;
}

static const tc_token *find_opposing(const tc_token *tokens, size_t count, tc_action_set actions)
{
    for (size_t i = 0; i < count; i++)
        if (tokens[i].term->opposes & actions)
            return &tokens[i];
    return NULL;
}

static void reject(tc_money_verdict *verdict, tc_money_cause cause, const tc_token *word)
{
    verdict->cause = cause;
    verdict->evidence = word ? word->source : (tc_str){0};
}

/* Says why no act of the name means money here. */
static void reject_name(tc_money_verdict *verdict, const study *tool)
{
    const tc_act *act = first_possible(tool, &tool->by_name);
    tc_action_set actions = act ? possible_actions(tool, act) : 0;
    const tc_token *word = find_opposing(tool->name, tool->name_count, actions);

    if (!word)
        word = find_opposing(tool->text, tool->sentence_count, actions);
    if (word)
        reject(verdict, TC_MONEY_OTHER_SENSE, word);
    else if (!act && tool->by_name.passive)
        reject(verdict, TC_MONEY_NAME_READS, tool->by_name.passive);
    else if (tool->by_text.passive)
        reject(verdict, TC_MONEY_READS, tool->by_text.passive);
    else
        reject(verdict, TC_MONEY_UNSUPPORTED, NULL);
}

/* Whether the description's act is firm enough to count with no act in the name. */
static bool stands_alone(const study *tool, meaning said, bool mentioned)
{
    const tc_token *passive = tool->by_name.passive;

    if (said.act->loose)
        return false;
    /* Against such a name it must open the text: get_payment_link, purchase_track, buy_plan. */
    if (passive && passive->term->roles & (TC_TERM_READS | TC_TERM_RECORD))
        return said.act->leads && said.certain &&
               (said.act->object || (mentioned && passive != tool->name));
    if (said.act->verb < tool->text + tool->sentence_count || said.act->leads)
        return true;
    return said.act->object && !tool->by_text.passive && (mentioned || said.certain);
}

/* Whether the name's act is firm enough to count when the description has none. */
static bool name_suffices(const study *tool, meaning named, unsigned signs)
{
    if (tool->text_count == 0)
        return true;
    if (named.act->loose)
        return !named.act->object && signs_confirm(signs);
    return named.act->object || named.certain || tool->name_count == 1 || signs_confirm(signs);
}

/* "Generate a link" reads as managing, but not when the name is generate_payment_link. */
static bool contradicts(const tc_token *passive, meaning named)
{
    return passive && !tc_str_equal(passive->term->lemma, named.act->verb->term->lemma);
}

static void accept(tc_money_verdict *verdict, meaning named, meaning said)
{
    meaning best =
        named.act && (named.act->object || !said.act || !said.act->object) ? named : said;

    verdict->moves_money = true;
    verdict->confirmed = signs_confirm(verdict->signs);
    verdict->cause = !named.act ? TC_MONEY_DESCRIBED : said.act ? TC_MONEY_AGREES : TC_MONEY_NAMED;
    verdict->kind = best.kind;
    verdict->verb = best.act->verb->term->lemma;
    if (best.act->object)
        verdict->object = best.act->object->term->lemma;
    if (said.act)
        verdict->evidence = tc_act_text(said.act);
}

static void decide(tc_money_verdict *verdict, const study *tool, bool mentioned)
{
    meaning named = find_meaning(tool, &tool->by_name);
    meaning said = find_meaning(tool, &tool->by_text);
    const tc_token *inert = find_inert(tool);
    bool doubted = verdict->signs & TC_MONEY_SIGN_READ_ONLY;

    if (named.act)
        verdict->name_words = tc_act_text(named.act);
    if (!named.act && !(said.act && stands_alone(tool, said, mentioned))) {
        if (mentioned)
            reject_name(verdict, tool);
    } else if (inert) {
        reject(verdict, TC_MONEY_INERT, inert);
    } else if (!said.act && contradicts(tool->by_text.passive, named)) {
        reject(verdict, TC_MONEY_READS, tool->by_text.passive);
    } else if (!said.act && !name_suffices(tool, named, verdict->signs)) {
        reject(verdict, TC_MONEY_UNSUPPORTED, NULL);
    } else if (doubted && !(said.act && (named.act || said.act->leads))) {
        reject(verdict, TC_MONEY_READS, NULL);
    } else {
        accept(verdict, named, said);
    }
}

/* Reads the name, and returns whether it has a money word. */
static bool read_name(tc_money_verdict *verdict, study *tool, tc_str name)
{
    const tc_act *act;
    const tc_token *mention;

    tool->name_count = tc_tokenize(tool->name, MAX_NAME_TERMS, tool->lexicon,
                                   (tc_speller){.text = name, .identifier = true}, 1);
    tc_reading_of_name(&tool->by_name, tool->name, tool->name_count);
    act = first_possible(tool, &tool->by_name);
    mention = find_role(tool->name, tool->name_count, TC_TERM_MENTIONS);
    verdict->named = act != NULL;
    if (act || mention)
        verdict->name_words = act ? tc_act_text(act) : mention->source;
    return act || mention;
}

tc_money_verdict tc_money_classify(const tc_lexicon *lexicon, const tc_tool *definition,
                                   tc_fields supplied)
{
    tc_str description = supplied & TC_FIELD_DESCRIPTION ? definition->description : (tc_str){0};
    tc_money_verdict verdict = {0};
    study tool;
    bool mentioned;

    tool.lexicon = lexicon;
    mentioned = read_name(&verdict, &tool, definition->name);
    if (mentioned) {
        read_text(&tool, description, MAX_DESCRIPTION_TERMS, SIZE_MAX);
    } else {
        if (tool.by_name.passive && tool.by_name.passive->term->roles & TC_TERM_READS)
            return verdict;
        read_text(&tool, description, OPENING_TERMS, OPENING_SENTENCES);
        if (!first_possible(&tool, &tool.by_text))
            return verdict;
        /* The rest of the text may support or veto the opening's acts, but adds none. */
        tool.text_count = tc_tokenize(tool.text, MAX_DESCRIPTION_TERMS, lexicon,
                                      (tc_speller){.text = description}, SIZE_MAX);
    }
    weigh_words(&tool);
    if (supplied & TC_FIELD_INPUT_SCHEMA)
        verdict.signs |= weigh_parameters(&tool, definition);
    if (supplied & TC_FIELD_ANNOTATIONS)
        verdict.signs |= hint_signs(definition);
    decide(&verdict, &tool, mentioned);
    return verdict;
}
