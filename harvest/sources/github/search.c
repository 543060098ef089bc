#include "harvest/sources/github/search.h"

#include <math.h>

#include "base/json/json.h"
#include "harvest/sources/service.h"
#include "net/url.h"

enum {
    PAGE_SIZE = 100,
    RESULT_CAP = 1000,
    LARGEST_INDEXED = 384 * 1024, /* the last slice is open, in case that changes */
    SMALL_FILE = 2000,
    INCOMPLETE_TRIES = 3,
    MAX_SLOW_SPLITS = 2,
    MAX_SPLITS = 5000, /* in one run, against a service that calls every slice too large */
};

typedef struct {
    const char *query;
    json_int_t low, high; /* sizes in bytes; both included */
    json_int_t page, seen, tries;
    json_int_t total;       /* the most that GitHub has counted */
    json_int_t slow_splits; /* how often it was halved for being too slow */
} slice;

typedef struct {
    json_t *body; /* NULL past the cap */
    bool has_links, has_next, too_slow;
    const char *query;
    json_int_t number;
} page;

static bool push(json_t *slices, slice s)
{
    return json_array_append_new(slices,
                                 json_pack("{s:s, s:I, s:I, s:I, s:I, s:I, s:I, s:I}", "query",
                                           s.query, "low", s.low, "high", s.high, "page", s.page,
                                           "seen", s.seen, "tries", s.tries, "total", s.total,
                                           "slow_splits", s.slow_splits)) == 0;
}

json_t *tc_github_slices_new(const char *const *queries, size_t count)
{
    json_t *slices = json_array();

    while (slices && count > 0) {
        if (!push(slices, (slice){.query = queries[--count], .high = LARGEST_INDEXED, .page = 1})) {
            json_decref(slices);
            return NULL;
        }
    }
    return slices;
}

static void put_query(tc_buf *out, const slice *s)
{
    tc_buf_puts(out, s->query);
    if (s->high < LARGEST_INDEXED)
        tc_buf_printf(out, " size:%lld..%lld", s->low, s->high);
    else if (s->low > 0)
        tc_buf_printf(out, " size:>%lld", s->low - 1);
}

static tc_status on_page(tc_github_call *call, const tc_reply *reply, tc_error *err)
{
    page *p = call->context;
    tc_str links = tc_reply_header(reply, "Link");
    tc_buf why = {0};

    p->too_slow = tc_github_too_slow(reply);
    if (p->too_slow || (reply->status == 422 && p->number > 1))
        return TC_OK;
    if (!tc_reply_ok(reply)) {
        tc_github_explain(&why, call->github, reply);
        tc_error_set(err, "GitHub %s the search '%s' (%s)",
                     reply->status / 100 == 4 ? "refused" : "did not answer", p->query,
                     tc_buf_text(&why));
        tc_buf_free(&why);
        return TC_EINPUT;
    }
    p->has_links = links.ptr != NULL;
    p->has_next = tc_str_contains(links, "rel=\"next\"");
    if (tc_service_parse(&p->body, reply->body, err) != TC_OK)
        return tc_fail_at(err, TC_EINPUT, "the reply to the search '%s'", p->query);
    if (!json_is_array(json_object_get(p->body, "items")))
        return tc_fail(err, TC_EINPUT, "the reply to the search '%s' has no \"items\"", p->query);
    return TC_OK;
}

static tc_status fetch(page *p, tc_github *github, tc_error *err)
{
    tc_github_call call = {github, TC_GITHUB_SEARCH, .done = on_page, .context = p};
    tc_buf url = {0};
    tc_status status;

    tc_buf_printf(&url, "%s/search/code?q=", tc_buf_text(&github->base));
    tc_url_put_encoded(&url, tc_str_of(p->query));
    tc_buf_printf(&url, "&per_page=%d&page=%lld", PAGE_SIZE, p->number);
    call.url = tc_buf_text(&url);
    status = tc_buf_status(&url, err);
    if (status == TC_OK)
        status = tc_github_send(&call, err);
    if (status == TC_OK)
        status = tc_run_drain(github->run, err);
    tc_buf_free(&url);
    return status;
}

static bool can_split(const slice *s, const tc_github *github)
{
    return s->low < s->high && !strstr(s->query, "size:") && github->splits < MAX_SPLITS;
}

