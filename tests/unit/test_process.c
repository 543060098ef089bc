#include <check.h>

#include "base/process/process.h"

Suite *process_suite(void);

enum { PLENTY_MS = 20000 };

static const struct {
    const char *script;
    int64_t timeout_ms;
    tc_status status;
    const char *text; /* the output, or the message */
} captures[] = {
    {"printf '%s in %s' \"$WORD\" \"$(pwd)\"", PLENTY_MS, TC_OK, "second in /"},
    {"sleep 60 & printf done", PLENTY_MS, TC_OK, "done"},
    {"echo one >&2; echo two >&2; exit 3", PLENTY_MS, TC_EINPUT, "sh exited with status 3: two"},
    {"kill -9 $$", PLENTY_MS, TC_EINPUT, "sh was ended by signal 9"},
    {"yes", PLENTY_MS, TC_ELIMIT, "sh wrote over 100 bytes"},
    {"sleep 60", 50, TC_ELIMIT, "sh did not finish within 0.05 s"},
};

START_TEST(captures_output_or_says_why_not)
{
    tc_process_spec spec = {.argv = (const char *[]){"sh", "-c", captures[_i].script, NULL},
                            .env = (const char *[]){"WORD=first", "WORD=second", NULL},
                            .cwd = "/"};
    tc_buf output = {0};
    tc_error err;
    tc_status status = tc_process_capture(&output, &spec, 100, captures[_i].timeout_ms, &err);

    ck_assert_int_eq(status, captures[_i].status);
    ck_assert_str_eq(status == TC_OK ? tc_buf_text(&output) : err.text, captures[_i].text);
    tc_buf_free(&output);
}
END_TEST

START_TEST(a_bad_program_or_directory_is_named)
{
    tc_process_spec spec = {.argv = (const char *[]){"/dev/null", NULL}};
    tc_process *process;
    tc_error err;

    ck_assert_int_eq(tc_process_start(&process, &spec, &err), TC_EINPUT);
    ck_assert_str_eq(err.text, "cannot run /dev/null: Permission denied");
    spec.cwd = "/dev/null";
    ck_assert_int_eq(tc_process_start(&process, &spec, &err), TC_EINPUT);
    ck_assert_str_eq(err.text, "cannot run /dev/null in /dev/null: Not a directory");
}
END_TEST

/* Far more than a pipe holds: `cat` must not deadlock, and a deaf program must not raise SIGPIPE.
 */
START_TEST(large_input_is_echoed_or_reported_lost)
{
    bool deaf = _i;
    tc_process_spec spec = {
        .argv = (const char *[]){"sh", "-c", deaf ? "exec <&-; sleep 0.3" : "cat", NULL}};
    tc_process_event event = TC_PROCESS_PROGRESS;
    tc_process *process;
    tc_buf sent = {0};
    tc_buf output = {0};
    tc_str input;

    tc_buf_repeat(&sent, 'x', 1 << 21);
    input = tc_buf_str(&sent);
    ck_assert_int_eq(tc_process_start(&process, &spec, NULL), TC_OK);
    while (event == TC_PROCESS_PROGRESS) {
        ck_assert_int_eq(
            tc_process_exchange(&event, process, &input, &output, TC_NO_DEADLINE, NULL), TC_OK);
        if (input.len == 0)
            tc_process_close_input(process);
    }
    ck_assert_uint_eq(output.len, deaf ? 0 : sent.len);
    ck_assert_int_eq(tc_process_input_lost(process), deaf);
    ck_assert_int_eq(tc_process_stop(process, PLENTY_MS).code, 0);
    tc_process_free(process);
    tc_buf_free(&sent);
    tc_buf_free(&output);
}
END_TEST

Suite *process_suite(void)
{
    Suite *suite = suite_create("process");
    TCase *tests = tcase_create("process");

    tcase_set_timeout(tests, 30);
    tcase_add_loop_test(tests, captures_output_or_says_why_not, 0, TC_COUNT(captures));
    tcase_add_test(tests, a_bad_program_or_directory_is_named);
    tcase_add_loop_test(tests, large_input_is_echoed_or_reported_lost, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
