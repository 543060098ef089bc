#include "harvest/sources/github/client.h"

#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "base/json/json.h"
#include "base/process/process.h"
#include "base/text.h"
#include "net/url.h"

enum {
    SECOND_MS = 1000,
    MINUTE_MS = 60 * SECOND_MS,
    LONGEST_WAIT_MS = 65 * MINUTE_MS, /* the longest allowance is an hour's */
    MAX_WAITS = 6,
    EXTRA_RETRIES = 2,
    TOKEN_MAX_BYTES = 4096,
    TOKEN_TIMEOUT_MS = 15 * SECOND_MS,
    MESSAGE_MAX_BYTES = 200,
    CONTENT_MAX_BYTES = 8 << 20,
};

#define BEARER "Authorization: Bearer "

/* The name that gh knows an API's service by. Without one it may give another service's token. */
static const char *service_of(const char *host)
{
    bool hosted = strcmp(host, "api.github.com") == 0 || (tc_str_starts(tc_str_of(host), "api.") &&
                                                          tc_str_ends(tc_str_of(host), ".ghe.com"));

    return hosted ? host + strlen("api.") : host;
}

static tc_status find_token(tc_buf *header, const char *service, tc_error *err)
{
    const char *const argv[] = {"gh", "auth", "token", "--hostname", service, NULL};
    tc_str token = tc_str_trim(tc_str_of(getenv("GITHUB_TOKEN")));
    tc_buf printed = {0};

    if (!token.len)
        token = tc_str_trim(tc_str_of(getenv("GH_TOKEN")));
    if (!token.len && tc_process_capture(&printed, &(tc_process_spec){.argv = argv},
                                         TOKEN_MAX_BYTES, TOKEN_TIMEOUT_MS, err) == TC_OK)
        token = tc_str_trim(tc_buf_str(&printed));
    tc_buf_puts(header, BEARER);
    tc_buf_put(header, token);
    tc_buf_free(&printed);
    if (!token.len)
        return tc_fail(err, TC_EINPUT,
                       "GitHub's code search needs a token. Run `gh auth login`, or make one with "
                       "no permissions at https://github.com/settings/tokens and set GITHUB_TOKEN");
    if (!header->failed && !tc_header_is_valid(tc_buf_str(header)))
        return tc_fail(err, TC_EINPUT, "the GitHub token must be one line of plain text");
    return tc_buf_status(header, err);
}

tc_status tc_github_open(tc_github *out, tc_run *run, const char *base_url, tc_error *err)
{
    tc_url url;
    tc_status status;

    *out = (tc_github){.run = run};
    tc_url_put_base(&out->base, base_url ? base_url : "https://api.github.com");
    if (out->base.failed)
        return tc_fail_memory(err);
    if ((status = tc_url_parse(&url, tc_buf_text(&out->base), NULL, err)) != TC_OK)
        return tc_fail_at(err, status, "--base-url");
    status = find_token(&out->authorization, service_of(url.host), err);
    tc_url_free(&url);
    return status;
}

void tc_github_close(tc_github *github)
{
    tc_buf_free(&github->base);
    tc_buf_free(&github->authorization);
}

void tc_github_explain(tc_buf *out, const tc_github *github, const tc_reply *reply)
{
    const char *token = github->authorization.data + strlen(BEARER);
    json_t *body = NULL;
    tc_str messages[2];

    tc_buf_puts(out, reply->reason);
    if (tc_json_parse(&body, reply->body, 0, NULL, NULL) != TC_OK)
        return;
    messages[0] = tc_json_get_str(body, "message");
    messages[1] = tc_json_get_str(json_array_get(json_object_get(body, "errors"), 0), "message");
    for (size_t i = 0; i < TC_COUNT(messages); i++)
        if (messages[i].len && !tc_str_contains(messages[i], token))
            tc_buf_printf(out, ": %.*s",
                          TC_STR_ARG(tc_str_slice(messages[i], 0,
                                                  tc_utf8_floor(messages[i], MESSAGE_MAX_BYTES))));
    json_decref(body);
}

/* How long until a used-up allowance is renewed; -1 if the reply does not say that it is used up.
 */
static int64_t until_reset_ms(const tc_reply *reply)
{
    tc_str reset = tc_reply_header(reply, "x-ratelimit-reset");
    int64_t seconds = 0;

    if (!tc_str_is(tc_reply_header(reply, "x-ratelimit-remaining"), "0"))
        return -1;
    for (size_t i = 0; i < reset.len && i < 12 && reset.ptr[i] >= '0' && reset.ptr[i] <= '9'; i++)
        seconds = seconds * 10 + (reset.ptr[i] - '0');
    if (seconds == 0)
        return MINUTE_MS;
    seconds -= time(NULL);
    return (seconds > 0 ? seconds : 0) * SECOND_MS + SECOND_MS; /* the clocks count whole seconds */
}

