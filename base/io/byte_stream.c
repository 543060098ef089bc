#include "base/io/byte_stream.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

enum { GZIP_FIRST = 0x1F, GZIP_SECOND = 0x8B, GZIP_WINDOW = MAX_WBITS + 16 };

struct tc_byte_stream {
    int fd;
    enum { AT_START, PLAIN, IN_MEMBER, BETWEEN_MEMBERS } state;
    bool drained;       /* the descriptor has no more */
    const char *damage; /* found, and perhaps not yet reported */
    z_stream zlib;      /* its next_in and avail_in serve a plain file too */
    unsigned char input[TC_CHUNK_BYTES / 2];
};

tc_byte_stream *tc_byte_stream_new(int fd)
{
    tc_byte_stream *stream = calloc(1, sizeof *stream);

    if (!stream || inflateInit2(&stream->zlib, GZIP_WINDOW) != Z_OK) {
        free(stream);
        close(fd);
        return NULL;
    }
    stream->fd = fd;
    return stream;
}

void tc_byte_stream_free(tc_byte_stream *stream)
{
    if (!stream)
        return;
    inflateEnd(&stream->zlib);
    close(stream->fd);
    free(stream);
}

/* Leaves at least the two bytes that tell gzip in hand, unless the file ends first. */
static tc_status refill(tc_byte_stream *stream, tc_error *err)
{
    z_stream *zlib = &stream->zlib;

    while (zlib->avail_in < 2 && !stream->drained) {
        ssize_t got;

        if (zlib->avail_in)
            stream->input[0] = *zlib->next_in;
        zlib->next_in = stream->input;
        got =
            read(stream->fd, stream->input + zlib->avail_in, sizeof stream->input - zlib->avail_in);
        if (got < 0 && errno != EINTR)
            return tc_fail_errno(err, "cannot be read");
        stream->drained = got == 0;
        zlib->avail_in += got > 0 ? (uInt)got : 0;
    }
    return TC_OK;
}

static void skip_input(z_stream *zlib, uInt len)
{
    zlib->next_in += len;
    zlib->avail_in -= len;
}

static void copy_plain(z_stream *zlib)
{
    uInt len = zlib->avail_in < zlib->avail_out ? zlib->avail_in : zlib->avail_out;

    memcpy(zlib->next_out, zlib->next_in, len);
    zlib->next_out += len;
    zlib->avail_out -= len;
    skip_input(zlib, len);
}

/* A gzip file may hold several members, and zeros that pad it to a block. */
static void find_member(tc_byte_stream *stream)
{
    z_stream *zlib = &stream->zlib;

    if (zlib->avail_in >= 2 && zlib->next_in[0] == GZIP_FIRST && zlib->next_in[1] == GZIP_SECOND) {
        inflateReset(zlib);
        stream->state = IN_MEMBER;
    } else if (stream->state == AT_START) {
        stream->state = PLAIN;
    } else if (zlib->next_in[0] == 0) {
        skip_input(zlib, 1);
    } else {
        stream->damage = "the gzip data is followed by something that is not compressed";
    }
}

static tc_status inflate_some(tc_byte_stream *stream, tc_error *err)
{
    int code = inflate(&stream->zlib, Z_NO_FLUSH);

    if (code == Z_MEM_ERROR)
        return tc_fail_memory(err);
    if (code == Z_STREAM_END)
        stream->state = BETWEEN_MEMBERS;
    else if (code == Z_BUF_ERROR)
        stream->damage = "the gzip data is cut off";
    else if (code != Z_OK)
        stream->damage = "the gzip data is damaged";
    return TC_OK;
}

tc_status tc_byte_stream_read(tc_buf *out, tc_byte_stream *stream, tc_error *err)
{
    z_stream *zlib = &stream->zlib;
    tc_status status = TC_OK;

    if (!tc_buf_reserve(out, TC_CHUNK_BYTES))
        return tc_fail_memory(err);
    zlib->next_out = (unsigned char *)out->data + out->len;
    zlib->avail_out = TC_CHUNK_BYTES;
    while (status == TC_OK && zlib->avail_out && !stream->damage &&
           (status = refill(stream, err)) == TC_OK) {
        if (stream->state == IN_MEMBER)
            status = inflate_some(stream, err);
        else if (zlib->avail_in == 0)
            break;
        else if (stream->state == PLAIN)
            copy_plain(zlib);
        else
            find_member(stream);
    }
    out->len += TC_CHUNK_BYTES - zlib->avail_out;
    out->data[out->len] = '\0';
    if (stream->damage && zlib->avail_out == TC_CHUNK_BYTES)
        return tc_fail(err, TC_EINPUT, "%s", stream->damage);
    return status;
}
