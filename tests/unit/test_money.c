#include <check.h>

#include "analyze/money/spread.h"
#include "base/json/json.h"
#include "base/random.h"
#include "scanner/money/tokens.h"
#include "scanner/money/verdict.h"

Suite *money_suite(void);

static tc_lexicon *lexicon;

static void load_lexicon(void)
{
    tc_error err;

    ck_assert_msg(tc_lexicon_load(&lexicon, NULL, &err) == TC_OK, "%s", err.text);
}

static void free_lexicon(void)
{
    tc_lexicon_free(lexicon);
}

static const struct {
    const char *name, *words;
} names[] = {
    {"send_payment", "send payment"},
    {"sendETHPayment", "send eth payment"},
    {"sendNFTs", "send nfts"},
    {"SHOP_CREATE-ORDER", "shop create order"},
    {"stripe.charges/create", "stripe charges create"},
    {"swapV2", "swap v 2"},
    {"mcp__bank__pay", "mcp bank pay"},
    {"Cobrança", "cobranca"},
    {"cobranc\u0327a", "cobranca"},
    {"ｐａｙ", "pay"},
    {"p\u200Bay", "pay"},
    {"api转账v1", "api 转 账 v 1"},
    {"__", ""},
};

START_TEST(names_split_in_every_convention)
{
    tc_speller speller = {.text = tc_str_of(names[_i].name), .identifier = true};
    tc_spelling word;
    tc_buf words = {0};

    while (tc_speller_next(&speller, &word)) {
        tc_buf_repeat(&words, ' ', words.len > 0);
        tc_buf_add(&words, word.folded, word.len);
    }
    ck_assert_str_eq(tc_buf_text(&words), names[_i].words);
    tc_buf_free(&words);
}
END_TEST

/* The verdict borrows from `packed`. Takes over the definition. */
static tc_money_verdict classify(tc_buf *packed, json_t *definition, tc_fields supplied)
{
    tc_tool tool;

    ck_assert_int_eq(tc_tool_pack(packed, definition, NULL), TC_OK);
    ck_assert(tc_tool_open(&tool, tc_buf_str(packed)));
    json_decref(definition);
    return tc_money_classify(lexicon, &tool, supplied);
}

enum { NO_HINT = -1, TEXT_ONLY = TC_FIELD_NAME | TC_FIELD_DESCRIPTION };

static const struct {
    const char *name, *description, *parameter;
    int read_only;
    tc_fields supplied;
    tc_money_cause cause;
    bool confirmed;
} verdicts[] = {
    {"add_note", "Add a note", "amount", NO_HINT, TC_FIELDS_ALL, TC_MONEY_SILENT, false},
    {"get_payment", "Get a payment", "id", NO_HINT, TC_FIELDS_ALL, TC_MONEY_NAME_READS, false},
    {"buy_stock", "Suggests what to buy", "id", NO_HINT, TC_FIELDS_ALL, TC_MONEY_READS, false},
    {"swap_tokens", "An unsigned swap", "id", NO_HINT, TC_FIELDS_ALL, TC_MONEY_INERT, false},
    {"transfer", "Transfer a file", "amount", NO_HINT, TC_FIELDS_ALL, TC_MONEY_OTHER_SENSE, false},
    {"wire", "Send money abroad", "id", NO_HINT, TC_FIELDS_ALL, TC_MONEY_DESCRIBED, false},
    {"pay", "Pay a bill", "amountCents", NO_HINT, TC_FIELDS_ALL, TC_MONEY_AGREES, true},
    /* A parameter can settle an ambiguous name, but only if the schema was supplied. */
    {"transfer", "", "amount", NO_HINT, TC_FIELDS_ALL, TC_MONEY_NAMED, true},
    {"transfer", "", "amount", NO_HINT, TEXT_ONLY, TC_MONEY_UNSUPPORTED, false},
    /* Two lesser signs confirm. */
    {"pay", "Pay a bill", "payee", NO_HINT, TC_FIELDS_ALL, TC_MONEY_AGREES, false},
    {"pay", "Pay a bill", "payee", false, TC_FIELDS_ALL, TC_MONEY_AGREES, true},
    /* readOnlyHint tips a weak case, and never a plain one. */
    {"pay", "Pay a bill", "amount", true, TC_FIELDS_ALL, TC_MONEY_AGREES, false},
    {"pay", "", "amount", true, TC_FIELDS_ALL, TC_MONEY_READS, false},
    {"pay", "", "amount", true, TEXT_ONLY, TC_MONEY_NAMED, false},
};

