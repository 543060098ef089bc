/* A rule as its author wrote it, and the examples that it must flag and must pass. */
#ifndef TC_EXAMPLES_H
#define TC_EXAMPLES_H

#include "scanner/match/scan.h"

typedef struct {
    bool must_flag;
    const char *file; /* lent by the rules */
    size_t line;
    json_t *tools; /* for the caller to release: the tool to judge, then its neighbours */
} tc_example;

size_t tc_rule_example_count(const tc_rules *rules, size_t rule);
tc_status tc_rule_example(tc_example *out, const tc_rules *rules, size_t rule, size_t index,
                          tc_error *err);

/* What a pack makes of an example's tool. */
typedef struct {
    bool rule_fired; /* the rule itself, whatever others share its code */
    bool gated;      /* by any rule, at high or above */
    bool undecided;
} tc_example_result;

/* The scanner must be one for these rules. */
tc_status tc_example_run(tc_example_result *out, tc_scanner *scanner, const tc_rules *rules,
                         size_t rule, const json_t *tools, tc_error *err);

typedef struct {
    size_t rule;
    tc_example example;
    bool undecided;
} tc_example_failure;

/* Start it as {0}, and free it whatever happens. */
typedef struct {
    size_t example_count;
    tc_example_failure *failures;
    size_t failure_count, failure_cap;
} tc_pack_test;

/* Runs every example of every rule. */
tc_status tc_pack_test_run(tc_pack_test *test, const tc_rules *rules, tc_error *err);
void tc_pack_test_free(tc_pack_test *test);

/*
 * New objects, or NULL when memory runs out: the rule's keys, inherited ones too, and the word
 * lists that its patterns use, directly or through others.
 */
json_t *tc_rule_as_written(const tc_rules *rules, size_t rule);
json_t *tc_rule_word_lists(const tc_rules *rules, size_t rule);

#endif
