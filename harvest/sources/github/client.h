/* Requests to GitHub's API, which wait out its rate limits and are tried again when it fails. */
#ifndef TC_GITHUB_CLIENT_H
#define TC_GITHUB_CLIENT_H

#include "harvest/sources/run.h"

enum { TC_GITHUB_SEARCHES_A_MINUTE = 10 };

/* Searches and other requests have separate allowances. */
typedef enum { TC_GITHUB_SEARCH, TC_GITHUB_CONTENT } tc_github_resource;

typedef struct {
    tc_run *run;
    tc_buf base, authorization;
    int64_t ready_ms[2]; /* by resource: when a used-up allowance is renewed */
    int64_t searched_ms[TC_GITHUB_SEARCHES_A_MINUTE]; /* a ring of the last searches' times */
    size_t searches, splits;
} tc_github;

/* Finds the token. Close the client whatever this returns. */
tc_status tc_github_open(tc_github *out, tc_run *run, const char *base_url, tc_error *err);
void tc_github_close(tc_github *github);

/* Set the first five members. It must stay where it is until `done` is called. */
typedef struct tc_github_call {
    tc_github *github;
    tc_github_resource resource;
    const char *url;
    tc_status (*done)(struct tc_github_call *call, const tc_reply *reply, tc_error *err);
    void *context;

    size_t waits, failures;
} tc_github_call;

/* A rate limit that does not lift, and a rejected token, end tc_run_step with TC_EINPUT. */
tc_status tc_github_send(tc_github_call *call, tc_error *err);

/* Whether GitHub gave up on the request for the time that it took. */
static inline bool tc_github_too_slow(const tc_reply *reply)
{
    return reply->status == 408 || reply->status == 504;
}

/* Appends the reason for a failure, with GitHub's own message but never the token. */
void tc_github_explain(tc_buf *out, const tc_github *github, const tc_reply *reply);

#endif
