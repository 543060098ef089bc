/* One try at one URL, through a libcurl easy handle. */
#include <errno.h>

#include "base/clock.h"
#include "net/http/address.h"
#include "net/http/driver.h"

enum {
    MAX_HEADER_BYTES = 128 * 1024,
    MAX_UNWANTED_BYTES = 64 * 1024, /* of an error's body, or of a stream after its answer */
    SMALL_ACCOUNT_BYTES = 128 * 1024,
    CROWDED_BYTES = 48 * 1024 * 1024,
    CONNECT_TIMEOUT_MS = 10000,
    LINGER_MS = 25, /* a stream that ends this soon after its answer keeps its connection */
};

/* What a callback returns to end the transfer. No chunk is ever this long. */
#define ABORT ((size_t)-1)

static bool admits(tc_transfer *transfer, bool readable, const tc_address *address)
{
    if (transfer->proxy || !tc_transfer_is_guarded(transfer))
        return true;
    if (readable && tc_address_is_public(address))
        return transfer->attempt.met_public = true;
    transfer->attempt.met_private = true;
    return false;
}

/* The address is judged here, after resolving, so a name cannot change its answer in between. */
static curl_socket_t open_socket(void *context, curlsocktype purpose, struct curl_sockaddr *to)
{
    tc_address address;

    (void)purpose;
    if (!admits(context, tc_address_of_socket(&address, &to->addr), &address))
        return CURL_SOCKET_BAD;
    return socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
}

/* And again here, since a connection that a trusted request opened may be offered for reuse. */
// NOLINTNEXTLINE(readability-non-const-parameter): libcurl fixes the signature
static int before_request(void *context, char *peer, char *local, int peer_port, int local_port)
{
    tc_transfer *transfer = context;
    tc_address address;

    (void)local, (void)peer_port, (void)local_port;
    if (!admits(transfer, tc_address_parse(&address, peer), &address)) {
        tc_transfer_refuse_address(transfer);
        return CURL_PREREQFUNC_ABORT;
    }
    transfer->reply.connected = true;
    return CURL_PREREQFUNC_OK;
}

static size_t take_header(char *bytes, size_t size, size_t count, void *context)
{
    tc_transfer *transfer = context;
    tc_str line = {bytes, size * count};
    long status = 0;

    if ((transfer->attempt.header_bytes += line.len) > MAX_HEADER_BYTES) {
        tc_transfer_decide(transfer, TC_HTTP_TOO_LARGE, "the headers are over %d KiB",
                           MAX_HEADER_BYTES / 1024);
        return ABORT;
    }
    if (tc_str_starts(line, "HTTP/"))
        tc_buf_clear(&transfer->reply_headers);
    else
        tc_buf_put(&transfer->reply_headers, line);
    curl_easy_getinfo(transfer->attempt.easy, CURLINFO_RESPONSE_CODE, &status);
    transfer->reply.status = status < 200 ? 0 : (int)status;
    transfer->reply.headers = tc_buf_str(&transfer->reply_headers);
    return line.len;
}

static bool is_event_stream(const tc_reply *reply, tc_str start)
{
    tc_str type = tc_reply_header(reply, "content-type");

    /* Some servers give plain JSON that type. */
    return tc_str_starts_caseless(type, "text/event-stream") && !tc_str_starts(start, "{");
}

static bool within_caps(tc_transfer *transfer, size_t len)
{
    tc_http_account *account = transfer->request.account;
    size_t limit = transfer->request.max_bytes;

    transfer->attempt.received += len;
    if (account) {
        account->bytes += len;
        transfer->http->held += len;
    }
    if ((account ? account->bytes : transfer->attempt.received) > limit)
        tc_transfer_decide(transfer, TC_HTTP_TOO_LARGE, "the reply is over the limit of %zu bytes",
                           limit);
    else if (account && !account->roomy && account->bytes > SMALL_ACCOUNT_BYTES &&
             transfer->http->held > CROWDED_BYTES)
        tc_transfer_decide(transfer, TC_HTTP_CROWDED, "too many large replies came at once");
    return !transfer->attempt.decided;
}

