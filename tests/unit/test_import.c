#include <check.h>

#include "harvest/import/importer.h"

static const struct {
    const char *error, *outcome;
} errors[] = {
    {"HTTP 401: no token", "auth_required"},
    {"HTTPError: HTTP Error 403: Forbidden", "auth_required"},
    {"HTTP/1.1 402", "payment_required"},
    {"status code (429)", "unreachable"},
    {"404 Client Error: invalid page", "unreachable"},
    {"{\"code\":504}", "timeout"},
    {"HTTP 405: use POST; prompts: HTTP 401", "bad_reply"},
    {"Cannot connect to host oauth.example.test:443", "unreachable"},
    {"http://[::1]:401 is down", "unreachable"},
    {"error after 500ms: Timed Out", "timeout"},
    {"error 14010", "unreachable"},
    {"timeout: x402-wallet", "timeout"},
    {"needs an API-key", "auth_required"},
    {"invalid_token", "auth_required"},
    {"Invalid content type", "bad_reply"},
    {"JSONDecodeError", "bad_reply"},
    {"stdio_only", "skipped"},
    {"something else went wrong", "unreachable"},
};

START_TEST(an_error_text_maps_to_an_outcome)
{
    ck_assert_str_eq(tc_outcome_name(tc_outcome_of_error(tc_str_of(errors[_i].error))),
                     errors[_i].outcome);
}
END_TEST

START_TEST(the_name_of_a_failure_maps_to_itself)
{
    ck_assert_int_eq((int)tc_outcome_of_error(tc_str_of(tc_outcome_name((tc_outcome)_i))), _i);
}
END_TEST

Suite *import_suite(void);
Suite *import_suite(void)
{
    Suite *suite = suite_create("import");
    TCase *tests = tcase_create("import");

    tcase_add_loop_test(tests, an_error_text_maps_to_an_outcome, 0, TC_COUNT(errors));
    tcase_add_loop_test(tests, the_name_of_a_failure_maps_to_itself, TC_OUTCOME_AUTH_REQUIRED,
                        TC_OUTCOME_COUNT);
    suite_add_tcase(suite, tests);
    return suite;
}