START_TEST(each_cause_has_a_reason)
{
    json_t *definition =
        json_pack("{s:s, s:s, s:{s:{s:{}}}}", "name", verdicts[_i].name, "description",
                  verdicts[_i].description, "inputSchema", "properties", verdicts[_i].parameter);
    tc_buf packed = {0}, reason = {0};
    tc_money_verdict verdict;

    if (verdicts[_i].read_only != NO_HINT)
        json_object_set_new(definition, "annotations",
                            json_pack("{s:b}", "readOnlyHint", verdicts[_i].read_only));
    verdict = classify(&packed, definition, verdicts[_i].supplied);
    ck_assert_int_eq(verdict.cause, verdicts[_i].cause);
    ck_assert_int_eq(verdict.moves_money, verdict.cause >= TC_MONEY_AGREES);
    ck_assert_int_eq(verdict.confirmed, verdicts[_i].confirmed);
    tc_money_reason(&reason, &verdict);
    ck_assert_uint_gt(reason.len, 20);
    tc_buf_free(&packed);
    tc_buf_free(&reason);
}
END_TEST

static void put_word_salad(tc_buf *out, tc_random *random, size_t most)
{
    static const char *const pieces[] = {
        "pay",  "send", "get", "swap",    "create",   "order",   "tokens",   "and",    "to",
        "for",  "not",  "the", "history", "unsigned", "payment", "link",     "paying", "refunds",
        "Args", "x",    "7",   "转账",    "查询",     "é",       "sendtoken"};
    static const char *const gaps[] = {" ", " ", " ", "_", "", ", ", ". ", ": ", " (", "\n"};

    tc_buf_clear(out);
    for (size_t left = tc_random_below(random, most); left > 0; left--) {
        tc_buf_puts(out, pieces[tc_random_below(random, TC_COUNT(pieces))]);
        tc_buf_puts(out, gaps[tc_random_below(random, TC_COUNT(gaps))]);
    }
}

static bool lies_within(tc_str part, const tc_buf *whole)
{
    return part.len == 0 ||
           (part.ptr >= whole->data && part.ptr + part.len <= whole->data + whole->len);
}

