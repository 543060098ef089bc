#include "net/url.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>

#include "base/text.h"

#ifndef CURLU_PUNYCODE /* before libcurl 7.88, international host names are refused */
#define CURLU_PUNYCODE 0
#endif

/* Appends a part and a NUL. */
static bool put_part(tc_buf *out, CURLU *handle, CURLUPart which, unsigned flags)
{
    char *part = NULL;

    if (curl_url_get(handle, which, &part, flags) != CURLUE_OK)
        return false;
    tc_buf_add(out, part, strlen(part) + 1);
    curl_free(part);
    return true;
}

static tc_str bare_host(char *host)
{
    tc_str bare = tc_str_of(host);

    for (char *c = host; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    if (tc_str_starts(bare, "["))
        return tc_str_slice(bare, 1, bare.len - 1);
    while (tc_str_ends(bare, "."))
        bare.len--;
    return bare;
}

static tc_status describe(tc_url *out, CURLU *handle, bool secure, tc_error *err)
{
    tc_buf all = {0};
    char *written = NULL;
    tc_str host = {0};
    size_t host_at;
    size_t origin_at;
    size_t path_at;
    bool whole;

    if (curl_url_get(handle, CURLUPART_HOST, &written, CURLU_PUNYCODE) == CURLUE_OK)
        host = bare_host(written);
    whole = host.len && tc_text_is_ascii(host) && put_part(&all, handle, CURLUPART_URL, 0);
    host_at = all.len;
    tc_buf_put(&all, host);
    tc_buf_putc(&all, '\0');
    origin_at = all.len;
    tc_buf_printf(&all, "%s://%.*s:", secure ? "https" : "http", TC_STR_ARG(host));
    whole = whole && put_part(&all, handle, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    path_at = all.len;
    whole = whole && put_part(&all, handle, CURLUPART_PATH, 0);
    curl_free(written);
    if (!whole || all.failed) {
        tc_buf_free(&all);
        if (whole)
            return tc_fail_memory(err);
        return tc_fail(err, TC_EINPUT, "the URL has no usable host");
    }
    *out = (tc_url){all.data, all.data + host_at, all.data + origin_at, all.data + path_at, secure};
    return TC_OK;
}

tc_status tc_url_parse(tc_url *out, const char *text, const char *base, tc_error *err)
{
    CURLU *handle;
    CURLUcode code = CURLUE_OK;
    char *scheme = NULL;
    tc_status status;

    if (strlen(text) > TC_URL_MAX_BYTES)
        return tc_fail(err, TC_EINPUT, "the URL is over %d bytes long", TC_URL_MAX_BYTES);
    if (!(handle = curl_url()))
        return tc_fail_memory(err);
    if (base)
        code = curl_url_set(handle, CURLUPART_URL, base, 0);
    if (code == CURLUE_OK)
        code = curl_url_set(handle, CURLUPART_URL, text, CURLU_NON_SUPPORT_SCHEME);
    if (code == CURLUE_OK)
        code = curl_url_set(handle, CURLUPART_FRAGMENT, NULL, 0);
    if (code == CURLUE_OK)
        code = curl_url_get(handle, CURLUPART_SCHEME, &scheme, 0);

    if (code == CURLUE_OUT_OF_MEMORY)
        status = tc_fail_memory(err);
    else if (!base && !strstr(text, ":/"))
        status = tc_fail(err, TC_EINPUT, "not a URL: it must start with https:// or http://");
    else if (code != CURLUE_OK && code != CURLUE_BAD_SCHEME)
        status = tc_fail(err, TC_EINPUT, "not a valid URL (%s)", curl_url_strerror(code));
    else if (!scheme || (strcmp(scheme, "http") != 0 && strcmp(scheme, "https") != 0))
        status = tc_fail(err, TC_EINPUT, "not an http or https URL");
    else
        status = describe(out, handle, strcmp(scheme, "https") == 0, err);
    curl_free(scheme);
    curl_url_cleanup(handle);
    return status;
}

void tc_url_free(tc_url *url)
{
    free(url->text);
    *url = (tc_url){0};
}

void tc_url_put_encoded(tc_buf *out, tc_str text)
{
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];

        if (c < 0x80 && (isalnum(c) || c == '-' || c == '.' || c == '_' || c == '~'))
            tc_buf_putc(out, (char)c);
        else
            tc_buf_printf(out, "%%%02X", c);
    }
}

void tc_url_put_decoded(tc_buf *out, tc_str text)
{
    int len = 0;
    char *decoded = curl_easy_unescape(NULL, text.len ? text.ptr : "", (int)text.len, &len);

    out->failed |= !decoded;
    tc_buf_add(out, decoded, (size_t)len);
    curl_free(decoded);
}

void tc_url_put_base(tc_buf *out, const char *base)
{
    tc_str text = tc_str_of(base);

    while (tc_str_ends(text, "/"))
        text.len--;
    tc_buf_put(out, text);
}
