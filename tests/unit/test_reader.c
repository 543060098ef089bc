#include <check.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/io/byte_stream.h"
#include "base/io/reader.h"

#define BYTES(literal)                 \
    {                                  \
        (literal), sizeof(literal) - 1 \
    }
#define SMILE "\xF0\x9F\x98\x80"

static int fd;
static char path[32];
static tc_buf text, expected;
static tc_error err;

static void make_file(void)
{
    ck_assert_int_ge(fd = memfd_create("input", 0), 0);
    (void)snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
}

static void drop_file(void)
{
    close(fd);
    tc_buf_free(&text);
    tc_buf_free(&expected);
}

static void append(tc_str bytes)
{
    ck_assert_int_eq(write(fd, bytes.ptr, bytes.len), bytes.len);
}

static void append_gzip(tc_str bytes)
{
    gzFile file = gzdopen(dup(fd), "wb1");

    ck_assert_int_eq(gzwrite(file, bytes.ptr, (unsigned)bytes.len), bytes.len);
    ck_assert_int_eq(gzclose(file), Z_OK);
}

static void assert_reads(tc_str lines)
{
    ck_assert_msg(tc_read_text(&text, path, &err) == TC_OK, "%s", err.text);
    ck_assert_msg(tc_str_equal(tc_buf_str(&text), lines), "read %.100s", tc_buf_text(&text));
}

static void assert_refused(tc_status status, const char *cause)
{
    ck_assert_int_eq(tc_read_text(&text, path, &err), status);
    ck_assert_msg(strstr(err.text, path) && strstr(err.text, cause), "%s", err.text);
}

static const struct {
    tc_str bytes, lines;
} files[] = {
    {BYTES("a\nb"), BYTES("a\nb\n")},
    {BYTES("a\r\n\r\nb\rc\r"), BYTES("a\n\nb\nc\n")},
    {BYTES("\n"), BYTES("\n")},
    {BYTES("\x1F"), BYTES("\x1F\n")},
    {BYTES("\xEF\xBB\xBF"), BYTES("")},
    {BYTES("\xEF\xBB\xBFx\n\xEF\xBB\xBFy\n"), BYTES("x\ny\n")},
    {BYTES("a\r\n\x1A"), BYTES("a\n")},
    {BYTES("a\x1Az\x1A"), BYTES("a\x1Az\n")},
    {BYTES("\x93\xE9\x94\n\xC3\xA9"), BYTES("\u201C\u00E9\u201D\n\u00E9\n")},
    {BYTES("\xFF\xFEx\0\r\0\n\0\x3D\xD8\0\xDE"), BYTES("x\n" SMILE "\n")},
    {BYTES("\xFE\xFF\0x\xD8\x3D\xDE\0"), BYTES("x" SMILE "\n")},
    {BYTES("{\0}\0"), BYTES("{}\n")},
    {BYTES("\0{\0}"), BYTES("{}\n")},
    {BYTES("\xFF\xFEx\0\x3D\xD8"), BYTES("x\uFFFD\n")},
    {BYTES("\xFF\xFE\0\0\0\xF6\1\0"), BYTES(SMILE "\n")},
    {BYTES("\0\0\0x\0\1\xF6\0"), BYTES("x" SMILE "\n")},
};

START_TEST(reads_every_encoding_and_line_end_plain_or_gzip)
{
    (_i % 2 ? append_gzip : append)(files[_i / 2].bytes);
    assert_reads(files[_i / 2].lines);
}

START_TEST(an_empty_file_has_no_lines)
{
    assert_reads(TC_STR(""));
}

/* _i moves the tail across the edge of the first chunk. */
START_TEST(line_ends_may_straddle_chunks)
{
    tc_buf_repeat(&expected, 'x', TC_CHUNK_BYTES - _i);
    append(tc_buf_str(&expected));
    append(TC_STR(SMILE "\r\ny\r\rz"));
    tc_buf_puts(&expected, SMILE "\ny\n\nz\n");
    assert_reads(tc_buf_str(&expected));
}

START_TEST(surrogate_pairs_may_straddle_chunks)
{
    tc_buf wide = {0};

    for (int i = 0; i < (_i < 6 ? TC_CHUNK_BYTES / 2 - _i : 504 + _i); i++)
        tc_buf_add(&wide, "x\0", 2);
    tc_buf_repeat(&expected, 'x', wide.len / 2);
    tc_buf_put(&wide, TC_STR("\x3D\xD8\0\xDE\r\0\n\0y\0"));
    tc_buf_puts(&expected, SMILE "\ny\n");
    append(tc_buf_str(&wide));
    tc_buf_free(&wide);
    assert_reads(tc_buf_str(&expected));
}

START_TEST(gzip_may_have_several_members_and_padding)
{
    append_gzip(TC_STR("one\ntw"));
    append_gzip(TC_STR("o\n"));
    append(TC_STR("\0\0\0"));
    assert_reads(TC_STR("one\ntwo\n"));
}

