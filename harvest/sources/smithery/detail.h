/* Smithery's address and key, and its reply about one server. */
#ifndef TC_SMITHERY_DETAIL_H
#define TC_SMITHERY_DETAIL_H

#include "harvest/mcp/answer.h"

typedef struct {
    tc_buf base; /* without a slash at the end */
    tc_buf authorization;
    const char *credentials[2];
    tc_secrets secrets;
} tc_smithery;

/* Call tc_smithery_close whatever this returns. `base_url` may be NULL. */
tc_status tc_smithery_open(tc_smithery *out, const char *base_url, tc_error *err);
void tc_smithery_close(tc_smithery *smithery);

/* One server's detail. The caller sets the first five members, and keeps it until `done`. */
typedef struct tc_detail {
    const tc_smithery *smithery;
    tc_run *run;
    const char *name;
    tc_status (*done)(struct tc_detail *detail, tc_error *err);
    void *context;

    tc_answer answer; /* for the caller to free */
    bool transient;   /* Smithery itself failed, rather than told us about the server */
    bool refused;     /* it turned us away, which is no fact about the server either */
    bool literal_slash;
} tc_detail;

tc_status tc_detail_fetch(tc_detail *detail, tc_error *err);

/* Stores the listing under `name`. `provenance` may be NULL. */
tc_status tc_detail_record(const tc_detail *detail, const char *name, const json_t *provenance,
                           tc_error *err);

#endif
