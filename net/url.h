/* http and https URLs, read by the same parser that libcurl connects by. */
#ifndef TC_URL_H
#define TC_URL_H

#include "base/buf.h"

enum { TC_URL_MAX_BYTES = 16 * 1024 };

/* All the strings live in one allocation. */
typedef struct {
    char *text;         /* normalised, without a fragment; may hold a user name and password */
    const char *host;   /* lower-case ASCII, without brackets or a last dot */
    const char *origin; /* "scheme://host:port" */
    const char *path;
    bool secure;
} tc_url;

/* With a `base`, the text may be relative. The message of TC_EINPUT never quotes the URL. */
tc_status tc_url_parse(tc_url *out, const char *text, const char *base, tc_error *err);
void tc_url_free(tc_url *url);

/* Appends text as one path segment or query value: all but A-Z a-z 0-9 - . _ ~ is encoded. */
void tc_url_put_encoded(tc_buf *out, tc_str text);

/* Appends text with its %XX decoded. */
void tc_url_put_decoded(tc_buf *out, tc_str text);

/* Appends a service's address without the slashes at its end, for a path to follow. */
void tc_url_put_base(tc_buf *out, const char *base);

#endif
