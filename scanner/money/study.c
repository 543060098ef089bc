#include "scanner/money/study.h"

enum { NEARBY_TERMS = 8 };

void tc_study_name(tc_study *tool, const tc_lexicon *lexicon, tc_str name)
{
    tool->lexicon = lexicon;
    tool->name_count = tc_tokenize_name(tool->name, TC_MAX_NAME_TERMS, lexicon, name);
    tc_reading_of_name(&tool->by_name, tool->name, tool->name_count);
}

/* Support may come from anywhere; another sense must show in the name or the first sentence. */
void tc_study_text(tc_study *tool, tc_str description, size_t terms)
{
    tool->text_count =
        tc_tokenize(tool->text, terms, tool->lexicon, (tc_speller){.text = description});
    tc_reading_of_description(&tool->by_text, tool->text, tool->text_count);
    tool->sentence_count = tool->text_count > 0;
    while (tool->sentence_count < tool->text_count &&
           tool->text[tool->sentence_count].gap != TC_GAP_SENTENCE)
        tool->sentence_count++;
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

unsigned tc_study_parameters(tc_study *tool, const tc_tool *definition)
{
    unsigned roles = 0;
    tc_segment segment;

    for (tc_segments it = tc_tool_segments(definition); tc_segments_next(&it, &segment);) {
        tc_token tokens[TC_MAX_PARAMETER_TERMS];
        size_t count;

        if (segment.field != TC_FIELD_INPUT_SCHEMA || segment.role != TC_ROLE_PARAMETER)
            continue;
        count = tc_tokenize_name(tokens, TC_COUNT(tokens), tool->lexicon, segment.text);
        for (size_t i = 0; i < count; i++) {
            roles |= tokens[i].term->roles;
            tool->supported |= tokens[i].term->supports;
        }
    }
    if (roles & TC_TERM_SELECTOR) /* it bears out that the tool dispatches */
        tool->supported |= tool->lexicon->conditional & tool->lexicon->unprompted;
    return roles;
}

const tc_act *tc_first_possible(const tc_study *tool, const tc_reading *reading)
{
    for (size_t i = 0; i < reading->act_count; i++)
        if (tc_act_actions(tool->lexicon, &reading->acts[i]))
            return &reading->acts[i];
    return NULL;
}

tc_meaning tc_meaning_of(const tc_study *tool, tc_act act, tc_action_set actions)
{
    const tc_lexicon *lexicon = tool->lexicon;
    size_t first = 0;

    actions &= (~lexicon->guarded | tool->supported) & ~tool->opposed;
    if (!actions)
        return (tc_meaning){0};
    act.actions = actions;
    while (!(actions >> first & 1))
        first++;
    return (tc_meaning){act, lexicon->kinds[first], (actions & ~lexicon->guarded) != 0,
                        (actions & ~lexicon->conditional) == 0};
}

tc_meaning tc_find_meaning(const tc_study *tool, const tc_reading *reading)
{
    tc_meaning found = {0};

    for (const tc_act *act = reading->acts; act < reading->acts + reading->act_count; act++) {
        tc_meaning meant = tc_meaning_of(tool, *act, tc_act_actions(tool->lexicon, act));

        if (meant.kind &&
            (!found.kind || (found.act.loose && !act->loose && act->leads >= found.act.leads)))
            found = meant;
    }
    return found;
}

/* What its own sentence leaves of the actions that a phrase says. */
static tc_action_set said_by(const tc_study *tool, const tc_token *phrase)
{
    const tc_token *end = tool->text + tool->text_count, *at = phrase;
    tc_action_set actions = phrase->saying->says, prompted = tool->lexicon->unprompted;
    bool near = true, joined = true; /* a denial ends at a comma */

    if (tool->by_text.passive) /* "Fetch a page. It is paid from your wallet." */
        prompted |= tool->by_text.passive->term->verb_of & tool->lexicon->guarded;
    while (at > tool->text && at->gap != TC_GAP_SENTENCE) {
        near = near && at->gap < TC_GAP_PAUSE && phrase - at < NEARBY_TERMS;
        joined = joined && near && at->gap == TC_GAP_NONE;
        at--;
        if (joined && at->term->roles & (TC_TERM_NEGATES | TC_TERM_DENIES | TC_TERM_CODE))
            return 0;
        if (near && !at->term->gerund)
            prompted |= at->term->verb_of | at->term->object_of;
    }
    do {
        actions &= ~at->term->opposes;
        if (at->source.ptr == phrase->said.ptr + phrase->said.len + 1 &&
            at->term->roles & TC_TERM_DENIES)
            return 0; /* "and pays nothing" */
    } while (++at < end && at->gap != TC_GAP_SENTENCE);
    return actions & prompted;
}

tc_meaning tc_find_saying(const tc_study *tool)
{
    tc_meaning found = {0};

    for (const tc_token *at = tool->text; at < tool->text + tool->text_count && !found.kind; at++)
        if (at->saying)
            found = tc_meaning_of(tool, (tc_act){.verb = at, .saying = true}, said_by(tool, at));
    return found;
}
