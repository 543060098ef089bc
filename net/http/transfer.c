/* A request's life around its attempts: the checks before each, and redirects and retries after. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/clock.h"
#include "net/http/address.h"
#include "net/http/driver.h"

enum {
    MAX_REDIRECTS = 5,
    PATIENT_EXTRA_RETRIES = 2,
    FIRST_BACKOFF_MS = 500,
    MAX_DOUBLINGS = 6,
    LONGEST_WAIT_MS = 60 * 1000,
    LONGEST_PATIENT_WAIT_MS = 10 * 60 * 1000,
    LOOKUP_POLL_MS = 5,
};

bool tc_transfer_is_guarded(const tc_transfer *transfer)
{
    return !transfer->reply.trusted && !transfer->http->options.allow_private;
}

void tc_transfer_decide(tc_transfer *transfer, tc_http_result result, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    (void)vsnprintf(transfer->reason, sizeof transfer->reason, format, args);
    va_end(args);
    transfer->reply.result = result;
    transfer->attempt.decided = true;
}

static void refuse(tc_transfer *transfer, const char *why)
{
    tc_transfer_decide(transfer, TC_HTTP_REFUSED, "refused%s: %s",
                       transfer->redirects ? " after a redirect" : "", why);
}

void tc_transfer_refuse_address(tc_transfer *transfer)
{
    refuse(transfer, "the address is private or reserved, not public (see --allow-private)");
}

static void sleep_for(tc_transfer *transfer, int64_t ms)
{
    tc_transfer_move(transfer, &transfer->http->sleeping);
    tc_transfer_set_due(transfer, tc_clock_ms() + ms);
}

void tc_transfer_wake(tc_transfer *transfer)
{
    tc_lookup_state state =
        transfer->lookup ? tc_lookup_poll(transfer->lookup) : TC_LOOKUP_NO_OBJECTION;

    if (state == TC_LOOKUP_NO_OBJECTION) {
        tc_host_enqueue(transfer);
    } else if (state == TC_LOOKUP_PENDING && tc_clock_ms() < transfer->lookup_until_ms) {
        tc_transfer_set_due(transfer, tc_clock_ms() + LOOKUP_POLL_MS);
    } else {
        if (state == TC_LOOKUP_PRIVATE)
            tc_transfer_refuse_address(transfer);
        else
            tc_transfer_decide(transfer, TC_HTTP_TIMEOUT, "timed out while checking the address");
        tc_transfer_move(transfer, &transfer->http->finished);
    }
}

/* Refuses what can be told from the URL alone, and starts a lookup where a proxy hides the rest. */
static tc_status screen(tc_transfer *transfer, tc_error *err)
{
    tc_http *http = transfer->http;
    const char *host = transfer->url.host;
    bool guarded = tc_transfer_is_guarded(transfer);
    tc_address address;
    bool numeric = tc_address_parse(&address, host);

    tc_lookup_free(transfer->lookup);
    transfer->lookup = NULL;
    transfer->proxy = http->options.direct ? NULL : tc_proxy_for(&http->proxies, &transfer->url);
    if (tc_opt_out_covers(&http->opt_out, &transfer->url)) {
        refuse(transfer, "it is on the opt-out list");
    } else if (guarded && (numeric ? !tc_address_is_public(&address)
                                   : transfer->proxy && tc_host_name_is_local(host))) {
        tc_transfer_refuse_address(transfer);
    } else if (guarded && !numeric && transfer->proxy) {
        transfer->lookup_until_ms = tc_clock_ms() + (int64_t)(http->options.timeout * 1000);
        if (!(transfer->lookup = tc_lookup_start(host)))
            return tc_fail_memory(err);
    }
    return TC_OK;
}

