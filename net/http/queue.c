/* Whose turn it is: hosts take turns, and each host's requests go in order of arrival. */
#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/clock.h"
#include "net/http/driver.h"

void tc_transfer_move(tc_transfer *transfer, tc_transfers *list)
{
    tc_transfers *from = transfer->list;

    if (from) {
        *(transfer->previous ? &transfer->previous->next : &from->first) = transfer->next;
        *(transfer->next ? &transfer->next->previous : &from->last) = transfer->previous;
    }
    transfer->list = list;
    transfer->next = NULL;
    transfer->previous = list ? list->last : NULL;
    if (list) {
        *(list->last ? &list->last->next : &list->first) = transfer;
        list->last = transfer;
    }
}

void tc_transfer_set_due(tc_transfer *transfer, int64_t ms)
{
    transfer->due_ms = ms;
    if (ms < transfer->http->alarm_ms)
        transfer->http->alarm_ms = ms;
}

tc_host *tc_host_find(tc_http *http, const char *name)
{
    tc_map_entry *entry;
    bool added;

    if (!TC_RESERVE(http->hosts, http->host_cap, http->host_index.count + 1) ||
        !(entry = tc_map_put(&http->host_index, tc_str_of(name), &added)))
        return NULL;
    if (added)
        entry->value = http->host_index.count - 1;
    if (!http->hosts[entry->value])
        http->hosts[entry->value] = calloc(1, sizeof(tc_host));
    return http->hosts[entry->value];
}

void tc_host_pause(tc_host *host, int64_t ms)
{
    /* The clock drops fractions, so one more millisecond keeps the pause from falling short. */
    host->ready_ms = fmax(host->ready_ms, (double)(tc_clock_ms() + ms + 1));
}

tc_status tc_http_pause_host(tc_http *http, const char *url, int64_t ms, tc_error *err)
{
    tc_url parsed;
    tc_host *host;
    tc_status status = tc_url_parse(&parsed, url, NULL, err);

    if (status != TC_OK)
        return status;
    if ((host = tc_host_find(http, parsed.host)))
        tc_host_pause(host, ms);
    tc_url_free(&parsed);
    return host ? TC_OK : tc_fail_memory(err);
}

static void join_line(tc_http *http, tc_host *host)
{
    if (host->in_line || !host->queue.first)
        return;
    host->in_line = true;
    host->next_in_line = NULL;
    *(http->line_last ? &http->line_last->next_in_line : &http->line_first) = host;
    http->line_last = host;
}

static tc_host *leave_line(tc_http *http)
{
    tc_host *host = http->line_first;

    host->in_line = false;
    if (!(http->line_first = host->next_in_line))
        http->line_last = NULL;
    return host;
}

void tc_host_enqueue(tc_transfer *transfer)
{
    tc_transfer_move(transfer, &transfer->host->queue);
    join_line(transfer->http, transfer->host);
}

/* Gives each host in line one turn. */
static tc_status take_turns(bool *started, int64_t *wake_ms, tc_http *http, tc_error *err)
{
    const tc_http_options *options = &http->options;
    const tc_host *last = http->line_last;
    double now = (double)tc_clock_ms();
    tc_status status = TC_OK;

    for (tc_host *host = NULL; host != last && http->line_first && status == TC_OK &&
                               http->counted < options->concurrency;) {
        bool has_room;

        host = leave_line(http);
        has_room = host->queue.first && host->active < options->per_host;
        if (has_room && host->ready_ms <= now) {
            /* Up to a millisecond of lateness is made up, or no rate could pass 1,000. */
            if (options->rate > 0)
                host->ready_ms = fmax(host->ready_ms, now - 1) + 1000 / options->rate;
            status = tc_attempt_start(host->queue.first, err);
            *started = true;
        } else if (has_room && host->ready_ms < (double)*wake_ms) {
            *wake_ms = (int64_t)ceil(host->ready_ms);
        }
        join_line(http, host);
    }
    return status;
}

tc_status tc_queue_dispatch(int64_t *wake_ms, tc_http *http, tc_error *err)
{
    tc_status status = TC_OK;

    for (bool started = true; started && status == TC_OK;) {
        started = false;
        status = take_turns(&started, wake_ms, http, err);
    }
    return status;
}
