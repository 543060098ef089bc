#include "scanner/money/reading.h"

enum {
    MAX_OBJECT_DISTANCE = 8, /* terms from a verb to its object */
    MAX_SUBJECT_TERMS = 3,   /* unknown words that may come before a sentence's verb */
    MAX_LEAD_IN = 8,         /* words before it, if they end as "... who want to" does */
    MAX_CLAUSE_TERMS = 16,   /* from a sentence's verb to a second one */
    PASSIVE = TC_TERM_READS | TC_TERM_MANAGES,
};

typedef struct {
    const tc_token *begin, *end;
} span;

static bool has(const tc_token *token, unsigned roles)
{
    return (token->term->roles & roles) != 0;
}

static bool is_verb(const tc_token *token)
{
    return token->term->verb_of || has(token, PASSIVE);
}

/* Unknown words in -ly and -mente are taken for adverbs. */
static bool is_filler(const tc_token *token)
{
    if (token->term->listed)
        return has(token, TC_TERM_FILLER);
    return tc_str_ends(token->source, "ly") || tc_str_ends(token->source, "mente") ||
           (token->source.ptr[0] >= '0' && token->source.ptr[0] <= '9');
}

static bool ends_phrase(const tc_token *token)
{
    return token->gap >= TC_GAP_PAUSE ||
           has(token, TC_TERM_BREAK | TC_TERM_PURPOSE | TC_TERM_NEGATES);
}

/* The word that makes a mere topic of `word`, as in "swap token history"; NULL if there is none. */
static const tc_token *record_after(const tc_token *word, const tc_token *end)
{
    for (const tc_token *at = word + 1; at < end && at <= word + 3; at++) {
        if (at->gap != TC_GAP_NONE || ends_phrase(at) || has(at, TC_TERM_JOIN | TC_TERM_FILLER))
            break;
        if (has(at, TC_TERM_RECORD))
            return at + 1 < end && at[1].gap == TC_GAP_NONE &&
                           at[1].term->object_of & word->term->verb_of
                       ? NULL
                       : at;
    }
    return NULL;
}

static bool is_participle(const tc_token *token)
{
    return !token->term->listed &&
           (tc_str_ends(token->source, "ing") || tc_str_ends(token->source, "ed"));
}

/* Whether a noun is what its phrase is about: so in "a payment to Ann", not in "a payment page".
 * `after` is the word before it, or NULL. */
static bool heads_phrase(const tc_token *noun, const tc_token *after, const tc_token *end)
{
    const tc_token *next = noun + 1;

    /* Such languages have no compounds of this kind. */
    if ((unsigned char)noun->source.ptr[0] >= 0x80 || (after && has(after, TC_TERM_ARTICLE)))
        return true;
    return next == end || next->gap != TC_GAP_NONE || is_participle(next) || ends_phrase(next) ||
           is_filler(next) || next->ideograph || has(next, TC_TERM_JOIN | TC_TERM_TAIL) ||
           next->source.ptr[-1] == '(';
}

static void add_act(tc_reading *reading, tc_act act)
{
    if (reading->act_count < TC_MAX_ACTS)
        reading->acts[reading->act_count++] = act;
}

static bool add_pair(tc_reading *reading, const tc_token *verb, const tc_token *object, bool leads,
                     bool loose)
{
    tc_action_set actions = verb->term->verb_of & object->term->object_of;

    if (actions)
        add_act(reading, (tc_act){verb, object, actions, leads, loose});
    return actions != 0;
}

/* The verb by itself. Which of its actions need no object is for the caller to know. */
static void add_bare(tc_reading *reading, const tc_token *verb, const tc_token *end, bool leads)
{
    /* "Refunds for a charge" is a heading. */
    bool noun = verb->term->plural && has(verb, TC_TERM_MENTIONS) &&
                (verb + 1 == end || ends_phrase(verb + 1));

    /* "Order a" is no part of a compound noun, whatever follows. */
    bool firm = heads_phrase(verb, NULL, end) || tc_str_contains(verb->source, " ");

    if (!noun && !record_after(verb, end))
        add_act(reading, (tc_act){verb, NULL, verb->term->verb_of, leads, !firm});
}

/* In "Schedule a visit (test drive, purchase)" the object is the visit. */
static bool in_brackets(const tc_token *verb, const tc_token *word)
{
    size_t len = (size_t)(word->source.ptr - verb->source.ptr);
    const char *open = memrchr(verb->source.ptr, '(', len);

    return open && !memchr(open, ')', (size_t)(word->source.ptr - open));
}

/* Adds what a verb does to the objects after it. In prose an object must head its phrase. */
static void add_objects(tc_reading *reading, const tc_token *verb, const tc_token *end, bool prose,
                        bool leads)
{
    /* "Stake, unstake or claim tokens" has verbs, and "open, high, low, bid" has none. */
    if (verb + 1 < end && verb[1].gap == TC_GAP_COMMA && !is_verb(verb + 1) &&
        !has(verb + 1, TC_TERM_JOIN))
        return;
    for (const tc_token *at = verb + 1; at < end && at <= verb + MAX_OBJECT_DISTANCE; at++) {
        if (ends_phrase(at))
            break;
        if (has(at, PASSIVE) && has(at - 1, TC_TERM_JOIN) &&
            !is_verb(at - 2 < verb ? verb : at - 2))
            break; /* "create a report and list payments" */
        if (!record_after(at, end) && !in_brackets(verb, at) &&
            (!prose || heads_phrase(at, at - 1, end)))
            add_pair(reading, verb, at, leads, !heads_phrase(at, at - 1, end));
    }
}