/* The wait that a rate limit calls for; -1 for any other reply, a plain refusal among them. */
static int64_t limit_wait_ms(const tc_github_call *call, const tc_reply *reply)
{
    int64_t wait;

    if (reply->status != 403 && reply->status != 429)
        return -1;
    if ((wait = tc_reply_retry_after_ms(reply, time(NULL))) >= 0 ||
        (wait = until_reset_ms(reply)) >= 0)
        return wait;
    if (reply->status == 429 || tc_str_contains(reply->body, "secondary rate limit") ||
        tc_str_contains(reply->body, "abuse detection"))
        return (int64_t)MINUTE_MS << call->waits;
    return -1;
}

static bool is_passing_failure(const tc_reply *reply)
{
    if (reply->result == TC_HTTP_ANSWERED)
        return reply->status == 408 || reply->status >= 500;
    return reply->result != TC_HTTP_REFUSED && reply->result != TC_HTTP_TOO_LARGE;
}

static tc_status on_reply(const tc_reply *reply, void *context, tc_error *err);

static tc_status send_after(tc_github_call *call, int64_t delay_ms, tc_error *err)
{
    static const char *const headers[][3] = {
        [TC_GITHUB_SEARCH] = {"Accept: application/vnd.github+json",
                              "X-GitHub-Api-Version: 2022-11-28", NULL},
        [TC_GITHUB_CONTENT] = {"Accept: application/vnd.github.raw+json",
                               "X-GitHub-Api-Version: 2022-11-28", NULL},
    };
    tc_github *github = call->github;
    const char *const credentials[] = {github->authorization.data, NULL};
    int64_t now = tc_clock_ms(), ready = github->ready_ms[call->resource];
    int64_t oldest = github->searched_ms[github->searches % TC_GITHUB_SEARCHES_A_MINUTE];

    if (call->resource == TC_GITHUB_SEARCH && github->run->options->http.rate > 0 &&
        github->searches >= TC_GITHUB_SEARCHES_A_MINUTE && oldest + MINUTE_MS > ready)
        ready = oldest + MINUTE_MS;
    if (ready - now > delay_ms)
        delay_ms = ready - now;
    if (delay_ms > SECOND_MS)
        github->run->progress.activity = "waiting for the rate limit";
    return tc_http_send(NULL, github->run->http,
                        &(tc_request){.url = call->url,
                                      .headers = headers[call->resource],
                                      .credentials = credentials,
                                      .trusted = true,
                                      .retry = TC_RETRY_NEVER,
                                      .delay_ms = delay_ms,
                                      .max_bytes = CONTENT_MAX_BYTES,
                                      .done = on_reply,
                                      .context = call},
                        err);
}

static tc_status give_up(const tc_github_call *call, const tc_reply *reply, const char *what,
                         tc_error *err)
{
    tc_buf why = {0};

    tc_github_explain(&why, call->github, reply);
    tc_error_set(err, "%s (%s)", what, tc_buf_text(&why));
    tc_buf_free(&why);
    return TC_EINPUT;
}

static tc_status on_reply(const tc_reply *reply, void *context, tc_error *err)
{
    tc_github_call *call = context;
    tc_github *github = call->github;
    size_t retries = github->run->options->http.retries;
    int64_t wait = limit_wait_ms(call, reply), reset = until_reset_ms(reply);
    tc_status status;

    github->run->progress.activity = NULL;
    if (call->resource == TC_GITHUB_SEARCH)
        github->searched_ms[github->searches++ % TC_GITHUB_SEARCHES_A_MINUTE] = tc_clock_ms();
    if (reply->status == 401 && !reply->left_origin)
        return give_up(call, reply, "GitHub did not accept the token", err);
    if (wait > LONGEST_WAIT_MS || (wait >= 0 && call->waits++ == MAX_WAITS))
        return give_up(call, reply, "GitHub's rate limit does not lift", err);
    if (wait >= 0) {
        /* Asking again too soon can get a client banned, so every request waits. */
        status = tc_http_pause_host(github->run->http, call->url, wait, err);
        return status == TC_OK ? send_after(call, wait, err) : status;
    }
    if (reset >= 0 && reset <= LONGEST_WAIT_MS)
        github->ready_ms[call->resource] = tc_clock_ms() + reset;
    /* A search that is too slow is better sliced than repeated. */
    if (retries > 0)
        retries = call->resource == TC_GITHUB_SEARCH && tc_github_too_slow(reply)
                      ? 1
                      : retries + EXTRA_RETRIES;
    if (is_passing_failure(reply) && call->failures < retries) {
        wait = tc_reply_retry_after_ms(reply, time(NULL));
        if (wait < 0 || wait > LONGEST_WAIT_MS)
            wait = (int64_t)(SECOND_MS / 2) << (call->failures < 7 ? call->failures : 7);
        call->failures++;
        return send_after(call, wait, err);
    }
    return call->done(call, reply, err);
}

tc_status tc_github_send(tc_github_call *call, tc_error *err)
{
    call->waits = call->failures = 0;
    return send_after(call, 0, err);
}
