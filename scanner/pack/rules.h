/* A loaded pack, as the files of scanner/ see it. */
#ifndef TC_RULES_H
#define TC_RULES_H

#include "scanner/definition/packed.h"
#include "scanner/match/checks.h"
#include "scanner/match/pattern.h"
#include "scanner/match/scan.h"
#include "scanner/pack/words.h"
#include "scanner/prefilter/prefilter.h"
#include "scanner/text/units.h"

enum { TC_MAX_RULES = 4096 };

/* The form in which a rule sees a segment. */
typedef enum { TC_VIEW_FOLDED, TC_VIEW_RAW, TC_VIEW_WORDS, TC_VIEW_DECODED, TC_VIEW_COUNT } tc_view;

/* A rule's lists of patterns, each under a key of that name. */
typedef enum {
    TC_LIST_ALL, /* the first three are matched within the rule's scope */
    TC_LIST_ANY,
    TC_LIST_NONE,
    TC_LIST_GIVEN, /* these two, in the whole segment */
    TC_LIST_UNLESS,
    TC_LIST_NAMED, /* and these, in the words of tools' names */
    TC_LIST_NOT_NAMED,
    TC_LIST_BESIDE,
    TC_LIST_COUNT,
} tc_list_kind;

typedef struct {
    tc_pattern *pattern;
    tc_gate_id gate;
} tc_rule_term;

typedef struct {
    tc_rule_term **items;
    size_t count;
} tc_rule_terms;

/* All that must be known of a rule to skip it, kept small since that is done for every text. */
typedef struct {
    tc_gate_id gate; /* for the whole segment */
    uint16_t rule;
    uint8_t view;
    uint8_t texture; /* of which a text must have some; 0 for any text */
} tc_step;

typedef struct {
    tc_rule_info info;
    const tc_yaml *node;            /* its keys, with those of the rules that it changes */
    const char *const *answers_to;  /* as in tc_finding */
    uint16_t roles[TC_FIELD_SLOTS]; /* that it reads, as bits */
    tc_view view;
    tc_text_scope scope;
    tc_rule_terms lists[TC_LIST_COUNT];
    size_t at_least; /* of `any` */
    size_t max_length;
    double learned; /* the score that a sentence must reach; 0 if the model is not asked */
    const tc_check *check;
    unsigned hints_true, hints_false, hints_absent, traits;
    bool disabled;
    bool spares_agents; /* it does not read what an agent's author tells the agent */
    bool looks_around;  /* it has conditions on more than the text */
    tc_gate_id unit_gate;
    tc_step step;
} tc_rule;

/* The rules that read one kind of segment, by view. Kinds with the same rules share a plan. */
typedef struct {
    tc_step *steps;
    size_t count;
} tc_plan;

struct tc_rules {
    const char *name, *description, *digest;
    tc_rule *items;
    size_t count, cap;
    tc_words words;
    tc_map term_index; /* a pattern's source, to its place in terms */
    tc_rule_term **terms;
    size_t term_cap;
    tc_plan plans[TC_FIELD_SLOTS * TC_ROLE_COUNT];
    uint8_t plan_count, plan_of[TC_FIELD_SLOTS][TC_ROLE_COUNT];
    tc_prefilter *prefilter;
    json_t *tuned_on;
    tc_buf warnings;
    tc_arena arena;
};

/* The keys that a rule may have, ending with NULL. */
extern const char *const tc_rule_keys[];

/* Fills in a rule from its node. A `trusted` pack's patterns are not compiled until needed. */
tc_status tc_rule_compile(tc_rule *rule, tc_rules *rules, bool trusted, tc_error *err);

/* Checks the form of a rule's `flag` and `pass`. */
tc_status tc_rule_check_examples(const tc_yaml *rule, tc_error *err);

/* Works out plans and digest, once every rule is compiled. */
tc_status tc_rules_finish(tc_rules *rules, tc_error *err);

#endif
