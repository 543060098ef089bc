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
    tc_converter *converter; /* NULL for UTF-8 */
    tc_buf chunk;
    tc_buf text;     /* 8-bit text; lines before `at` have been given out */
    tc_buf repaired; /* the current line, if it was not UTF-8 */
    size_t at, line_number, guessed_line;
    tc_str line;
    bool ended, unread;
};

static tc_status read_more(tc_reader *reader, tc_error *err)
{
    const bool is_first = !reader->chunk.data;
    tc_status status;

    tc_buf_clear(&reader->chunk);
    if ((status = tc_byte_stream_read(&reader->chunk, reader->bytes, err)) == TC_EINPUT)
        return tc_fail_at(err, status, "%s:%zu", reader->name, reader->line_number + 1);
    if (status == TC_OK && is_first)
        status = tc_converter_open(&reader->converter, tc_buf_str(&reader->chunk), err);
    if (status != TC_OK)
        return tc_fail_at(err, status, "%s", reader->name);
    reader->ended = reader->chunk.len == 0;
    tc_buf_consume(&reader->text, reader->at);
    reader->at = 0;
    if (reader->converter)
        tc_convert(&reader->text, reader->converter, tc_buf_str(&reader->chunk), reader->ended);
    else
        tc_buf_put(&reader->text, tc_buf_str(&reader->chunk));
    return tc_buf_status(&reader->text, err);
}

/* Archives, databases and documents have a zero byte in their header. */
static tc_status read_start(tc_reader *reader, tc_error *err)
{
    tc_status status = read_more(reader, err);
    const tc_str head = tc_str_slice(tc_buf_str(&reader->text), 0, SEARCH_BYTES);

    reader->at = tc_str_starts(head, "\uFEFF") ? strlen("\uFEFF") : 0;
    if (status == TC_OK && memchr(head.ptr, '\0', head.len))
        return tc_fail(err, TC_EINPUT,
                       "%s is not a text file; unpack it, or save it as plain text (gzip is fine)",
                       reader->name);
    return status;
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
    tc_converter_close(reader->converter);
    tc_buf_free(&reader->chunk);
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
    reader->line_number++;
    /* Files joined with cat keep their byte-order marks. */
    if (tc_str_starts(line, "\uFEFF"))
        line = tc_str_slice(line, strlen("\uFEFF"), line.len);
    if (reader->converter ? tc_str_contains(line, "\uFFFD") : !tc_text_is_utf8(line)) {
        reader->guessed_line = reader->line_number;
        tc_buf_clear(&reader->repaired);
        tc_text_repair(&reader->repaired, line);
        line = tc_buf_str(&reader->repaired);
    }
    reader->line = line;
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

size_t tc_reader_guessed_line(const tc_reader *reader)
{
    return reader->guessed_line;
}

const char *tc_reader_name(const tc_reader *reader)
{
    return reader->name;
}

tc_status tc_read_document(tc_buf *out, size_t *guessed_line, const char *path, tc_error *err)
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
    if (status == TC_OK)
        *guessed_line = reader->guessed_line;
    tc_reader_close(reader);
    return status;
}
