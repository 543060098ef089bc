#include "harvest/mcp/crawl.h"

#include <stdlib.h>

#include "base/array.h"
#include "base/map.h"
#include "net/url.h"

/* Sessions that may take their full size when memory is short. */
enum { MAX_ROOMY = 2 };

typedef struct job job;
typedef struct host host;

typedef struct {
    job *first, *last;
} queue;

struct job {
    tc_crawl *crawl;
    const tc_remote *remote;
    void *context;
    host *host;
    tc_session *session; /* while it runs */
    bool roomy;
    job *next;  /* in its queue */
    job *older; /* among all jobs */
};

struct host {
    size_t admitted; /* its jobs that are ready or running */
    queue waiting;
};

struct tc_crawl {
    tc_run *run;
    tc_crawl_done *done;
    tc_arena arena; /* jobs and hosts */
    tc_map host_index;
    host **hosts;
    size_t host_cap;
    job *newest;
    queue ready;   /* a host has at most per_host jobs here or running, which makes it fair */
    queue crowded; /* to run again */
    size_t running, running_roomy;
};

static void push(queue *line, job *item)
{
    item->next = NULL;
    *(line->first ? &line->last->next : &line->first) = item;
    line->last = item;
}

static job *pop(queue *line)
{
    job *item = line->first;

    if (item)
        line->first = item->next;
    return item;
}

static void admit(tc_crawl *crawl, host *place)
{
    while (place->waiting.first && place->admitted < crawl->run->options->http.per_host) {
        push(&crawl->ready, pop(&place->waiting));
        place->admitted++;
    }
}

static tc_session_done on_listed;

static tc_status start_sessions(tc_crawl *crawl, tc_error *err)
{
    tc_status status = TC_OK;

    while (status == TC_OK && crawl->running < tc_http_concurrency(crawl->run->http)) {
        bool roomy = crawl->crowded.first && crawl->running_roomy < MAX_ROOMY;
        job *next = pop(roomy ? &crawl->crowded : &crawl->ready);

        if (!next)
            break;
        next->roomy = roomy;
        crawl->running++;
        crawl->running_roomy += roomy;
        status = tc_session_start(&next->session, next->remote,
                                  &(tc_session_plan){crawl->run, roomy, on_listed, next}, err);
    }
    return status;
}

static tc_status on_listed(const tc_answer *answer, void *context, tc_error *err)
{
    job *ended = context;
    tc_crawl *crawl = ended->crawl;
    tc_status status = TC_OK;

    ended->session = NULL;
    crawl->running--;
    crawl->running_roomy -= ended->roomy;
    if (answer) {
        ended->host->admitted--;
        admit(crawl, ended->host);
        status = crawl->done(answer, ended->context, err);
    } else {
        push(&crawl->crowded, ended);
    }
    return status == TC_OK ? start_sessions(crawl, err) : status;
}

/* URLs that cannot be read share the nameless host; the driver refuses them at once. */
static host *find_host(tc_crawl *crawl, const char *text)
{
    tc_url url = {0};
    tc_map_entry *entry = NULL;
    bool added = false;

    if (tc_url_parse(&url, text, NULL, NULL) != TC_ENOMEM &&
        TC_RESERVE(crawl->hosts, crawl->host_cap, crawl->host_index.count + 1))
        entry = tc_map_put(&crawl->host_index, tc_str_of(url.host ? url.host : ""), &added);
    tc_url_free(&url);
    if (entry && added) {
        entry->value = crawl->host_index.count - 1;
        crawl->hosts[entry->value] = tc_arena_alloc(&crawl->arena, sizeof(host));
    }
    return entry ? crawl->hosts[entry->value] : NULL;
}

tc_status tc_crawl_add(tc_crawl *crawl, const tc_remote *remote, void *context, tc_error *err)
{
    host *place = find_host(crawl, remote->url);
    job *added = tc_arena_alloc(&crawl->arena, sizeof *added);

    if (!place || !added)
        return tc_fail_memory(err);
    *added = (job){.crawl = crawl,
                   .remote = remote,
                   .context = context,
                   .host = place,
                   .older = crawl->newest};
    crawl->newest = added;
    push(&place->waiting, added);
    admit(crawl, place);
    return start_sessions(crawl, err);
}

tc_status tc_crawl_new(tc_crawl **out, tc_run *run, tc_crawl_done *done, tc_error *err)
{
    tc_crawl *crawl = malloc(sizeof *crawl);

    if (!crawl)
        return tc_fail_memory(err);
    *crawl = (tc_crawl){.run = run, .done = done};
    *out = crawl;
    return TC_OK;
}

void tc_crawl_free(tc_crawl *crawl)
{
    if (!crawl)
        return;
    for (job *each = crawl->newest; each; each = each->older)
        tc_session_cancel(each->session);
    tc_arena_free(&crawl->arena);
    tc_map_free(&crawl->host_index);
    free((void *)crawl->hosts);
    free(crawl);
}