static size_t take_body(char *data, size_t size, size_t count, void *context)
{
    tc_transfer *transfer = context;
    tc_attempt *attempt = &transfer->attempt;
    const tc_request *request = &transfer->request;
    tc_str bytes = {data, size * count};

    if (attempt->decided || transfer->reply.status / 100 != 2) {
        if (!attempt->decided)
            tc_buf_put(&transfer->body,
                       tc_str_slice(bytes, 0, MAX_UNWANTED_BYTES - attempt->drained));
        return (attempt->drained += bytes.len) > MAX_UNWANTED_BYTES ? ABORT : bytes.len;
    }
    if (attempt->received == 0 && bytes.len > 0)
        attempt->streaming = request->stream && is_event_stream(&transfer->reply, bytes);
    if (!within_caps(transfer, bytes.len))
        return ABORT;
    if (!attempt->streaming) {
        tc_buf_put(&transfer->body, bytes);
    } else if (!request->stream(&transfer->reply, bytes, request->context)) {
        tc_transfer_decide(transfer, TC_HTTP_ANSWERED, "HTTP %d", transfer->reply.status);
        tc_transfer_set_due(transfer, tc_clock_ms() + LINGER_MS);
    }
    return bytes.len;
}

static bool add_headers(struct curl_slist **list, const struct curl_slist *more)
{
    for (; more; more = more->next) {
        struct curl_slist *longer = curl_slist_append(*list, more->data);

        if (!longer)
            return false;
        *list = longer;
    }
    return true;
}

static void set_callbacks(CURL *easy, tc_transfer *transfer)
{
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETFUNCTION, open_socket);
    curl_easy_setopt(easy, CURLOPT_OPENSOCKETDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_PREREQFUNCTION, before_request);
    curl_easy_setopt(easy, CURLOPT_PREREQDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, take_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, transfer);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, take_body);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, transfer);
}

static bool set_request(CURL *easy, const tc_transfer *transfer)
{
    const tc_http *http = transfer->http;

    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->attempt.headers);
    curl_easy_setopt(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT_MS, (long)CONNECT_TIMEOUT_MS);
    /* libcurl walks its whole cache of names after each transfer, and we seldom meet one again. */
    curl_easy_setopt(easy, CURLOPT_DNS_CACHE_TIMEOUT, 0L);
#if LIBCURL_VERSION_NUM >= 0x075700
    /* Else ending a transfer whose name is slow to resolve would stall all the others. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
    /* tc_http_step holds SIGPIPE back, which spares libcurl four system calls a step. */
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Idle connections burden servers, and libcurl searches all of them to choose one to close. */
    if (transfer->request.last && transfer->host->active == 1 && !transfer->host->queue.first)
        curl_easy_setopt(easy, CURLOPT_FORBID_REUSE, 1L);
    if (http->certificates) {
        /* With a directory named as well, libcurl parses the roots anew for each connection. */
        curl_easy_setopt(easy, CURLOPT_CAINFO, http->certificates);
        curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    }
    if (transfer->request_body.len) {
        curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)transfer->request_body.len);
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, transfer->request_body.data);
    }
    return curl_easy_setopt(easy, CURLOPT_URL, transfer->url.text) == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_CUSTOMREQUEST, transfer->method) == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_USERAGENT, http->user_agent.data) == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_ACCEPT_ENCODING, "gzip") == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_NOPROXY, "") == CURLE_OK &&
           curl_easy_setopt(easy, CURLOPT_PROXY, transfer->proxy ? transfer->proxy : "") ==
               CURLE_OK;
}

tc_status tc_attempt_start(tc_transfer *transfer, tc_error *err)
{
    tc_http *http = transfer->http;
    tc_attempt *attempt = &transfer->attempt;

    *attempt = (tc_attempt){.easy = curl_easy_init(), .started_ms = tc_clock_ms(), .counted = true};
    tc_transfer_move(transfer, &http->active);
    tc_transfer_restart_clock(transfer);
    transfer->host->active++;
    http->counted++;
    if (!attempt->easy || !add_headers(&attempt->headers, transfer->headers) ||
        !add_headers(&attempt->headers, transfer->credentials) ||
        !set_request(attempt->easy, transfer))
        return tc_fail_memory(err);
    set_callbacks(attempt->easy, transfer);
    return curl_multi_add_handle(http->multi, attempt->easy) == CURLM_OK ? TC_OK
                                                                         : tc_fail_memory(err);
}

