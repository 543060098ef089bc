/* The operations that one tool offers, of which some may move money. */
#ifndef TC_MONEY_CHOICES_H
#define TC_MONEY_CHOICES_H

#include "scanner/money/study.h"

/* What the tool would do if a parameter such as `action` had this value. */
typedef struct {
    tc_money_kind kind; /* TC_MONEY_NO_KIND unless the value states an act */
    bool harmless;      /* it reads, manages or names a record */
} tc_choice;

tc_choice tc_study_choice(const tc_study *tool, tc_str value);

/* Whether a parameter's name says that it chooses the operation. */
bool tc_is_selector(const tc_lexicon *lexicon, tc_str name);

typedef struct {
    tc_money_kind kind; /* of the first that moves money, and its words */
    tc_str value;
    bool harmless; /* another one is */
} tc_choices;

/* Those that the description lists and, unless `definition` is NULL, its selectors offer. */
tc_choices tc_find_choices(const tc_study *tool, const tc_tool *definition);

/* Tools may share a description that lists their operations, as "Actions:" and "- refund: ...".
 * Returns the item that the name ends in, or else the whole description. */
tc_str tc_own_operation(const tc_lexicon *lexicon, tc_str name, tc_str description);

#endif
