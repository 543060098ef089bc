/* Reading a reply's status and headers. */
#include <ctype.h>
#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "net/http/http.h"

/* A longer wait is as good as for ever, and would overflow. */
#define LONGEST_WAIT_MS 1e12

tc_str tc_reply_header(const tc_reply *reply, const char *name)
{
    size_t len = strlen(name);
    tc_str rest = reply->headers;
    tc_str line;

    while (tc_str_split(&rest, '\n', &line))
        if (line.len > len && line.ptr[len] == ':' && strncasecmp(line.ptr, name, len) == 0)
            return tc_str_trim(tc_str_slice(line, len + 1, line.len));
    return (tc_str){0};
}

static int64_t read_wait(tc_str value, double unit_ms, int64_t now)
{
    char text[64];
    char *end;
    double ms;
    time_t date;

    (void)snprintf(text, sizeof text, "%.*s", TC_STR_ARG(value));
    ms = strtod(text, &end) * unit_ms;
    if (isdigit((unsigned char)text[0]) && !*end)
        return (int64_t)(ms < LONGEST_WAIT_MS ? ms : LONGEST_WAIT_MS);
    if (!text[0] || (date = curl_getdate(text, NULL)) < 0)
        return -1;
    return date > now ? (date - now) * 1000 : 0;
}

int64_t tc_reply_retry_after_ms(const tc_reply *reply, int64_t now)
{
    int64_t ms = read_wait(tc_reply_header(reply, "retry-after-ms"), 1, now);

    return ms >= 0 ? ms : read_wait(tc_reply_header(reply, "retry-after"), 1000, now);
}

bool tc_reply_is_transient(const tc_reply *reply)
{
    int status = reply->status;

    if (reply->result == TC_HTTP_ANSWERED)
        return status == 408 || status == 429 || (status >= 500 && status != 501 && status != 505);
    return reply->result == TC_HTTP_UNREACHABLE || reply->result == TC_HTTP_DROPPED ||
           reply->result == TC_HTTP_TIMEOUT || reply->result == TC_HTTP_BROKEN;
}

bool tc_header_is_valid(tc_str header)
{
    size_t at = 0;

    while (at < header.len && header.ptr[at] > ' ' && header.ptr[at] < 0x7f &&
           !strchr("\"(),/:;<=>?@[\\]{}", header.ptr[at]))
        at++;
    if (at == 0 || at == header.len || header.ptr[at] != ':')
        return false;
    for (; at < header.len; at++)
        if (iscntrl((unsigned char)header.ptr[at]) && header.ptr[at] != '\t')
            return false;
    return true;
}
