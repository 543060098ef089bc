/*
 * The bytes of a file, decompressed if it is gzip. zlib's own gzread is not used, because it
 * silently drops whatever follows the compressed data, as after `cat new.jsonl >>corpus.jsonl.gz`.
 */
#ifndef TC_BYTE_STREAM_H
#define TC_BYTE_STREAM_H

#include "base/buf.h"

enum { TC_CHUNK_BYTES = 128 << 10 };

typedef struct tc_byte_stream tc_byte_stream;

/* Takes over the descriptor, even when it returns NULL for lack of memory. */
tc_byte_stream *tc_byte_stream_new(int fd);
void tc_byte_stream_free(tc_byte_stream *stream);

/*
 * Appends TC_CHUNK_BYTES bytes, or fewer at the end or before damage, which the next call then
 * reports. Nothing appended means the end. The message gives the cause alone.
 */
tc_status tc_byte_stream_read(tc_buf *out, tc_byte_stream *stream, tc_error *err);

#endif