START_TEST(text_after_gzip_is_not_dropped_in_silence)
{
    append_gzip(TC_STR("one\n"));
    append(TC_STR("two\n"));
    assert_refused(TC_EINPUT, "followed by something that is not compressed");
}

START_TEST(gzip_cut_anywhere_is_refused)
{
    append_gzip(TC_STR("one\ntwo\nthree\n"));
    for (off_t len = lseek(fd, 0, SEEK_CUR) - 1; len >= 2; len--) {
        ck_assert_int_eq(ftruncate(fd, len), 0);
        assert_refused(TC_EINPUT, "is cut off");
    }
}

START_TEST(gzip_with_a_wrong_checksum_is_refused)
{
    append_gzip(TC_STR("one\n"));
    lseek(fd, -8, SEEK_END);
    append(TC_STR("XXXX"));
    assert_refused(TC_EINPUT, "is damaged");
}

static const tc_str not_text[] = {
    BYTES("PK\3\4\x14\0"),
    BYTES("SQLite format 3\0"),
    BYTES("\x1F\x8B\x08\0"),
};

START_TEST(a_file_that_is_not_text_is_refused)
{
    append_gzip(not_text[_i]);
    assert_refused(TC_EINPUT, "is not a text file");
}

START_TEST(a_guess_is_reported_with_its_line)
{
    size_t guessed = 0;

    append(_i ? TC_STR("\xFF\xFE\n\0\x3D\xD8x\0\n\0y\0") : TC_STR("\u00E9\n\xBA\xF6\ny"));
    ck_assert_int_eq(tc_read_document(&text, &guessed, path, &err), TC_OK);
    ck_assert_uint_eq(guessed, 2);
}

START_TEST(a_line_over_the_limit_is_refused)
{
    tc_buf_repeat(&expected, 'x', TC_CHUNK_BYTES);
    tc_buf_putc(&expected, '\n');
    append(tc_buf_str(&expected));
    ck_assert_int_eq(ftruncate(fd, (off_t)(expected.len + TC_MAX_DOCUMENT_BYTES + 1)), 0);
    assert_refused(TC_ELIMIT, ":2: the line is longer than the limit of 64 MiB");
}

START_TEST(a_line_can_be_read_again)
{
    tc_reader *reader;
    tc_str line;

    append(TC_STR("one\ntwo"));
    ck_assert_int_eq(tc_reader_open(&reader, path, NULL), TC_OK);
    ck_assert(tc_reader_line(reader, &line, NULL) == TC_OK && tc_str_is(line, "one"));
    tc_reader_unread(reader);
    ck_assert(tc_reader_line(reader, &line, NULL) == TC_OK && tc_str_is(line, "one"));
    ck_assert(tc_reader_line(reader, &line, NULL) == TC_OK && tc_str_is(line, "two"));
    for (int i = 0; i < 2; i++)
        ck_assert(tc_reader_line(reader, &line, NULL) == TC_OK && !line.ptr);
    ck_assert_uint_eq(tc_reader_line_number(reader), 2);
    tc_reader_close(reader);
}

START_TEST(messages_name_the_input)
{
    ck_assert_int_eq(tc_read_text(&text, "/", &err), TC_EIO);
    ck_assert_str_eq(err.text, "/: cannot be read: Is a directory");
    append(not_text[0]);
    lseek(fd, 0, SEEK_SET);
    dup2(fd, STDIN_FILENO);
    ck_assert_int_eq(tc_read_text(&text, "-", &err), TC_EINPUT);
    ck_assert(tc_str_starts(tc_str_of(err.text), "standard input is not a text file"));
}

Suite *reader_suite(void)
{
    Suite *suite = suite_create("reader");
    TCase *tests = tcase_create("reader");

    tcase_add_checked_fixture(tests, make_file, drop_file);
    tcase_add_loop_test(tests, reads_every_encoding_and_line_end_plain_or_gzip, 0,
                        2 * TC_COUNT(files));
    tcase_add_test(tests, an_empty_file_has_no_lines);
    tcase_add_loop_test(tests, line_ends_may_straddle_chunks, 0, 12);
    tcase_add_loop_test(tests, surrogate_pairs_may_straddle_chunks, 0, 9);
    tcase_add_test(tests, gzip_may_have_several_members_and_padding);
    tcase_add_test(tests, text_after_gzip_is_not_dropped_in_silence);
    tcase_add_test(tests, gzip_cut_anywhere_is_refused);
    tcase_add_test(tests, gzip_with_a_wrong_checksum_is_refused);
    tcase_add_loop_test(tests, a_file_that_is_not_text_is_refused, 0, TC_COUNT(not_text));
    tcase_add_loop_test(tests, a_guess_is_reported_with_its_line, 0, 2);
    tcase_add_test(tests, a_line_over_the_limit_is_refused);
    tcase_add_test(tests, a_line_can_be_read_again);
    tcase_add_test(tests, messages_name_the_input);
    suite_add_tcase(suite, tests);
    return suite;
}