/* Small files are far more common than large ones, so the cut is at the geometric middle. */
static tc_status split(json_t *slices, tc_github *github, const slice *s, tc_error *err)
{
    json_int_t middle =
        (json_int_t)sqrt((double)(s->low + SMALL_FILE) * (double)(s->high + SMALL_FILE)) -
        SMALL_FILE;

    github->splits++;
    if (!push(slices,
              (slice){s->query, middle + 1, s->high, .page = 1, .slow_splits = s->slow_splits}) ||
        !push(slices, (slice){s->query, s->low, middle, .page = 1, .slow_splits = s->slow_splits}))
        return tc_fail_memory(err);
    return TC_OK;
}

static tc_status fall_short(tc_run *run, const char *reason, const slice *s, tc_error *err)
{
    tc_error text;

    tc_error_set(&text, "%s for '%s'", reason, s->query);
    return tc_run_fall_short(run, text.text, err);
}

/* Puts what follows this page on the stack. */
static tc_status go_on(json_t *slices, tc_github *github, slice s, const page *p, tc_error *err)
{
    json_int_t total = json_integer_value(json_object_get(p->body, "total_count"));
    json_int_t count = (json_int_t)json_array_size(json_object_get(p->body, "items"));
    bool incomplete = json_is_true(json_object_get(p->body, "incomplete_results"));
    bool more = p->has_links ? p->has_next : count == PAGE_SIZE || s.seen + count < total;
    tc_status status = TC_OK;

    if (incomplete && ++s.tries < INCOMPLETE_TRIES)
        return push(slices, s) ? TC_OK : tc_fail_memory(err);
    if (incomplete &&
        (status = fall_short(github->run, "GitHub's results were incomplete", &s, err)))
        return status;
    s.seen += count;
    s.tries = 0;
    s.total = total > s.total ? total : s.total;
    /* The total is an estimate, so a slice that fills the cap is taken to overflow it. */
    if (!p->body || (s.page * PAGE_SIZE >= RESULT_CAP && (more || count == PAGE_SIZE))) {
        if (total == RESULT_CAP)
            return TC_OK;
        return can_split(&s, github)
                   ? split(slices, github, &s, err)
                   : fall_short(github->run, "more than 1,000 results could not be sliced further",
                                &s, err);
    }
    s.page++;
    if (more && count > 0)
        return push(slices, s) ? TC_OK : tc_fail_memory(err);
    if (s.seen < s.total && !incomplete)
        return fall_short(github->run, "the results ran out below GitHub's own count", &s, err);
    return TC_OK;
}

static tc_status slice_or_skip(json_t *slices, tc_github *github, slice s, tc_error *err)
{
    if (s.slow_splits++ < MAX_SLOW_SPLITS && can_split(&s, github))
        return split(slices, github, &s, err);
    return fall_short(github->run, "a search that kept timing out was skipped", &s, err);
}

static tc_status take_items(json_t *items, const page *p, const slice *s, tc_error *err)
{
    tc_json_each(item, json_object_get(p->body, "items")) {
        if (json_is_object(item) && json_object_set_new(item, "query", json_string(s->query)) != 0)
            return tc_fail_memory(err);
        if (json_array_append(items, item) != 0)
            return tc_fail_memory(err);
    }
    return TC_OK;
}

tc_status tc_github_search(json_t *items, json_t *slices, tc_github *github, size_t wanted,
                           tc_error *err)
{
    size_t top = json_array_size(slices) - 1;
    json_t *stored = json_incref(json_array_get(slices, top));
    tc_buf query = {0};
    page p = {0};
    tc_status status;
    slice s = {0};

    if (json_unpack(stored, "{s:s, s:I, s:I, s:I, s:I, s:I, s?I, s?I}", "query", &s.query, "low",
                    &s.low, "high", &s.high, "page", &s.page, "seen", &s.seen, "tries", &s.tries,
                    "total", &s.total, "slow_splits", &s.slow_splits) != 0) {
        json_decref(stored);
        return tc_fail(err, TC_EIO, "cannot read a note of the harvest (see --restart)");
    }
    put_query(&query, &s);
    p.query = tc_buf_text(&query);
    p.number = s.page;
    if ((status = tc_buf_status(&query, err)) == TC_OK &&
        (status = fetch(&p, github, err)) == TC_OK) {
        json_array_remove(slices, top);
        if (p.too_slow)
            status = slice_or_skip(slices, github, s, err);
        else if (s.page == 1 && wanted > RESULT_CAP && can_split(&s, github) &&
                 json_integer_value(json_object_get(p.body, "total_count")) > RESULT_CAP)
            status = split(slices, github, &s, err);
        else if ((status = take_items(items, &p, &s, err)) == TC_OK)
            status = go_on(slices, github, s, &p, err);
    }
    json_decref(p.body);
    json_decref(stored);
    tc_buf_free(&query);
    return status;
}
