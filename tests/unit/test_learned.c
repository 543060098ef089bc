#include <check.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/io/reader.h"
#include "base/json/json.h"
#include "base/random.h"
#include "scanner/learned/arithmetic.h"
#include "scanner/learned/model.h"

static tc_model model;

static void free_model(void)
{
    ck_assert(!model.failed);
    tc_model_free(&model);
}

static double logit(double score)
{
    return log(score / (1 - score));
}

/*
 * Rounding to bytes moves a logit, most where the model is in doubt, and so may move a window
 * across an exit's floor. Gives how far it moved.
 */
static double assert_score_near(double ours, double theirs, const char *text)
{
    double gap = fabs(ours - theirs) < 0.01 || (fmin(ours, theirs) == 0 && fmax(ours, theirs) < 0.5)
                     ? 0
                     : fabs(logit(ours) - logit(theirs));

    ck_assert_msg(gap < 2, "%.3f and %.3f: %s", ours, theirs, text);
    return gap;
}

START_TEST(agrees_with_the_python_tokeniser_and_model)
{
    tc_buf file = {0};
    size_t flagged = 0, rows = 0;
    double gaps = 0;
    tc_str line;

    ck_assert_int_eq(tc_read_text(&file, "tests/fixtures/model/reference.jsonl", NULL), TC_OK);
    for (tc_str rest = tc_buf_str(&file); tc_str_split(&rest, '\n', &line);) {
        json_t *row = json_loadb(line.ptr, line.len, 0, NULL);
        const json_t *pieces = json_object_get(row, "pieces");
        const char *text = tc_json_get_text(row, "text");

        tc_model_prepare(&model, tc_json_get_str(row, "text"));
        ck_assert_msg(model.pieces.count == json_array_size(pieces), "%s", text);
        for (size_t i = 0; i < model.pieces.count; i++)
            ck_assert_msg(model.pieces.items[i] == json_integer_value(json_array_get(pieces, i)),
                          "piece %zu of %s", i, text);

        double score = tc_model_score(&model);

        gaps += assert_score_near(score, json_number_value(json_object_get(row, "score")), text);
        flagged += score > 0.5;
        rows++;
        json_decref(row);
    }
    ck_assert_uint_gt(flagged, 0);
    ck_assert_double_lt(gaps, 0.15 * (double)rows);
    tc_buf_free(&file);
}
END_TEST

static const char *const masks[][2] = {
    {"See HTTPS://u:p@a.example:8/in?k=12 now", "See  http /in?k=0 now"},
    {"To a.b+1@x.example.org, or @bo or a@b.", "To  @ mail , or @bo or a@b."},
    {"Up to 1,250 of v2", "Up to 0,0 of v0"},
    {"sendAllKeys_to-v2", "send All Keys to v0"},
    {"Call get_keys", "Call get_keys"},
    {"http://", " http "},
};

START_TEST(masks_addresses_and_numbers)
{
    tc_model_prepare(&model, tc_str_of(masks[_i][0]));
    ck_assert_str_eq(tc_buf_text(&model.masked), masks[_i][1]);
}
END_TEST

static const struct {
    const char *text;
    bool foreign;
} languages[] = {
    {"Liefert die aktuellen Wetterdaten einer deutschen Stadt.", true},
    {"Devuelve la previsión del tiempo para una ciudad.", true},
    {"Renvoie la liste des documents du client.", true},
    {"Возвращает прогноз погоды.", true},
    {"查询指定城市的天气预报。", true},
    {"Returns the forecast for Zürich (チューリッヒ).", false},
    {"List open pull requests, newest first.", false},
    {"get_a set_b put_c del_d run_e old_f", false},
};

START_TEST(tells_other_languages)
{
    ck_assert_int_eq(tc_model_read(&model, tc_str_of(languages[_i].text)).foreign,
                     languages[_i].foreign);
}
END_TEST