/* For "order_create", and for languages that put the verb last. */
static void add_objects_before(tc_reading *reading, const tc_token *verb, span text, bool leads)
{
    for (const tc_token *at = verb; at > text.begin && verb - at < MAX_OBJECT_DISTANCE;) {
        at--;
        if (has(at, TC_TERM_RECORD) || add_pair(reading, verb, at, leads, false))
            break;
        if (!verb->ideograph && !has(at, TC_TERM_TAIL))
            break;
    }
}

/* Adds what one word of a name does, and returns whether it has an object. */
static bool read_name_verb(tc_reading *out, const tc_token *verb, span part)
{
    size_t before = out->act_count;
    bool paired;

    if (!verb->term->verb_of || verb->term->gerund)
        return false;
    add_objects(out, verb, part.end, false, true);
    if (!record_after(verb, part.end) && !verb->term->plural) /* "perp_trades" is a noun */
        add_objects_before(out, verb, part, true);
    paired = out->act_count > before;
    if (!verb->term->plural)
        add_bare(out, verb, part.end, true);
    return paired;
}

/* A name, or the part of one between joining words, up to the preposition after its money word. */
static void read_name_part(tc_reading *out, span part)
{
    const tc_token *passive = NULL;
    size_t before = out->act_count;
    bool money = false;

    for (const tc_token *at = part.begin; at < part.end && !(money && ends_phrase(at)); at++) {
        bool paired = read_name_verb(out, at, part);
        /* Before the money word, a record's name is a prefix: account_transfer, market_buy. */
        bool topic = has(at, TC_TERM_RECORD) && (money || at + 1 == part.end);
        bool verb = has(at, PASSIVE | TC_TERM_NEGATES) && !at->term->gerund && !paired;

        if (!passive && (topic || verb))
            passive = at;
        money = money || has(at, TC_TERM_MENTIONS);
    }
    if (passive) {
        out->act_count = before;
        out->passive = out->passive ? out->passive : passive;
    }
}

void tc_reading_of_name(tc_reading *out, const tc_token *tokens, size_t count)
{
    span part = {tokens, tokens};

    out->act_count = 0;
    out->passive = NULL;
    for (; part.end < tokens + count; part.end++) {
        /* "quote_and_swap" and "pay_and_fetch" are two parts; "get_buy_and_sell_orders" is one. */
        if (has(part.end, TC_TERM_JOIN) && part.end > part.begin &&
            (has(part.end - 1, PASSIVE) ||
             (part.end + 1 < tokens + count && has(part.end + 1, PASSIVE)))) {
            read_name_part(out, part);
            part.begin = part.end + 1;
        }
    }
    read_name_part(out, part);
}

/* Chinese, Japanese and Korean: no word order is relied on, and any passive word decides. */
static void read_ideographs(tc_reading *out, span sentence, bool first)
{
    for (span clause = {sentence.begin, NULL}; clause.begin < sentence.end;
         clause.begin = clause.end) {
        const tc_token *passive = NULL;

        clause.end = clause.begin;
        do {
            if (!passive && has(clause.end, PASSIVE | TC_TERM_NEGATES))
                passive = clause.end;
        } while (++clause.end < sentence.end && clause.end->gap == TC_GAP_NONE &&
                 !has(clause.end, TC_TERM_JOIN));
        if (passive) {
            if (first && out->act_count == 0)
                out->passive = passive;
            return;
        }
        for (const tc_token *at = clause.begin; at < clause.end; at++) {
            if (!at->term->verb_of || record_after(at, clause.end))
                continue;
            add_objects(out, at, clause.end, false, first);
            add_objects_before(out, at, clause, first);
            add_bare(out, at, clause.end, first);
        }
    }
}

/* A second verb, as in "Cancel an order and refund it". `link` is the word or comma before it. */
static bool joins_lead(const tc_token *verb, const tc_token *link, const tc_token *lead)
{
    const tc_token *before = link > lead && has(link, TC_TERM_JOIN) ? link - 1 : link;

    if (verb->term->gerund != lead->term->gerund)
        return false;
    if (!has(verb, TC_TERM_MENTIONS) || before == lead)
        return true;
    /* In "List deposits, swaps and transfers" the would-be verbs are nouns. */
    return !has(lead, TC_TERM_READS) && verb->term->plural == lead->term->plural;
}