void tc_transfer_make_room(tc_transfer *transfer)
{
    if (!transfer->attempt.counted)
        return;
    transfer->attempt.counted = false;
    transfer->host->active--;
    transfer->http->counted--;
}

void tc_transfer_stop_clock(tc_transfer *transfer)
{
    if (transfer->list == &transfer->http->active && !transfer->attempt.decided)
        tc_transfer_set_due(transfer, TC_NEVER);
}

void tc_transfer_restart_clock(tc_transfer *transfer)
{
    tc_http *http = transfer->http;

    if (transfer->list == &http->active && !transfer->attempt.decided)
        tc_transfer_set_due(transfer, tc_clock_ms() + (int64_t)(transfer->request.timeout * 1000));
}

void tc_attempt_close(tc_transfer *transfer)
{
    tc_attempt *attempt = &transfer->attempt;

    tc_transfer_make_room(transfer);
    if (attempt->easy) {
        curl_multi_remove_handle(transfer->http->multi, attempt->easy);
        curl_easy_cleanup(attempt->easy);
    }
    curl_slist_free_all(attempt->headers);
    attempt->easy = NULL;
    attempt->headers = NULL;
}

/* libcurl's own messages can quote a URL or a proxy's password, so only fixed texts are used. */
static void explain(tc_transfer *transfer, CURLcode code)
{
    tc_attempt *attempt = &transfer->attempt;
    const tc_reply *reply = &transfer->reply;
    const char *cause = curl_easy_strerror(code);
    long error_number = 0;

    curl_easy_getinfo(attempt->easy, CURLINFO_OS_ERRNO, &error_number);
    if (code == CURLE_COULDNT_CONNECT && error_number)
        cause = strerror((int)error_number);
    attempt->hopeless =
        code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_BAD_CONTENT_ENCODING ||
        code == CURLE_UNSUPPORTED_PROTOCOL ||
        (error_number == ECONNREFUSED && transfer->request.retry != TC_RETRY_PATIENT);
    if (reply->status && (code == CURLE_OK || reply->status / 100 != 2))
        tc_transfer_decide(transfer, TC_HTTP_ANSWERED, "HTTP %d", reply->status);
    else if (attempt->met_private && !attempt->met_public)
        tc_transfer_refuse_address(transfer);
    else if (code == CURLE_OPERATION_TIMEDOUT && reply->connected)
        tc_transfer_decide(transfer, TC_HTTP_TIMEOUT, "no whole reply within %g s",
                           transfer->request.timeout);
    else if (code == CURLE_OPERATION_TIMEDOUT)
        tc_transfer_decide(transfer, TC_HTTP_TIMEOUT, "timed out while connecting");
    else if (!reply->connected)
        tc_transfer_decide(transfer, TC_HTTP_UNREACHABLE, "cannot connect%s: %s",
                           transfer->proxy ? " through the proxy" : "", cause);
    else if (code == CURLE_UNSUPPORTED_PROTOCOL || code == CURLE_WEIRD_SERVER_REPLY)
        tc_transfer_decide(transfer, TC_HTTP_BROKEN, "the reply is not valid HTTP");
    else if (reply->status)
        tc_transfer_decide(transfer, TC_HTTP_BROKEN, "the reply is cut or damaged: %s", cause);
    else
        tc_transfer_decide(transfer, TC_HTTP_DROPPED, "the connection closed without a reply");
}

void tc_attempt_finish(tc_transfer *transfer, CURLcode code)
{
    if (!transfer->attempt.decided)
        explain(transfer, code);
    transfer->reply.elapsed_ms = tc_clock_ms() - transfer->attempt.started_ms;
    tc_attempt_close(transfer);
    tc_transfer_move(transfer, &transfer->http->finished);
}
