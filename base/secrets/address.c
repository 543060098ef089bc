#include "base/secrets/address.h"

#include "base/secrets/redact.h"

typedef struct {
    tc_buf *out;
    tc_str url;
    size_t copied;
    size_t public_end; /* where a permalink's path ends; 0 in any other address */
} redaction;

static void hide(const tc_secret *secret, void *context)
{
    redaction *r = context;

    if (secret->by_look && secret->end <= r->public_end)
        return;
    tc_buf_put(r->out, tc_str_slice(r->url, r->copied, secret->start));
    tc_buf_puts(r->out, TC_REDACTED);
    r->copied = secret->end;
}

void tc_redact_address(tc_buf *out, tc_str url)
{
    static const char *const marks[] = {"/blob/",    "/tree/", "/commit/",
                                        "/resolve/", "/raw/",  "//raw."};
    redaction r = {out, url};
    tc_str rest = url, path = {0};

    tc_str_split(&rest, '?', &path);
    if (TC_ANY(tc_str_contains, path, marks))
        r.public_end = path.len;
    tc_secrets_each(TC_STR(""), url, hide, &r);
    tc_buf_put(out, tc_str_slice(url, r.copied, url.len));
}
