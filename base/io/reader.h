/*
 * The one way that users' files are read: a path or "-", plain or gzip, in any encoding of
 * base/text.h, with LF, CRLF or CR line ends. What comes out is valid UTF-8.
 */
#ifndef TC_READER_H
#define TC_READER_H

#include "base/buf.h"

/* The most that one line, one JSON document or one whole-read file may hold, decompressed. */
#define TC_MAX_DOCUMENT_BYTES ((size_t)64 << 20)

typedef struct tc_reader tc_reader;

tc_status tc_reader_open(tc_reader **out, const char *path, tc_error *err);
void tc_reader_close(tc_reader *reader);

/* Lends the next line, without its end, until the next call. line->ptr is NULL after the last. */
tc_status tc_reader_line(tc_reader *reader, tc_str *line, tc_error *err);

/* Makes the next tc_reader_line give the last line again. */
void tc_reader_unread(tc_reader *reader);

/* The number of the last line read, from 1. */
size_t tc_reader_line_number(const tc_reader *reader);

/* The last line so far whose bytes were guessed at (TC_GUESSED_TEXT), or 0. */
size_t tc_reader_guessed_line(const tc_reader *reader);

/* For messages: the path, or "standard input" for "-". */
const char *tc_input_name(const char *path);
const char *tc_reader_name(const tc_reader *reader);

/* Appends a whole text file, with every line ending in LF. */
tc_status tc_read_document(tc_buf *out, size_t *guessed_line, const char *path, tc_error *err);

/* The same for the user's own settings, where a wrong guess can hide nothing from a scan. */
static inline tc_status tc_read_text(tc_buf *out, const char *path, tc_error *err)
{
    return tc_read_document(out, &(size_t){0}, path, err);
}

#endif