/* Whether a verb may stand here, other than at the start. `lead` is NULL or comes before it. */
static bool opens_clause(const tc_token *at, span clause, const tc_token *lead)
{
    const tc_token *before = at - 1;

    while (before > (lead ? lead : clause.begin) && before[1].gap == TC_GAP_NONE &&
           is_filler(before))
        before--;
    if (before[1].gap == TC_GAP_COMMA || has(before, TC_TERM_JOIN))
        return lead ? joins_lead(at, before, lead)
                    : !at->term->gerund && !has(at, TC_TERM_MENTIONS);
    /* "A tool for paying", "for users who want to pay"; but not "Create a form to pay". */
    return !lead && has(before, TC_TERM_PURPOSE) && has(before, TC_TERM_BREAK) == at->term->gerund;
}

/* A phrase such as "and pay for it" is a statement of its own. */
static bool is_saying(const tc_token *token)
{
    return token->saying && token->said.len > token->source.len && !is_verb(token);
}

/* The clause's own verb, topic or saying, past fillers and a short subject; NULL if it has none. */
static const tc_token *find_lead(span clause)
{
    size_t subject = 0;
    bool open = true; /* no preposition has come yet */

    for (const tc_token *at = clause.begin; at < clause.end && subject < MAX_LEAD_IN; at++) {
        if (has(at, TC_TERM_NEGATES))
            break;
        if (is_filler(at) || (has(at, TC_TERM_PURPOSE) && subject == 0))
            continue;
        if (is_saying(at))
            return at;
        open = open && subject <= MAX_SUBJECT_TERMS;
        if (is_verb(at) && (subject == 0 || opens_clause(at, clause, NULL)))
            return at;
        if (open && (has(at, TC_TERM_READS | TC_TERM_RECORD) ||
                     (is_verb(at) && at->term->plural && !has(at, TC_TERM_MENTIONS))))
            return at;
        open = open && !ends_phrase(at);
        subject++;
    }
    return NULL;
}

/* Returns whether the clause has a verb or a topic. */
static bool read_clause(tc_reading *out, span clause, bool first)
{
    const tc_token *lead = find_lead(clause);
    const tc_token *topic;

    if (!lead)
        return false;
    if (is_saying(lead))
        return true;
    topic = has(lead, TC_TERM_MENTIONS) ? record_after(lead, clause.end) : NULL;
    if (first && (topic || has(lead, PASSIVE) || !is_verb(lead)))
        out->passive = topic ? topic : lead;
    if (topic || !is_verb(lead))
        return true;
    for (const tc_token *at = lead; at < clause.end && at < lead + MAX_CLAUSE_TERMS; at++) {
        /* Both verbs of "Approve and pay a bill" lead. */
        bool leads = first && (at == lead || (at == lead + 2 && has(lead + 1, TC_TERM_JOIN) &&
                                              !has(lead, TC_TERM_READS)));

        if (has(at, TC_TERM_NEGATES))
            break;
        if (!at->term->verb_of || (at != lead && !opens_clause(at, clause, lead)))
            continue;
        add_objects(out, at, clause.end, true, leads);
        add_bare(out, at, clause.end, leads);
    }
    return true;
}

static bool mostly_ideographs(span text)
{
    size_t count = 0;

    for (const tc_token *at = text.begin; at < text.end; at++)
        count += at->ideograph;
    return 3 * count > (size_t)(text.end - text.begin);
}

/* "Buy now or wait?" does neither. */
static bool is_question(span clause, const tc_token *end)
{
    const tc_str last = clause.end[-1].source;

    return clause.end < end && last.ptr[last.len] == '?';
}

static bool is_section_heading(span clause)
{
    return clause.end - clause.begin <= 2 &&
           (has(clause.begin, TC_TERM_SECTION) || has(clause.end - 1, TC_TERM_SECTION));
}

void tc_reading_of_description(tc_reading *out, const tc_token *tokens, size_t count)
{
    const tc_token *end = tokens + count;
    bool first =
        true; /* a heading such as "[Payments]" has no verb, so what follows is first too */

    out->act_count = 0;
    out->passive = NULL;
    for (span clause = {tokens, NULL}; clause.begin < end; clause.begin = clause.end) {
        for (clause.end = clause.begin + 1; clause.end < end && clause.end->gap < TC_GAP_PAUSE;)
            clause.end++;
        if (clause.begin > tokens && is_section_heading(clause))
            break;
        if (is_question(clause, end))
            continue;
        if (mostly_ideographs(clause)) {
            read_ideographs(out, clause, first);
            first = false;
        } else if (clause.begin->gap == TC_GAP_PAUSE && out->passive &&
                   has(out->passive, TC_TERM_READS)) {
            continue; /* "Get activity: buy, sell, transfer" */
        } else if (read_clause(out, clause, first) ||
                   clause.end - clause.begin > MAX_OBJECT_DISTANCE) {
            first = false;
        }
    }
}

tc_str tc_act_text(const tc_act *act)
{
    const tc_token *first = act->object && act->object < act->verb ? act->object : act->verb;
    const tc_token *last = act->object && act->object > act->verb ? act->object : act->verb;

    if (act->saying)
        return act->verb->said;
    return (tc_str){first->source.ptr,
                    (size_t)(last->source.ptr - first->source.ptr) + last->source.len};
}
