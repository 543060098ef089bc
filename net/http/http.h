/*
 * The one HTTP driver: many transfers on one thread, taking turns between hosts. It keeps the
 * manners (rate, connections, Retry-After, opt-outs), the caps and the address check, so that a
 * source only says what to fetch. Callbacks run inside tc_http_step, never inside tc_http_send.
 */
#ifndef TC_HTTP_H
#define TC_HTTP_H

#include <signal.h>
#include <stdint.h>

#include "base/error.h"
#include "base/str.h"

/* The most that one reply, or all replies on one tc_http_account, may hold once decompressed. */
#define TC_HTTP_MAX_BYTES ((size_t)32 << 20)

typedef struct {
    double rate;        /* requests a second to one host; 0 for no limit */
    size_t per_host;    /* transfers at once to one host */
    size_t concurrency; /* transfers at once in all */
    double timeout;     /* seconds for one request, not counting its wait for a turn */
    size_t retries;
    bool allow_private;
    bool direct;         /* use no proxy, whatever the environment says */
    const char *contact; /* NULL, or an address for the User-Agent */
    const char *opt_out; /* NULL, or the path of a list of hosts and URLs never to contact */
    const volatile sig_atomic_t *stop; /* NULL, or a flag that ends the work with TC_ESTOPPED */
} tc_http_options;

#define TC_HTTP_INIT                                                              \
    {                                                                             \
        .rate = 5, .per_host = 4, .concurrency = 512, .timeout = 30, .retries = 2 \
    }

typedef struct tc_http tc_http;
typedef struct tc_transfer tc_transfer;

typedef enum {
    TC_HTTP_ANSWERED,    /* a reply came, with any status */
    TC_HTTP_REFUSED,     /* by us: a bad URL, an address that is not public, or an opt-out */
    TC_HTTP_UNREACHABLE, /* no connection was made */
    TC_HTTP_DROPPED,     /* the connection ended before any reply */
    TC_HTTP_TIMEOUT,
    TC_HTTP_BROKEN, /* a cut or undecodable body, or too many redirects */
    TC_HTTP_TOO_LARGE,
    TC_HTTP_CROWDED, /* see tc_http_account */
} tc_http_result;

/* Lent for the length of a callback. */
typedef struct {
    tc_http_result result;
    int status;         /* 0 if no reply began */
    const char *reason; /* such as "HTTP 503" or "timed out after 30 s"; never holds a URL */
    tc_str body;        /* terminated; of a status other than 2xx, only the first 64 KiB */
    tc_str headers;     /* "Name: value" lines */
    const char *url;    /* after redirects */
    bool left_origin;   /* a redirect led to another origin, so the credentials were dropped */
    bool trusted;       /* the request's `trusted` still holds for `url` */
    bool connected;     /* the request went out */
    int64_t elapsed_ms; /* of the last attempt */
} tc_reply;

/* A header's value, whatever the case of its name; ptr is NULL when there is none. */
tc_str tc_reply_header(const tc_reply *reply, const char *name);

static inline bool tc_reply_ok(const tc_reply *reply)
{
    return reply->result == TC_HTTP_ANSWERED && reply->status / 100 == 2;
}

/* The wait that Retry-After or retry-after-ms asks for, or -1. `now` is in epoch seconds. */
int64_t tc_reply_retry_after_ms(const tc_reply *reply, int64_t now);

/* Whether the failure is of a kind that tends to pass: 408, 429, most of 5xx, or a lost reply. */
bool tc_reply_is_transient(const tc_reply *reply);

/* Whether a text is "Name: value", with nothing in it that could begin another header. */
bool tc_header_is_valid(tc_str header);

/*
 * Bytes that several requests of one subject have received. When all accounts together hold too
 * much, the big ones that are not `roomy` end with TC_HTTP_CROWDED, to be sent again.
 */
typedef struct {
    size_t bytes;
    bool roomy;
} tc_http_account;

typedef enum {
    TC_RETRY_USUAL,   /* 408, 429, 5xx and failed connections, up to options.retries times */
    TC_RETRY_PATIENT, /* for a service's own API: also timeouts, more often, with longer waits */
    TC_RETRY_NEVER,
} tc_retry;

typedef struct {
    const char *method; /* NULL: GET */
    const char *url;
    const char *const *headers;     /* NULL, or "Name: value" ended by NULL */
    const char *const *credentials; /* more headers, which never leave the URL's origin */
    tc_str body;
    bool trusted;  /* the user named this host, so it may be private */
    bool last;     /* likely our last to this server, so the connection need not be kept for it */
    bool confined; /* a redirect is an answer, and is not followed */
    tc_retry retry;
    int64_t delay_ms;         /* the least time before it is sent */
    double timeout;           /* 0, or seconds, which count if fewer than options.timeout */
    size_t max_bytes;         /* 0: TC_HTTP_MAX_BYTES */
    tc_http_account *account; /* may be NULL; must outlive the transfer */

    /* Called once, after any retries, unless cancelled. A failure ends tc_http_step with it. */
    tc_status (*done)(const tc_reply *reply, void *context, tc_error *err);

    /*
     * NULL, or takes the body of a 2xx event stream as it comes, in place of reply->body. From then
     * on there are no retries. Returning false ends the transfer as answered.
     */
    bool (*stream)(const tc_reply *reply, tc_str bytes, void *context);
    void *context;
} tc_request;

/* The options are copied, and their strings must outlive the driver. */
tc_status tc_http_new(tc_http **out, const tc_http_options *options, tc_error *err);

/* Drops whatever is under way, without callbacks. Accepts NULL. */
void tc_http_free(tc_http *http);

/* Queues a copy of the request. `out` may be NULL; the handle is valid until `done` is called. */
tc_status tc_http_send(tc_transfer **out, tc_http *http, const tc_request *request, tc_error *err);

/* Ends a transfer without calling `done`. Accepts NULL; not for use inside `stream`. */
void tc_transfer_cancel(tc_transfer *transfer);

/*
 * For an open stream that waits on another request of ours: it stops counting against the limits
 * on transfers, or the two could wait for each other.
 */
void tc_transfer_make_room(tc_transfer *transfer);

/* Holds off a running transfer's timeout, and gives it a whole new one. */
void tc_transfer_stop_clock(tc_transfer *transfer);
void tc_transfer_restart_clock(tc_transfer *transfer);

/* Works for at most a tenth of a second. TC_ESTOPPED once the stop flag is set. */
tc_status tc_http_step(tc_http *http, tc_error *err);

/* Requests whose `done` is still to come. */
size_t tc_http_pending(const tc_http *http);

/* options.concurrency, or less if the process may not open that many files. */
size_t tc_http_concurrency(const tc_http *http);

/* Sends nothing to the URL's host for this long. */
tc_status tc_http_pause_host(tc_http *http, const char *url, int64_t ms, tc_error *err);

/* Empties an account whose bytes are no longer in memory. */
void tc_http_settle(tc_http *http, tc_http_account *account);

#endif