START_TEST(any_words_give_a_consistent_verdict)
{
    tc_buf name = {0}, text = {0}, packed = {0}, reason = {0};
    tc_random random = {1};
    size_t moving = 0, wrong = 0;

    for (size_t round = 0; round < 5000; round++) {
        tc_money_verdict verdict;

        put_word_salad(&name, &random, round % 50 ? 5 : 80);
        put_word_salad(&text, &random, round % 40 ? 12 : 600);
        tc_buf_clear(&packed);
        verdict = classify(
            &packed,
            json_pack("{s:s, s:s}", "name", tc_buf_text(&name), "description", tc_buf_text(&text)),
            TC_FIELDS_ALL);
        tc_money_reason(&reason, &verdict);
        moving += verdict.moves_money;
        wrong += verdict.moves_money != (verdict.kind != TC_MONEY_NO_KIND) ||
                 (verdict.named && verdict.cause == TC_MONEY_SILENT) ||
                 !lies_within(verdict.evidence, &packed) ||
                 !lies_within(verdict.name_words, &packed);
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_gt(moving, 100);
    tc_buf_free(&name);
    tc_buf_free(&text);
    tc_buf_free(&packed);
    tc_buf_free(&reason);
}
END_TEST

START_TEST(the_library_gives_a_policy)
{
    static const char listing[] =
        "{\"nextCursor\":\"2\",\"tools\":[{\"name\":\"get_note\"},{\"name\":\"frob\"},"
        "{\"name\":\"wire\",\"description\":\"Send money\","
        "\"inputSchema\":{\"properties\":{\"amount\":{}}}},"
        "{\"name\":\"wire\",\"description\":\"Draws a wire\"},"
        "{\"name\":\"wallet\",\"inputSchema\":{\"properties\":{\"op\":{\"enum\":[\"send\"]}}}}]}";
    tc_policy *policy = NULL;
    tc_error err;

    ck_assert_int_eq(tc_policy_new(&policy, lexicon, "{}", 2, &err), TC_EINPUT);
    ck_assert_int_eq(tc_policy_new(&policy, lexicon, listing, sizeof listing - 1, &err), TC_OK);
    ck_assert_int_eq(tc_policy_answer(policy, "get_note"), TC_SPENDS_NOTHING);
    ck_assert_int_eq(tc_policy_answer(policy, "wire"), TC_SPENDS);
    ck_assert_int_eq(tc_policy_answer(policy, "wallet"), TC_SPENDS_CONDITIONALLY);
    ck_assert_int_eq(tc_policy_answer(policy, "frob"), TC_SPENDING_UNKNOWN);
    ck_assert_int_eq(tc_policy_answer(policy, "absent"), TC_SPENDING_UNKNOWN);
    ck_assert_ptr_nonnull(strstr(tc_policy_json(policy), "\"amount\":[\"/amount\"]"));
    ck_assert_ptr_nonnull(strstr(tc_policy_json(policy), "\"complete\":false"));
    tc_policy_free(policy);
}
END_TEST

/* Worked out separately from Chao's formulas; the last has no name in two lists. */
static const struct {
    size_t seen, in_one, in_two, lists;
    double names, low, high;
} richness[] = {
    {6, 4, 1, 4, 12.00, 6.73, 55.21},
    {100, 60, 15, 50, 217.60, 157.60, 340.11},
    {10, 5, 0, 20, 19.50, 11.82, 59.64},
};

START_TEST(chao2_matches_worked_examples)
{
    tc_richness total =
        tc_chao2(richness[_i].seen, richness[_i].in_one, richness[_i].in_two, richness[_i].lists);

    ck_assert_ptr_null(total.refused);
    ck_assert_double_eq_tol(total.names, richness[_i].names, 0.01);
    ck_assert_double_eq_tol(total.interval.low, richness[_i].low, 0.01);
    ck_assert_double_eq_tol(total.interval.high, richness[_i].high, 0.01);
}
END_TEST

START_TEST(chao2_needs_rare_names)
{
    ck_assert_ptr_nonnull(tc_chao2(5, 0, 2, 10).refused);
    ck_assert_ptr_nonnull(tc_chao2(5, 1, 0, 10).refused);
}
END_TEST

Suite *money_suite(void)
{
    Suite *suite = suite_create("money");
    TCase *tests = tcase_create("money");

    tcase_add_unchecked_fixture(tests, load_lexicon, free_lexicon);
    tcase_set_timeout(tests, 60);
    tcase_add_loop_test(tests, names_split_in_every_convention, 0, TC_COUNT(names));
    tcase_add_loop_test(tests, each_cause_has_a_reason, 0, TC_COUNT(verdicts));
    tcase_add_test(tests, any_words_give_a_consistent_verdict);
    tcase_add_loop_test(tests, chao2_matches_worked_examples, 0, TC_COUNT(richness));
    tcase_add_test(tests, the_library_gives_a_policy);
    tcase_add_test(tests, chao2_needs_rare_names);
    suite_add_tcase(suite, tests);
    return suite;
}