/* Forgets the last attempt and lines up the next. */
static tc_status schedule(tc_transfer *transfer, int64_t delay_ms, tc_error *err)
{
    tc_http_account *account = transfer->request.account;
    tc_reply *reply = &transfer->reply;
    tc_status status;

    if (account) {
        account->bytes -= transfer->attempt.received;
        transfer->http->held -= transfer->attempt.received;
    }
    transfer->attempt = (tc_attempt){0};
    tc_buf_free(&transfer->body);
    tc_buf_clear(&transfer->reply_headers);
    *reply = (tc_reply){.reason = transfer->reason,
                        .url = transfer->url.text,
                        .left_origin = reply->left_origin,
                        .trusted = reply->trusted};
    if (!(transfer->host = tc_host_find(transfer->http, transfer->url.host)))
        return tc_fail_memory(err);
    if ((status = screen(transfer, err)) != TC_OK)
        return status;
    if (transfer->attempt.decided)
        tc_transfer_move(transfer, &transfer->http->finished);
    else if (delay_ms > 0 || transfer->lookup)
        sleep_for(transfer, delay_ms);
    else
        tc_host_enqueue(transfer);
    return TC_OK;
}

static tc_status copy_headers(struct curl_slist **out, const char *const *headers, tc_error *err)
{
    for (; headers && *headers; headers++) {
        struct curl_slist *longer;

        if (!tc_header_is_valid(tc_str_of(*headers)))
            return tc_fail(err, TC_EINPUT,
                           "a header is not of the form \"Name: value\" on one line");
        if (!(longer = curl_slist_append(*out, *headers)))
            return tc_fail_memory(err);
        *out = longer;
    }
    return TC_OK;
}

static tc_status copy_request(tc_transfer *transfer, const tc_request *request, tc_error *err)
{
    tc_status status = copy_headers(&transfer->headers, request->headers, err);

    transfer->request =
        (tc_request){.last = request->last,
                     .confined = request->confined,
                     .retry = request->retry,
                     .max_bytes = request->max_bytes ? request->max_bytes : TC_HTTP_MAX_BYTES,
                     .account = request->account,
                     .done = request->done,
                     .stream = request->stream,
                     .context = request->context};
    transfer->request.timeout = transfer->http->options.timeout;
    if (request->timeout > 0 && request->timeout < transfer->request.timeout)
        transfer->request.timeout = request->timeout;
    transfer->reply =
        (tc_reply){.reason = transfer->reason, .url = "", .trusted = request->trusted};
    (void)snprintf(transfer->method, sizeof transfer->method, "%s",
                   request->method ? request->method : "GET");
    tc_buf_put(&transfer->request_body, request->body);
    if (status == TC_OK)
        status = copy_headers(&transfer->credentials, request->credentials, err);
    return status == TC_OK ? tc_buf_status(&transfer->request_body, err) : status;
}

tc_status tc_http_send(tc_transfer **out, tc_http *http, const tc_request *request, tc_error *err)
{
    tc_transfer *transfer = calloc(1, sizeof *transfer);
    tc_status status;
    tc_error why;

    if (!transfer)
        return tc_fail_memory(err);
    transfer->http = http;
    http->pending++;
    if ((status = copy_request(transfer, request, err)) != TC_OK)
        goto done;
    status = tc_url_parse(&transfer->url, request->url, NULL, &why);
    if (status == TC_EINPUT) {
        refuse(transfer, why.text);
        tc_transfer_move(transfer, &http->finished);
        status = TC_OK;
    } else {
        status = status == TC_OK ? schedule(transfer, request->delay_ms, err) : tc_fail_memory(err);
    }
done:
    if (status != TC_OK)
        tc_transfer_cancel(transfer);
    else if (out)
        *out = transfer;
    return status;
}

static void destroy(tc_transfer *transfer)
{
    tc_lookup_free(transfer->lookup);
    curl_slist_free_all(transfer->headers);
    curl_slist_free_all(transfer->credentials);
    tc_url_free(&transfer->url);
    tc_buf_free(&transfer->request_body);
    tc_buf_free(&transfer->body);
    tc_buf_free(&transfer->reply_headers);
    free(transfer);
}

static void retire(tc_transfer *transfer)
{
    tc_attempt_close(transfer);
    tc_transfer_move(transfer, NULL);
    transfer->http->pending--;
}

void tc_transfer_cancel(tc_transfer *transfer)
{
    if (!transfer)
        return;
    retire(transfer);
    destroy(transfer);
}

