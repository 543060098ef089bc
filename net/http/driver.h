/*
 * The driver's insides. A transfer is on exactly one list at a time:
 *
 *   send -> sleeping -> its host's queue -> active -> finished -> `done`
 *              ^----------- retry or redirect ------------'
 *
 * driver.c runs the event loop, queue.c decides whose turn it is, attempt.c speaks to libcurl, and
 * transfer.c decides what follows an attempt.
 */
#ifndef TC_HTTP_DRIVER_H
#define TC_HTTP_DRIVER_H

#include <curl/curl.h>

#include "base/random.h"
#include "net/http/http.h"
#include "net/http/lookup.h"
#include "net/http/optout.h"
#include "net/http/proxy.h"

#define TC_NEVER INT64_MAX

typedef struct {
    tc_transfer *first, *last;
} tc_transfers;

typedef struct tc_host {
    tc_transfers queue;
    size_t active;
    double ready_ms; /* when the rate and any pause next let a request go */
    bool in_line;
    struct tc_host *next_in_line;
} tc_host;

/* One try at one URL. */
typedef struct {
    CURL *easy;
    struct curl_slist *headers;
    int64_t started_ms;
    size_t received; /* bytes of body, decompressed */
    size_t header_bytes;
    bool counted;   /* against the limits on transfers */
    bool decided;   /* we ended it, and reply.result says why */
    bool streaming; /* the body goes to request.stream */
    size_t drained; /* bytes thrown away after request.stream had enough */
    bool met_public, met_private;
    bool hopeless; /* trying again would not help */
} tc_attempt;

struct tc_transfer {
    tc_http *http;
    tc_transfers *list;
    tc_transfer *previous, *next;
    int64_t due_ms; /* sleeping: when it wakes; active: when it times out */

    tc_request request; /* whose borrowed members are replaced by the copies below */
    char method[16];
    tc_url url;
    struct curl_slist *headers, *credentials;
    tc_buf request_body;

    tc_host *host;
    const char *proxy;
    tc_lookup *lookup;
    int64_t lookup_until_ms;
    size_t retries, timeouts, redirects;

    tc_attempt attempt;
    tc_reply reply;
    tc_buf body, reply_headers;
    char reason[160];
};

struct tc_http {
    tc_http_options options;
    tc_buf user_agent;
    char *certificates; /* the file of trusted roots; NULL: libcurl's choice */
    tc_proxies proxies;
    tc_opt_out opt_out;
    tc_random jitter;

    CURLM *multi;
    int epoll;
    int64_t curl_due_ms; /* when libcurl wants to be called */
    int64_t listened_ms; /* when the sockets were last read */
    int64_t alarm_ms;    /* no transfer is due before this */

    tc_transfers sleeping, active, finished;
    size_t pending, counted;
    size_t held; /* bytes on all accounts */

    tc_map host_index;
    tc_host **hosts;
    size_t host_cap;
    tc_host *line_first, *line_last; /* the hosts that have a queue, in order of turn */
};

/* queue.c */
void tc_transfer_move(tc_transfer *transfer, tc_transfers *list); /* NULL: off every list */
void tc_transfer_set_due(tc_transfer *transfer, int64_t ms);
tc_host *tc_host_find(tc_http *http, const char *name); /* NULL when memory runs out */
void tc_host_pause(tc_host *host, int64_t ms);
void tc_host_enqueue(tc_transfer *transfer);

/* Starts every transfer whose turn has come, and lowers *wake_ms to when the next one's will. */
tc_status tc_queue_dispatch(int64_t *wake_ms, tc_http *http, tc_error *err);

/* attempt.c */
tc_status tc_attempt_start(tc_transfer *transfer, tc_error *err);
void tc_attempt_finish(tc_transfer *transfer, CURLcode code);
void tc_attempt_close(tc_transfer *transfer);

/* transfer.c */
bool tc_transfer_is_guarded(const tc_transfer *transfer);
void tc_transfer_decide(tc_transfer *transfer, tc_http_result result, const char *format, ...)
    TC_PRINTF(3, 4);
void tc_transfer_refuse_address(tc_transfer *transfer);
void tc_transfer_wake(tc_transfer *transfer);

/* Follows a redirect, retries, or calls `done` and frees the transfer. */
tc_status tc_transfer_conclude(tc_transfer *transfer, tc_error *err);

#endif
