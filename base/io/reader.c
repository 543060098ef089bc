#include "base/io/reader.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/io/byte_stream.h"
#include "base/text.h"

enum { SEARCH_BYTES = 1 << 10 };

struct tc_reader {
    tc_byte_stream *bytes;
    char *name;
    tc_encoding encoding;
    tc_buf wide;     /* bytes of a wide encoding that wait for the rest of their character */
    tc_buf text;     /* 8-bit text; lines before `at` have been given out */
    tc_buf repaired; /* the current line, if it was not UTF-8 */
    size_t at, line_number;
    tc_str line;
    bool ended, unread;
};

static tc_status read_chunk(tc_reader *reader, tc_buf *into, tc_error *err)
{
    size_t before = into->len;
    tc_status status = tc_byte_stream_read(into, reader->bytes, err);

    if (status == TC_EINPUT)
        return tc_fail_at(err, status, "%s:%zu", reader->name, reader->line_number + 1);
    if (status != TC_OK)
        return tc_fail_at(err, status, "%s", reader->name);
    reader->ended = into->len == before;
    return TC_OK;
}

static tc_status read_more(tc_reader *reader, tc_error *err)
{
    tc_status status;

    tc_buf_consume(&reader->text, reader->at);
    reader->at = 0;
    if (reader->encoding == TC_UTF8)
        return read_chunk(reader, &reader->text, err);
    if ((status = read_chunk(reader, &reader->wide, err)) != TC_OK)
        return status;
    tc_buf_consume(&reader->wide, tc_text_from_wide(&reader->text, tc_buf_str(&reader->wide),
                                                    reader->encoding, reader->ended));
    return tc_buf_status(&reader->text, err);
}

/* What a file is, if it is one of the kinds that people take for text or for gzip. Else NULL. */
static const char *foreign_kind(tc_str start)
{
#define SIGN(at, bytes, what)                      \
    {                                              \
        (at), {(bytes), sizeof(bytes) - 1}, (what) \
    }
    static const struct {
        size_t at;
        tc_str bytes;
        const char *what;
    } signs[] = {
        SIGN(0, "PK\3\4", "a zip archive or an Office document"),
        SIGN(0, "\xD0\xCF\x11\xE0", "an Office document"),
        SIGN(0, "{\\rtf", "rich text"),
        SIGN(0, "\x1F\x8B", "compressed twice"),
        SIGN(0, "\3757zXZ", "compressed with xz"),
        SIGN(0, "\x28\xB5\x2F\xFD", "compressed with zstd"),
        SIGN(0, "BZh91AY&SY", "compressed with bzip2"),
        SIGN(0, "7z\xBC\xAF", "a 7-Zip archive"),
        SIGN(257, "ustar\0", "a tar archive"),
        SIGN(257, "ustar  \0", "a tar archive"),
        SIGN(0, "PAR1\x15", "a Parquet file"),
        SIGN(0, "SQLite format 3\0", "an SQLite database"),
        SIGN(0, "version https://git-lfs", "a Git LFS pointer that was not pulled"),
    };
#undef SIGN

    for (size_t i = 0; i < TC_COUNT(signs); i++)
        if (tc_str_equal(tc_str_slice(start, signs[i].at, signs[i].at + signs[i].bytes.len),
                         signs[i].bytes))
            return signs[i].what;
    return NULL;
}

/* Reads the first chunk, which tells the encoding. */
static tc_status read_start(tc_reader *reader, tc_error *err)
{
    tc_status status = read_chunk(reader, &reader->text, err);
    const char *foreign = foreign_kind(tc_buf_str(&reader->text));
    size_t mark_len;

    if (status != TC_OK)
        return status;
    if (foreign)
        return tc_fail(err, TC_EINPUT, "%s is %s; give a text file, plain or gzip", reader->name,
                       foreign);
    reader->encoding = tc_encoding_detect(tc_buf_str(&reader->text), &mark_len);
    tc_buf_consume(&reader->text, mark_len);
    if (reader->encoding != TC_UTF8) {
        reader->wide = reader->text;
        reader->text = (tc_buf){0};
    }
    return TC_OK;
}

const char *tc_input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

tc_status tc_reader_open(tc_reader **out, const char *path, tc_error *err)
{
    bool is_stdin = strcmp(path, "-") == 0;
    int fd = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    tc_reader *reader;
    tc_status status;

    if (fd < 0)
        return tc_fail_errno(err, "cannot open %s", tc_input_name(path));
    if (!(reader = calloc(1, sizeof *reader))) {
        close(fd);
        return tc_fail_memory(err);
    }
    reader->bytes = tc_byte_stream_new(fd);
    reader->name = strdup(tc_input_name(path));
    status = reader->bytes && reader->name ? read_start(reader, err) : tc_fail_memory(err);
    if (status == TC_OK)
        *out = reader;
    else
        tc_reader_close(reader);
    return status;
}

