/* Rule packs: a pack that loads can be shown and tested. */
#include "scanner/pack/examples.h"
#include "tests/fuzz/fuzz.h"

static void use_rules(const tc_rules *rules)
{
    tc_pack_test test = {0};
    tc_error err = {{0}};

    for (size_t i = 0; i < tc_rules_count(rules); i++) {
        json_t *written = tc_rule_as_written(rules, i), *words = tc_rule_word_lists(rules, i);

        REQUIRE(written && words && tc_rules_at(rules, i)->code[0]);
        json_decref(written);
        json_decref(words);
    }
    if (fuzz_accepted(tc_pack_test_run(&test, rules, &err), &err))
        REQUIRE(test.failure_count <= test.example_count);
    tc_pack_test_free(&test);
}

void fuzz_one(tc_str input)
{
    tc_rules *rules = NULL;
    tc_error err = {{0}};

    if (fuzz_accepted(tc_rules_load_text(&rules, "fuzz.yaml", input.ptr, input.len, &err), &err))
        use_rules(rules);
    tc_rules_free(rules);
}