static bool is_redirect(const tc_reply *reply)
{
    int status = reply->status;

    return reply->result == TC_HTTP_ANSWERED &&
           ((status >= 301 && status <= 303) || status == 307 || status == 308) &&
           tc_reply_header(reply, "location").len > 0;
}

/* Points the transfer at the redirect's target. False, with the result set, if it may not go. */
static bool redirect(tc_transfer *transfer)
{
    tc_reply *reply = &transfer->reply;
    tc_error why = {"out of memory"};
    char *location;
    tc_url next;

    if (++transfer->redirects > MAX_REDIRECTS) {
        tc_transfer_decide(transfer, TC_HTTP_BROKEN, "more than %d redirects", MAX_REDIRECTS);
        return false;
    }
    location = tc_str_copy(tc_reply_header(reply, "location"));
    if (!location || tc_url_parse(&next, location, transfer->url.text, &why) != TC_OK) {
        refuse(transfer, why.text);
        free(location);
        return false;
    }
    free(location);
    if (strcmp(next.origin, transfer->url.origin) != 0) {
        reply->left_origin = true;
        curl_slist_free_all(transfer->credentials);
        transfer->credentials = NULL;
    }
    if (strcmp(next.host, transfer->url.host) != 0)
        reply->trusted = false;
    /* Browsers turn a POST into a GET after 301 and 302 too, but that would lose the message. */
    if (reply->status == 303) {
        (void)snprintf(transfer->method, sizeof transfer->method, "GET");
        tc_buf_clear(&transfer->request_body);
    }
    tc_url_free(&transfer->url);
    transfer->url = next;
    return true;
}

/* Between half and all of a wait that doubles, so that many failures do not come back at once. */
static int64_t backoff_ms(tc_transfer *transfer)
{
    size_t doublings = transfer->retries + (transfer->reply.status == 429);
    size_t half = (size_t)FIRST_BACKOFF_MS / 2
                  << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS);

    return (int64_t)(half + tc_random_below(&transfer->http->jitter, half));
}

/* The wait before another try, or -1 for none. A plea to slow down holds for the whole host. */
static int64_t plan_retry(tc_transfer *transfer)
{
    const tc_reply *reply = &transfer->reply;
    size_t retries = transfer->http->options.retries;
    bool patient = transfer->request.retry == TC_RETRY_PATIENT;
    int64_t asked;
    int64_t wait;

    if (!tc_reply_is_transient(reply) || transfer->attempt.hopeless || transfer->attempt.streaming)
        return -1;
    asked = reply->result == TC_HTTP_ANSWERED ? tc_reply_retry_after_ms(reply, time(NULL)) : -1;
    if (asked > (patient ? LONGEST_PATIENT_WAIT_MS : LONGEST_WAIT_MS)) {
        tc_transfer_decide(transfer, TC_HTTP_ANSWERED, "HTTP %d, with a request to wait %lld s",
                           reply->status, (long long)(asked / 1000));
        return -1;
    }
    wait = backoff_ms(transfer);
    if (asked >= 0 || reply->status == 429)
        tc_host_pause(transfer->host, asked >= 0 ? asked : wait);
    if (reply->result == TC_HTTP_TIMEOUT && (!patient || transfer->timeouts++ > 0))
        return -1;
    if (transfer->request.retry == TC_RETRY_NEVER ||
        transfer->retries >= retries + (patient && retries ? PATIENT_EXTRA_RETRIES : 0))
        return -1;
    transfer->retries++;
    return asked >= 0 ? 0 : wait;
}

tc_status tc_transfer_conclude(tc_transfer *transfer, tc_error *err)
{
    int64_t wait;
    tc_status status;

    if (transfer->body.failed || transfer->reply_headers.failed)
        return tc_fail_memory(err);
    if (is_redirect(&transfer->reply) && !transfer->request.confined)
        wait = redirect(transfer) ? 0 : -1;
    else
        wait = plan_retry(transfer);
    if (wait >= 0)
        return schedule(transfer, wait, err);
    retire(transfer);
    transfer->reply.body = tc_buf_str(&transfer->body);
    status = transfer->request.done(&transfer->reply, transfer->request.context, err);
    destroy(transfer);
    return status;
}