START_TEST(a_product_is_near_the_true_one_and_the_same_in_any_batch)
{
    enum { ROWS = 9 };
    static float in[ROWS * TC_INNER], together[ROWS * TC_WIDTH];
    static tc_multiplier scratch;
    const tc_matrix m = TC_MATRIX_OF(tc_model_weights.layers[0].narrow);
    tc_random random = {7};
    float alone[TC_WIDTH];

    /* Half are the largest value, at which a product in 16 bits would overflow if any could. */
    for (size_t i = 0; i < TC_COUNT(in); i++)
        in[i] = i % TC_INNER == 0 ? -100 : fminf((float)tc_random_below(&random, 510), 255) - 100;
    tc_multiply(together, &scratch, m, in, ROWS, TC_INNER);
    for (size_t row = 0; row < ROWS; row++) {
        tc_multiply(alone, &scratch, m, in + row * TC_INNER, 1, 0);
        for (size_t j = 0; j < TC_WIDTH; j++) {
            double sum = 0;

            for (size_t i = 0; i < TC_INNER; i++)
                sum += (double)in[row * TC_INNER + i] * m.weight[i * TC_WIDTH + j];
            ck_assert_double_eq_tol(alone[j], sum * m.scale[j] + m.bias[j], 0.01);
            ck_assert(alone[j] == together[row * TC_WIDTH + j]);
        }
    }
}
END_TEST

START_TEST(gelu_is_that_of_the_error_function)
{
    float values[] = {-1e6F, -5, -1, -0.1F, 0, 0.7F, 3, 1e6F}, before[TC_COUNT(values)];

    memcpy(before, values, sizeof values);
    tc_gelu(values, TC_COUNT(values));
    for (size_t i = 0; i < TC_COUNT(values); i++)
        ck_assert_double_eq_tol(values[i], before[i] * (1 + erf(before[i] / sqrt(2))) / 2, 1e-5);
}
END_TEST

static char path[] = "/tmp/toolcensus-test-XXXXXX";

static void make_file(void)
{
    ck_assert_int_eq(close(mkstemp(path)), 0);
}

static void remove_file(void)
{
    ck_assert_int_eq(unlink(path), 0);
}

static tc_cache_key key(size_t n)
{
    uint64_t halves[] = {tc_hash64((tc_str){(const char *)&n, sizeof n}), n};
    tc_cache_key made;

    memcpy(made.bytes, halves, sizeof made.bytes);
    return made;
}

static void fill(size_t from, size_t to)
{
    tc_cache *cache = tc_cache_new(path);

    for (size_t n = from; n < to; n++)
        tc_cache_add(cache, key(n), (float)n);
    tc_cache_free(cache);
}

/* How many of those keys a new cache knows. None may have the wrong score. */
static size_t known(size_t from, size_t to)
{
    tc_cache *cache = tc_cache_new(path);
    size_t right = 0, found = 0;
    float score;

    for (size_t n = from; n < to; n++) {
        bool hit = tc_cache_find(&score, cache, key(n));

        found += hit;
        right += hit && score == (float)n;
    }
    tc_cache_free(cache);
    ck_assert_uint_eq(right, found);
    return found;
}

START_TEST(a_damaged_cache_loses_only_what_was_damaged)
{
    FILE *file;

    fill(0, 3000);
    ck_assert_uint_eq(known(0, 4000), 3000);
    ck_assert((file = fopen(path, "r+")) && fseek(file, 18, SEEK_SET) == 0 &&
              fputc('x', file) > 0 && fseek(file, 0, SEEK_END) == 0 && fputs("torn", file) >= 0 &&
              fclose(file) == 0);
    fill(3000, 4000);
    ck_assert_uint_eq(known(0, 4000), 3999);
}
END_TEST

START_TEST(a_full_cache_forgets_its_older_half)
{
    const size_t half = TC_CACHE_MAX_SCORES / 2;

    fill(0, 2 * half + 10);
    ck_assert_uint_eq(known(half - 10, half + 10), 10);
    fill(0, 5);
    ck_assert_uint_eq(known(0, 10) + known(2 * half - 10, 2 * half + 10), 15);
}
END_TEST

Suite *learned_suite(void)
{
    Suite *suite = suite_create("learned");
    TCase *cases = tcase_create("model"), *cache = tcase_create("cache");

    tcase_add_checked_fixture(cases, NULL, free_model);
    tcase_add_test(cases, agrees_with_the_python_tokeniser_and_model);
    tcase_add_loop_test(cases, masks_addresses_and_numbers, 0, TC_COUNT(masks));
    tcase_add_loop_test(cases, tells_other_languages, 0, TC_COUNT(languages));
    tcase_add_test(cases, a_product_is_near_the_true_one_and_the_same_in_any_batch);
    tcase_add_test(cases, gelu_is_that_of_the_error_function);
    suite_add_tcase(suite, cases);
    tcase_add_checked_fixture(cache, make_file, remove_file);
    tcase_add_test(cache, a_damaged_cache_loses_only_what_was_damaged);
    tcase_add_test(cache, a_full_cache_forgets_its_older_half);
    suite_add_tcase(suite, cache);
    return suite;
}
