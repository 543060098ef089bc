/* One tool while it is being classified: its terms, and what its acts mean among them. */
#ifndef TC_MONEY_STUDY_H
#define TC_MONEY_STUDY_H

#include "scanner/definition/tool.h"
#include "scanner/money/reading.h"

enum { TC_MAX_NAME_TERMS = 32, TC_MAX_DESCRIPTION_TERMS = 256, TC_MAX_PARAMETER_TERMS = 8 };

typedef struct {
    const tc_lexicon *lexicon;
    tc_token name[TC_MAX_NAME_TERMS], text[TC_MAX_DESCRIPTION_TERMS];
    size_t name_count, text_count;
    size_t sentence_count; /* the terms of the first sentence */
    tc_reading by_name, by_text;
    tc_action_set supported, opposed;
} tc_study;

/* An act with the actions that its context leaves, and what the first of them is. Without one, all
 * is zero. */
typedef struct {
    tc_act act;
    tc_money_kind kind;
    bool certain;     /* it needed no supporting word */
    bool conditional; /* the action is marked so */
} tc_meaning;

void tc_study_name(tc_study *tool, const tc_lexicon *lexicon, tc_str name);

/* Reads up to `terms` terms of the description, and weighs them with the name's. */
void tc_study_text(tc_study *tool, tc_str description, size_t terms);

/* Returns the roles among the parameters' names, whose words also count as support. */
unsigned tc_study_parameters(tc_study *tool, const tc_tool *definition);

/* The actions that an act could be, whatever its context. */
static inline tc_action_set tc_act_actions(const tc_lexicon *lexicon, const tc_act *act)
{
    return act->object ? act->actions : act->actions & lexicon->bare;
}

/* The first act that could mean anything at all, or NULL. */
const tc_act *tc_first_possible(const tc_study *tool, const tc_reading *reading);

/* What its context leaves of an act that could be those actions. */
tc_meaning tc_meaning_of(const tc_study *tool, tc_act act, tc_action_set actions);

/* The first act that its context allows, a firm one if any. The earliest action gives the kind. */
tc_meaning tc_find_meaning(const tc_study *tool, const tc_reading *reading);

/* The first phrase of the description that an action `says`, unless it is denied or quoted. */
tc_meaning tc_find_saying(const tc_study *tool);

#endif
