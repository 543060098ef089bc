/* The event loop: libcurl names the sockets, and epoll says which are ready. */
#include "net/http/driver.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/process/sigpipe.h"
#include "base/version.h"

enum {
    STEP_MS = 100,
    MAX_EVENTS = 256,
    FILES_PER_TRANSFER = 4, /* its socket, an idle one, and a stream or the resolver's pair */
    SPARE_FILES = 64,
    SPARE_CONNECTIONS = 64,
};

static int watch_socket(CURL *easy, curl_socket_t fd, int what, void *context, void *unused)
{
    const tc_http *http = context;
    struct epoll_event event = {.events = (what & CURL_POLL_IN ? EPOLLIN : 0U) |
                                          (what & CURL_POLL_OUT ? EPOLLOUT : 0U),
                                .data.fd = fd};

    (void)easy, (void)unused;
    if (what == CURL_POLL_REMOVE)
        epoll_ctl(http->epoll, EPOLL_CTL_DEL, fd, NULL);
    else if (epoll_ctl(http->epoll, EPOLL_CTL_ADD, fd, &event) != 0)
        epoll_ctl(http->epoll, EPOLL_CTL_MOD, fd, &event);
    return 0;
}

static int set_timer(CURLM *multi, long ms, void *context)
{
    tc_http *http = context;

    (void)multi;
    http->curl_due_ms = ms < 0 ? TC_NEVER : tc_clock_ms() + ms;
    return 0;
}

/* Running out of descriptors would be recorded as servers being unreachable. */
static size_t fit_to_open_files(size_t concurrency)
{
    rlim_t wanted = concurrency * FILES_PER_TRANSFER + SPARE_FILES + SPARE_CONNECTIONS;
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted)
        return concurrency;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    if (setrlimit(RLIMIT_NOFILE, &limit) != 0)
        getrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur < SPARE_FILES + SPARE_CONNECTIONS + FILES_PER_TRANSFER)
        return 1;
    return (limit.rlim_cur - SPARE_FILES - SPARE_CONNECTIONS) / FILES_PER_TRANSFER;
}

/* The caller frees it. NULL leaves the choice to libcurl. */
static char *find_certificates(void)
{
    const char *named = getenv("CURL_CA_BUNDLE");
    const char *built_in = curl_version_info(CURLVERSION_NOW)->cainfo;

    if (!named || !*named)
        named = getenv("SSL_CERT_FILE");
    if (named && *named)
        return strdup(named);
    return built_in && access(built_in, R_OK) == 0 ? strdup(built_in) : NULL;
}