void tc_reader_close(tc_reader *reader)
{
    if (!reader)
        return;
    tc_byte_stream_free(reader->bytes);
    free(reader->name);
    tc_buf_free(&reader->wide);
    tc_buf_free(&reader->text);
    tc_buf_free(&reader->repaired);
    free(reader);
}

/* The first CR or LF from `from` on, or the length. Short steps keep a file of CRs linear. */
static size_t find_line_end(tc_str text, size_t from)
{
    for (; from < text.len; from += SEARCH_BYTES) {
        tc_str part = tc_str_slice(text, from, from + SEARCH_BYTES);
        const char *lf = memchr(part.ptr, '\n', part.len);
        const char *cr = memchr(part.ptr, '\r', lf ? (size_t)(lf - part.ptr) : part.len);

        if (cr || lf)
            return (size_t)((cr ? cr : lf) - text.ptr);
    }
    return text.len;
}

/* Makes `line` the current line, as UTF-8. */
static tc_status take_line(tc_reader *reader, tc_str line, tc_error *err)
{
    /* Files joined with cat keep their byte-order marks. */
    if (tc_str_starts(line, "\xEF\xBB\xBF"))
        line = tc_str_slice(line, 3, line.len);
    if (!tc_text_is_utf8(line)) {
        tc_buf_clear(&reader->repaired);
        tc_text_repair(&reader->repaired, line);
        line = tc_buf_str(&reader->repaired);
    }
    reader->line = line;
    reader->line_number++;
    return tc_buf_status(&reader->repaired, err);
}

static tc_status advance(tc_reader *reader, tc_error *err)
{
    tc_str rest;
    size_t end = 0;

    for (;;) {
        tc_status status;

        rest = tc_str_slice(tc_buf_str(&reader->text), reader->at, reader->text.len);
        end = find_line_end(rest, end);
        if (end > TC_MAX_DOCUMENT_BYTES)
            return tc_fail(err, TC_ELIMIT, "%s:%zu: the line is longer than the limit of %zu MiB",
                           reader->name, reader->line_number + 1, TC_MAX_DOCUMENT_BYTES >> 20);
        /* One byte past the line's end must be known, to tell CR from CRLF. */
        if (end + 1 < rest.len || reader->ended)
            break;
        if ((status = read_more(reader, err)) != TC_OK)
            return status;
    }
    /* Windows' `copy a+b c` ends its result with Ctrl-Z. */
    if (end == rest.len && tc_str_ends(rest, "\x1A"))
        end--;
    if (rest.len == 0 || (end == 0 && tc_str_is(rest, "\x1A"))) {
        reader->line = (tc_str){0};
        return TC_OK;
    }
    reader->at += end + (tc_str_starts(tc_str_slice(rest, end, rest.len), "\r\n") ? 2 : 1);
    return take_line(reader, tc_str_slice(rest, 0, end), err);
}

tc_status tc_reader_line(tc_reader *reader, tc_str *line, tc_error *err)
{
    tc_status status = reader->unread ? TC_OK : advance(reader, err);

    reader->unread = false;
    if (status == TC_OK)
        *line = reader->line;
    return status;
}

void tc_reader_unread(tc_reader *reader)
{
    reader->unread = true;
}

size_t tc_reader_line_number(const tc_reader *reader)
{
    return reader->line_number;
}

const char *tc_reader_name(const tc_reader *reader)
{
    return reader->name;
}

tc_status tc_read_text(tc_buf *out, const char *path, tc_error *err)
{
    tc_reader *reader = NULL;
    tc_status status = tc_reader_open(&reader, path, err);
    size_t start = out->len;
    tc_str line;

    while (status == TC_OK && (status = tc_reader_line(reader, &line, err)) == TC_OK && line.ptr) {
        tc_buf_put(out, line);
        tc_buf_putc(out, '\n');
        if (out->len - start > TC_MAX_DOCUMENT_BYTES)
            status = tc_fail(err, TC_ELIMIT, "%s is larger than the limit of %zu MiB", reader->name,
                             TC_MAX_DOCUMENT_BYTES >> 20);
        else
            status = tc_buf_status(out, err);
    }
    tc_reader_close(reader);
    return status;
}
