#include <check.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io/reader.h"
#include "base/io/write_file.h"

enum { NOBODY = 65534 };

static char folder[] = "/tmp/toolcensus-test-XXXXXX";
static tc_error err;

static void enter_folder(void)
{
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    ck_assert_int_eq(tc_write_file("file", TC_STR("old\n"), NULL), TC_OK);
}

/* Fails if a temporary file was left behind. */
static void leave_folder(void)
{
    unlink("file");
    unlink("link");
    ck_assert_int_eq(rmdir(folder), 0);
}

static void assert_content(const char *expected)
{
    tc_buf text = {0};

    ck_assert_int_eq(tc_read_text(&text, "file", NULL), TC_OK);
    ck_assert_str_eq(tc_buf_text(&text), expected);
    tc_buf_free(&text);
}

START_TEST(permissions_stay)
{
    struct stat about;

    chmod("file", 0640);
    ck_assert_int_eq(tc_write_file("file", TC_STR("new\n"), NULL), TC_OK);
    assert_content("new\n");
    ck_assert(stat("file", &about) == 0 && (about.st_mode & 0777) == 0640);
}

START_TEST(a_link_is_followed_even_to_nothing)
{
    ck_assert_int_eq(symlink("file", "link"), 0);
    if (_i)
        unlink("file");
    ck_assert_int_eq(tc_write_file("./link", TC_STR("new\n"), NULL), TC_OK);
    assert_content("new\n");
}

START_TEST(a_full_disk_leaves_the_old_content)
{
    struct rlimit usual;
    tc_status status;

    (void)signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){2, usual.rlim_max});
    status = tc_write_file("file", TC_STR("new\n"), &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_int_eq(status, TC_EIO);
    ck_assert_str_eq(err.text, "cannot write file: File too large");
    assert_content("old\n");
}

START_TEST(a_read_only_file_is_refused)
{
    uid_t us = geteuid();
    tc_status status;

    chmod(".", 0777);
    chmod("file", 0444);
    ck_assert(us != 0 || seteuid(NOBODY) == 0);
    status = tc_write_file("file", TC_STR("new\n"), &err);
    ck_assert_int_eq(seteuid(us), 0);
    ck_assert_int_eq(status, TC_EIO);
    assert_content("old\n");
}

START_TEST(a_killed_writers_leftover_is_no_obstacle)
{
    char leftover[64];

    (void)snprintf(leftover, sizeof leftover, ".toolcensus-%ld-0.tmp", (long)getpid());
    ck_assert_int_eq(link("file", leftover), 0);
    ck_assert_int_eq(tc_write_file("file", TC_STR("new\n"), NULL), TC_OK);
    assert_content("new\n");
    ck_assert_int_eq(unlink(leftover), 0);
}

START_TEST(redirected_output_is_appended_to)
{
    ck_assert_int_eq(dup2(open("file", O_WRONLY | O_APPEND), STDOUT_FILENO), STDOUT_FILENO);
    ck_assert_int_eq(tc_write_file("/proc/self/fd/1", TC_STR("new\n"), NULL), TC_OK);
    assert_content("old\nnew\n");
}

static const struct {
    const char *path, *message;
} failures[] = {
    {"/dev/full", "cannot write /dev/full: No space left on device"},
    {".", "cannot write .: Is a directory"},
    {"absent/file", "cannot write absent/file: No such file or directory"},
    {"link", "cannot write link: Too many levels of symbolic links"},
};

START_TEST(a_failure_gives_its_cause)
{
    ck_assert_int_eq(symlink("link", "link"), 0);
    ck_assert_int_eq(tc_write_file(failures[_i].path, TC_STR("new\n"), &err), TC_EIO);
    ck_assert_str_eq(err.text, failures[_i].message);
}

Suite *write_file_suite(void)
{
    Suite *suite = suite_create("write_file");
    TCase *tests = tcase_create("write_file");

    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, permissions_stay);
    tcase_add_loop_test(tests, a_link_is_followed_even_to_nothing, 0, 2);
    tcase_add_test(tests, a_full_disk_leaves_the_old_content);
    tcase_add_test(tests, a_read_only_file_is_refused);
    tcase_add_test(tests, a_killed_writers_leftover_is_no_obstacle);
    tcase_add_test(tests, redirected_output_is_appended_to);
    tcase_add_loop_test(tests, a_failure_gives_its_cause, 0, TC_COUNT(failures));
    suite_add_tcase(suite, tests);
    return suite;
}