static tc_status check_options(const tc_http_options *options, tc_error *err)
{
    if (!(options->rate == 0 || (options->rate >= 0.001 && options->rate <= 1e9)))
        return tc_fail(err, TC_EINPUT, "--rate must be 0, for no limit, or at least 0.001");
    if (!(options->timeout >= 0.001 && options->timeout <= 86400))
        return tc_fail(err, TC_EINPUT, "--timeout must be between 0.001 and 86400 seconds");
    if (options->per_host < 1)
        return tc_fail(err, TC_EINPUT, "--per-host must be at least 1");
    if (options->concurrency < 1 || options->concurrency > 100000)
        return tc_fail(err, TC_EINPUT, "--concurrency must be between 1 and 100000");
    if (options->retries > 100)
        return tc_fail(err, TC_EINPUT, "--retries must be at most 100");
    for (const char *c = options->contact; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            return tc_fail(err, TC_EINPUT, "--contact must be one line of plain text");
    return TC_OK;
}

static tc_status set_up(tc_http *http, tc_error *err)
{
    tc_http_options *options = &http->options;

    options->concurrency = fit_to_open_files(options->concurrency);
    http->curl_due_ms = http->alarm_ms = TC_NEVER;
    http->jitter.state = (uint64_t)tc_clock_ms() ^ (uint64_t)getpid();
    http->proxies = tc_proxies_from_environment();
    http->certificates = find_certificates();
    tc_buf_puts(&http->user_agent,
                "toolcensus/" TC_VERSION " (MCP tool census; lists, never calls");
    if (options->contact && *options->contact)
        tc_buf_printf(&http->user_agent, "; +%s", options->contact);
    tc_buf_putc(&http->user_agent, ')');
    if ((http->epoll = epoll_create1(EPOLL_CLOEXEC)) < 0)
        return tc_fail_errno(err, "cannot watch sockets");
    if (http->user_agent.failed || !(http->multi = curl_multi_init()))
        return tc_fail_memory(err);
    curl_multi_setopt(http->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(http->multi, CURLMOPT_SOCKETDATA, http);
    curl_multi_setopt(http->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(http->multi, CURLMOPT_TIMERDATA, http);
    curl_multi_setopt(http->multi, CURLMOPT_MAXCONNECTS,
                      (long)(options->concurrency + SPARE_CONNECTIONS));
    /* On a shared HTTP/2 connection, one server's flood or reset would fail its neighbours. */
    curl_multi_setopt(http->multi, CURLMOPT_PIPELINING, CURLPIPE_NOTHING);
    return options->opt_out ? tc_opt_out_read(&http->opt_out, options->opt_out, err) : TC_OK;
}

tc_status tc_http_new(tc_http **out, const tc_http_options *options, tc_error *err)
{
    tc_status status = check_options(options, err);
    tc_http *http;

    if (status != TC_OK)
        return status;
    if (!(http = calloc(1, sizeof *http)))
        return tc_fail_memory(err);
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        free(http);
        return tc_fail(err, TC_EIO, "cannot start libcurl");
    }
    http->options = *options;
    if ((status = set_up(http, err)) == TC_OK)
        *out = http;
    else
        tc_http_free(http);
    return status;
}

static void cancel_all(const tc_transfers *list)
{
    while (list->first)
        tc_transfer_cancel(list->first);
}

void tc_http_free(tc_http *http)
{
    sigset_t before;

    if (!http)
        return;
    tc_sigpipe_hold(&before);
    cancel_all(&http->sleeping);
    cancel_all(&http->active);
    cancel_all(&http->finished);
    for (size_t i = 0; i < http->host_index.count; i++) {
        if (http->hosts[i])
            cancel_all(&http->hosts[i]->queue);
        free(http->hosts[i]);
    }
    curl_multi_cleanup(http->multi);
    curl_global_cleanup();
    tc_sigpipe_release(&before);
    if (http->epoll >= 0)
        close(http->epoll);
    free((void *)http->hosts);
    free(http->certificates);
    tc_map_free(&http->host_index);
    tc_opt_out_free(&http->opt_out);
    tc_buf_free(&http->user_agent);
    free(http);
}

static bool exchange(tc_http *http, int64_t wake_ms)
{
    struct epoll_event events[MAX_EVENTS];
    int64_t wait = (wake_ms < http->curl_due_ms ? wake_ms : http->curl_due_ms) - tc_clock_ms();
    int count = epoll_wait(http->epoll, events, MAX_EVENTS, wait > 0 ? (int)wait : 0);
    const CURLMsg *message;
    int ignored;

    if (count < 0 && errno != EINTR)
        return false;
    for (int i = 0; i < count; i++)
        curl_multi_socket_action(http->multi, events[i].data.fd,
                                 (events[i].events & (EPOLLIN | EPOLLHUP) ? CURL_CSELECT_IN : 0) |
                                     (events[i].events & EPOLLOUT ? CURL_CSELECT_OUT : 0),
                                 &ignored);
    if (tc_clock_ms() >= http->curl_due_ms) {
        long left = -1;

        curl_multi_socket_action(http->multi, CURL_SOCKET_TIMEOUT, 0, &ignored);
        /* Called a fraction early, libcurl keeps its timer and does not tell us of it again. */
        curl_multi_timeout(http->multi, &left);
        set_timer(http->multi, left, http);
    }
    while ((message = curl_multi_info_read(http->multi, &ignored))) {
        void *transfer = NULL;

        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
        tc_attempt_finish(transfer, message->data.result);
    }
    return true;
}

static void ring_alarms(tc_http *http, const tc_transfers *list, int64_t now)
{
    for (tc_transfer *transfer = list->first, *next; transfer; transfer = next) {
        next = transfer->next;
        if (transfer->due_ms > now)
            tc_transfer_set_due(transfer, transfer->due_ms);
        else if (list == &http->sleeping)
            tc_transfer_wake(transfer);
        else
            tc_attempt_finish(transfer, CURLE_OPERATION_TIMEDOUT);
    }
}

/* Time that we spent elsewhere, on the store or suspended, is not the servers' to answer for. */
static void forgive_absence(tc_http *http, int64_t now)
{
    int64_t absence = now - http->listened_ms;

    if (absence > STEP_MS)
        for (tc_transfer *transfer = http->active.first; transfer; transfer = transfer->next)
            if (transfer->due_ms != TC_NEVER)
                transfer->due_ms += absence;
}

static tc_status step(tc_http *http, tc_error *err)
{
    int64_t now = tc_clock_ms();
    int64_t wake_ms = now + STEP_MS;
    tc_status status;

    forgive_absence(http, now);
    if ((status = tc_queue_dispatch(&wake_ms, http, err)) != TC_OK)
        return status;
    if (http->alarm_ms < wake_ms)
        wake_ms = http->alarm_ms;
    if (!exchange(http, http->finished.first ? now : wake_ms))
        return tc_fail_errno(err, "cannot wait for sockets");
    http->listened_ms = tc_clock_ms();
    /* By the time before the exchange: whatever had come by then has now been read. */
    if (now >= http->alarm_ms) {
        http->alarm_ms = TC_NEVER;
        ring_alarms(http, &http->sleeping, now);
        ring_alarms(http, &http->active, now);
    }
    /* Only those finished so far, since each `done` may send a request that is refused at once. */
    for (size_t left = http->pending; left > 0 && http->finished.first && status == TC_OK; left--)
        status = tc_transfer_conclude(http->finished.first, err);
    return status;
}

tc_status tc_http_step(tc_http *http, tc_error *err)
{
    sigset_t before;
    tc_status status;

    if (http->options.stop && *http->options.stop)
        return tc_fail(err, TC_ESTOPPED, "interrupted");
    tc_sigpipe_hold(&before);
    status = step(http, err);
    tc_sigpipe_release(&before);
    return status;
}

size_t tc_http_pending(const tc_http *http)
{
    return http->pending;
}

size_t tc_http_concurrency(const tc_http *http)
{
    return http->options.concurrency;
}

void tc_http_settle(tc_http *http, tc_http_account *account)
{
    http->held -= account->bytes;
    account->bytes = 0;
}
