#include "scanner/money/verdict.h"

#include "base/text.h"
#include "scanner/money/choices.h"

/* A tool whose name says nothing must say it early. Most tools are read no further. */
enum {
    OPENING_TERMS = 64,
    LEADING_TERMS = 8,
    MAX_OBJECT_DISTANCE = 6,
    MAX_HEADING_TERMS = 2,
    MAX_PLAIN_TERMS = 5
};

enum { LOOKS = TC_TERM_READS | TC_TERM_RECORD };

static bool has(const tc_token *token, unsigned roles)
{
    return token && token->term->roles & roles;
}

static unsigned parameter_signs(unsigned roles)
{
    return (roles & (TC_TERM_AMOUNT | TC_TERM_QUANTITY | TC_TERM_PRICE) ? TC_MONEY_SIGN_AMOUNT
                                                                        : 0U) |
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

/* "get_order" does, but not "create_return" or "execute_quote". */
static bool name_looks(const tc_study *tool)
{
    const tc_token *passive = tool->by_name.passive;

    if (!has(passive, LOOKS))
        return false;
    for (size_t i = 0; i < tool->name_count; i++) /* "fetch_url" may pay for it */
        if (passive->term->verb_of & tool->name[i].term->supports)
            return false;
    for (const tc_token *at = tool->name; at < passive; at++)
        if (at->term->verb_of && !has(at, LOOKS | TC_TERM_MENTIONS) &&
            (at == tool->name || at + 1 == passive))
            return false;
    return true;
}

/* "Buy a plan" has a verb, while "Pay by state" begins with a noun. */
static bool has_object(const tc_study *tool, const tc_act *act)
{
    const tc_token *next = act->verb + 1;

    return act->object || act->verb->ideograph ||
           (next < tool->text + tool->text_count && next->gap == TC_GAP_NONE &&
            has(next, TC_TERM_FILLER));
}

/* After the first sentence: "No money moves." counts, but not "Use the unsigned builder". */
static const tc_token *find_later_inert(const tc_study *tool)
{
    const tc_token *end = tool->text + tool->text_count;
    bool elsewhere = false;

    for (const tc_token *at = tool->text + tool->sentence_count; at < end; at++) {
        bool opens = at->gap == TC_GAP_SENTENCE;

        if (opens || at->gap == TC_GAP_PAUSE)
            elsewhere = false;
        elsewhere = elsewhere || has(at, TC_TERM_REFERS);
        if (has(at, TC_TERM_INERT) && !elsewhere)
            return at;
        if (has(at, TC_TERM_PRETEND) && opens && (at + 1 == end || at[1].gap == TC_GAP_SENTENCE))
            return at;
    }
    return NULL;
}

/* `acts` if the text has a verb for what moves, which may be "broadcast an unsigned transfer". */
static const tc_token *find_inert(const tc_study *tool, bool acts)
{
    const unsigned either = TC_TERM_INERT | TC_TERM_PRETEND;
    const tc_token *found = tc_find_role(tool->name, tool->name_count, either);
    const tc_token *commits =
        acts ? tc_find_role(tool->text, tool->sentence_count, TC_TERM_COMMITS) : NULL;

    if (!found)
        found = tc_find_role(tool->text, tool->sentence_count, TC_TERM_PRETEND);
    if (found)
        return found;
    found = tc_find_role(tool->text, tool->sentence_count, TC_TERM_INERT);
    if (found)
        return commits && commits->term->verb_of && commits + 2 == found && commits > tool->text &&
                       has(commits - 1, TC_TERM_JOIN)
                   ? NULL
                   : found;
    return commits ? NULL : find_later_inert(tool);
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
static void reject_name(tc_money_verdict *verdict, const tc_study *tool)
{
    const tc_act *act = tc_first_possible(tool, &tool->by_name);
    tc_action_set actions = act ? tc_act_actions(tool->lexicon, act) : 0;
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

static size_t sentences_before(const tc_study *tool, const tc_token *word)
{
    size_t count = 0;

    for (; word > tool->text; word--)
        count += word->gap == TC_GAP_SENTENCE;
    return count;
}

/* In "Snapshot of the chain: tips, blocks" and "Data for trading" the verb is none. */
static bool opens_text(const tc_study *tool, const tc_token *verb)
{
    size_t before = 0;

    for (const tc_token *at = tool->text; at < verb; at++)
        before += !has(at, TC_TERM_FILLER | TC_TERM_PURPOSE);
    if (verb->ideograph)
        return true;
    return before <= MAX_HEADING_TERMS && !(before > 0 && verb->term->gerund) &&
           (verb + 1 == tool->text + tool->text_count || verb[1].gap != TC_GAP_COMMA ||
            verb[1].term->verb_of || has(verb + 1, TC_TERM_READS | TC_TERM_MANAGES));
}

/* Whether the description's act is firm enough to count with no act in the name. */
static bool stands_alone(const tc_study *tool, tc_meaning said, bool mentioned)
{
    const tc_token *passive = tool->by_name.passive;
    size_t sentence = sentences_before(tool, said.act.verb);

    if (said.act.loose && !(mentioned && said.certain && said.act.verb == tool->text && !passive))
        return false;
    /* Against such a name it must open the text: get_payment_link, purchase_track, buy_plan. */
    if (name_looks(tool))
        return said.act.leads && said.certain && opens_text(tool, said.act.verb) &&
               has_object(tool, &said.act) &&
               (mentioned ? said.act.object || passive != tool->name
                          : said.kind == TC_MONEY_PAYMENT || said.kind == TC_MONEY_PURCHASE);
    if (passive && sentence > 0 && !said.act.verb->term->plural)
        return false;
    if (!said.act.object && !mentioned)
        return said.act.leads && opens_text(tool, said.act.verb) &&
               (has_object(tool, &said.act) || !has(said.act.verb, TC_TERM_MENTIONS));
    if (said.act.leads || sentence == 0)
        return true;
    /* Later, "Releases the funds" is a consequence, while "Pay the fee" is advice. */
    if (!said.act.object || has(tool->by_text.passive, LOOKS))
        return false;
    if (said.act.verb->term->plural)
        return mentioned || said.certain;
    return !tool->by_text.passive && (mentioned || (said.certain && sentence == 1));
}

/* Whether it can bear out an act in the name. Later sentences often tell of other steps. */
static bool can_agree(const tc_study *tool, tc_meaning said, tc_meaning named)
{
    if (said.act.leads ||
        (said.act.verb->term == named.act.verb->term && said.act.verb->gap >= TC_GAP_PAUSE) ||
        sentences_before(tool, said.act.verb) == 0)
        return true;
    return !has(tool->by_text.passive, LOOKS) && said.act.object;
}

/* The same as stands_alone for a saying. In a text that reads, it must go with that verb. */
static bool saying_stands_alone(const tc_study *tool, tc_meaning told)
{
    const tc_token *passive = tool->by_text.passive;

    if (name_looks(tool) || (told.conditional && tool->by_name.passive))
        return false;
    return !has(passive, LOOKS) ||
           passive->term->verb_of & told.act.actions & tool->lexicon->guarded ||
           (!told.conditional && passive->term->verb_of && told.act.verb > passive &&
            told.act.verb <= passive + MAX_OBJECT_DISTANCE);
}

/* "Token swap on an exchange" has no verb, but is about the word that the name is about. */
static bool is_title(const tc_study *tool, const tc_token *word)
{
    const tc_token *end = tool->text + tool->sentence_count;

    if (tool->by_text.passive || !has(word, TC_TERM_MENTIONS))
        return false;
    for (const tc_token *at = tool->text; at < end && !has(at, TC_TERM_BREAK); at++) {
        if (at->term == word->term)
            return at + 1 == end || has(at + 1, TC_TERM_BREAK | TC_TERM_PURPOSE);
        if (at->term->verb_of)
            break;
    }
    return false;
}

/* Whether the name's act is firm enough to count when the description has none. */
static bool name_suffices(const tc_study *tool, tc_meaning named, unsigned signs)
{
    if (!named.act.object && has(tool->name, TC_TERM_LOOKUP)) /* latest_trade */
        return false;
    if (tool->text_count == 0 || is_title(tool, named.act.verb))
        return true;
    if (named.act.loose)
        return !named.act.object &&
               (signs_confirm(signs) || (named.certain && named.act.verb == tool->name));
    return named.act.object || named.certain || tool->name_count == 1 || signs_confirm(signs);
}

/* "Generate a link" reads as managing, but not when the name is generate_payment_link. */
static bool contradicts(const tc_token *passive, tc_meaning named)
{
    /* Cancelling is how a refund begins. */
    if (named.kind == TC_MONEY_REFUND && !has(passive, LOOKS))
        return false;
    /* What buy_credits "returns" or "gets" is the means to pay. */
    if (has(passive, TC_TERM_READS) && passive->term->verb_of && named.kind == TC_MONEY_PURCHASE &&
        named.certain && !named.act.loose)
        return false;
    return passive && !tc_str_equal(passive->term->lemma, named.act.verb->term->lemma);
}

static void accept(tc_money_verdict *verdict, tc_meaning named, tc_meaning said)
{
    tc_meaning best = named.kind && (named.act.object || !said.act.object) ? named : said;

    verdict->moves_money = true;
    verdict->conditional = best.conditional;
    verdict->confirmed = signs_confirm(verdict->signs);
    verdict->cause = !named.kind ? TC_MONEY_DESCRIBED
                     : said.kind ? TC_MONEY_AGREES
                                 : TC_MONEY_NAMED;
    verdict->kind = best.kind;
    verdict->verb = (best.act.saying ? best.act.verb->saying : best.act.verb->term)->lemma;
    if (best.act.object)
        verdict->object = best.act.object->term->lemma;
    if (said.kind)
        verdict->evidence = tc_act_text(&said.act);
}

static void decide(tc_money_verdict *verdict, const tc_study *tool, bool mentioned)
{
    tc_meaning named = tc_find_meaning(tool, &tool->by_name);
    tc_meaning said = tc_find_meaning(tool, &tool->by_text), told = tc_find_saying(tool);
    bool doubted = verdict->signs & TC_MONEY_SIGN_READ_ONLY;
    const tc_token *inert;

    if (named.kind)
        verdict->name_words = tc_act_text(&named.act);
    if (said.kind &&
        !(named.kind ? can_agree(tool, said, named) : stands_alone(tool, said, mentioned)))
        said = (tc_meaning){0};
    if (told.kind && (named.kind ? told.conditional : !saying_stands_alone(tool, told)))
        told = (tc_meaning){0};
    if (!said.kind)
        said = told;
    said.conditional |= told.conditional;
    inert = find_inert(tool, named.kind || !said.act.saying);
    if (!named.kind && !said.kind) {
        if (mentioned)
            reject_name(verdict, tool);
    } else if (inert) {
        reject(verdict, TC_MONEY_INERT, inert);
    } else if (!said.kind && contradicts(tool->by_text.passive, named)) {
        reject(verdict, TC_MONEY_READS, tool->by_text.passive);
    } else if (!said.kind && !name_suffices(tool, named, verdict->signs)) {
        reject(verdict, TC_MONEY_UNSUPPORTED, NULL);
    } else if (doubted && !(said.kind && (named.kind || said.act.leads))) {
        reject(verdict, TC_MONEY_READS, NULL);
    } else {
        accept(verdict, named, said);
    }
}

/* A tool that plainly moves money is conditional only if it also offers something harmless. */
static void weigh_choices(tc_money_verdict *verdict, tc_choices offered)
{
    if (offered.kind && verdict->moves_money) {
        verdict->conditional |= offered.harmless;
    } else if (offered.kind) {
        verdict->moves_money = verdict->conditional = true;
        verdict->confirmed = signs_confirm(verdict->signs);
        verdict->cause = TC_MONEY_CHOSEN;
        verdict->kind = offered.kind;
        verdict->verb = verdict->evidence = offered.value;
    }
}

/* Most tools have a name that reads, and are passed over after a few words. */
static bool opens_with_act(tc_study *tool, tc_str description)
{
    tc_study_text(tool, description, LEADING_TERMS);
    return tc_first_possible(tool, &tool->by_text) != NULL;
}

/* "Echo text" is English without a word of the lexicon, which a longer text hardly is. */
static bool is_understood(const tc_study *tool, tc_str description)
{
    for (size_t i = 0; i < tool->text_count; i++)
        if (tool->text[i].term->listed)
            return true;
    return tool->text_count > 0 && tool->text_count <= MAX_PLAIN_TERMS &&
           tc_text_is_ascii(description);
}

tc_money_verdict tc_money_classify(const tc_lexicon *lexicon, const tc_tool *definition,
                                   tc_fields supplied)
{
    tc_str description = supplied & TC_FIELD_DESCRIPTION ? definition->description : (tc_str){0};
    tc_money_verdict verdict = {0};
    const tc_token *mention;
    const tc_act *act;
    unsigned roles = 0;
    tc_study tool;

    tc_study_name(&tool, lexicon, definition->name);
    act = tc_first_possible(&tool, &tool.by_name);
    mention = tc_find_role(tool.name, tool.name_count, TC_TERM_MENTIONS);
    verdict.named = act != NULL;
    if (act || mention)
        verdict.name_words = act ? tc_act_text(act) : mention->source;
    else if (name_looks(&tool) && !opens_with_act(&tool, description))
        return verdict;
    description = tc_own_operation(lexicon, definition->name, description);
    tc_study_text(&tool, description, act || mention ? TC_MAX_DESCRIPTION_TERMS : OPENING_TERMS);
    if (supplied & TC_FIELD_INPUT_SCHEMA)
        roles = tc_study_parameters(&tool, definition);
    verdict.signs =
        parameter_signs(roles) | (supplied & TC_FIELD_ANNOTATIONS ? hint_signs(definition) : 0);
    decide(&verdict, &tool, act || mention);
    if (verdict.moves_money && tool.text_count == OPENING_TERMS && !act && !mention) {
        const tc_token *inert;

        /* The rest of the text may veto the opening, but adds nothing. */
        tc_study_text(&tool, description, TC_MAX_DESCRIPTION_TERMS);
        if ((inert = find_inert(&tool, true)))
            verdict = (tc_money_verdict){.cause = TC_MONEY_INERT, .evidence = inert->source};
    }
    if (verdict.cause != TC_MONEY_INERT && !(verdict.signs & TC_MONEY_SIGN_READ_ONLY) &&
        !tool.by_name.passive && !find_inert(&tool, true))
        weigh_choices(&verdict,
                      tc_find_choices(&tool, roles & TC_TERM_SELECTOR ? definition : NULL));
    verdict.blind =
        !verdict.moves_money && !tool.by_name.passive && !is_understood(&tool, description);
    return verdict;
}
