#include "harvest/sources/smithery/detail.h"

#include <stdlib.h>

#include "base/json/json.h"
#include "base/text.h"
#include "harvest/sources/service.h"
#include "net/url.h"

/* The documented host needs a key, and the older one has been answering without. */
#define BASE_WITH_KEY "https://api.smithery.ai"
#define BASE_WITHOUT_KEY "https://registry.smithery.ai"

tc_status tc_smithery_open(tc_smithery *out, const char *base_url, tc_error *err)
{
    tc_str key = tc_str_trim(tc_str_of(getenv("SMITHERY_API_KEY")));

    *out = (tc_smithery){0};
    tc_url_put_base(&out->base, base_url ? base_url : key.len ? BASE_WITH_KEY : BASE_WITHOUT_KEY);
    tc_secrets_learn(&out->secrets, TC_STR(""), tc_buf_str(&out->base));
    if (key.len) {
        tc_buf_printf(&out->authorization, "Authorization: Bearer %.*s", TC_STR_ARG(key));
        tc_secrets_add(&out->secrets, key);
        out->credentials[0] = out->authorization.data;
    }
    if (out->base.failed || out->authorization.failed)
        return tc_fail_memory(err);
    if (key.len && !tc_header_is_valid(tc_buf_str(&out->authorization)))
        return tc_fail(err, TC_EINPUT, "SMITHERY_API_KEY must be one line of plain text");
    return tc_secrets_status(&out->secrets, err);
}

void tc_smithery_close(tc_smithery *smithery)
{
    tc_buf_free(&smithery->base);
    tc_buf_free(&smithery->authorization);
    tc_secrets_free(&smithery->secrets);
}

static void put_url(tc_buf *out, const tc_detail *detail)
{
    tc_str rest = tc_str_of(detail->name);
    tc_str part;

    tc_buf_printf(out, "%s/servers", tc_buf_text(&detail->smithery->base));
    while (tc_str_split(&rest, detail->literal_slash ? '/' : '\0', &part)) {
        tc_buf_putc(out, '/');
        tc_url_put_encoded(out, part);
    }
}

static void read_detail(tc_answer *answer, tc_str body)
{
    json_t *detail = NULL;
    const json_t *listed;
    const char *complaint;
    tc_error why;
    tc_status status = tc_service_parse(&detail, body, &why);

    listed = json_object_get(detail, "tools");
    if (status == TC_OK && listed)
        status = tc_listing_add_server(&answer->listed, detail, &why);
    complaint = tc_json_get_text(detail, "error");
    answer->failed |= status == TC_ENOMEM;
    tc_sha256_hex(answer->reply_sha256, body);
    if (!tc_text_is_utf8(body))
        tc_gap_add(&answer->listed.gaps, "the reply is not UTF-8");
    if (status != TC_OK)
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "%s", why.text);
    else if (answer->listed.tools)
        tc_answer_succeed(answer);
    else if (complaint)
        tc_answer_fail(answer, TC_OUTCOME_NOT_LISTED, "Smithery says: %s", complaint);
    else if (json_is_null(listed) || (!listed && json_object_get(detail, "qualifiedName")))
        tc_answer_fail(answer, TC_OUTCOME_NOT_LISTED, "Smithery does not know its tools");
    else
        tc_answer_fail(answer, TC_OUTCOME_BAD_REPLY, "the reply is not a server's detail");
    json_decref(detail);
}

static tc_status on_detail(const tc_reply *reply, void *context, tc_error *err)
{
    tc_detail *detail = context;
    bool unknown = reply->result == TC_HTTP_ANSWERED && reply->status == 404;

    /* A gateway may not pass %2F on. A part such as ".." would lead to another path. */
    if (unknown && !detail->literal_slash && strchr(detail->name, '/') && detail->name[0] != '.' &&
        !strstr(detail->name, "/.")) {
        detail->literal_slash = true;
        return tc_detail_fetch(detail, err);
    }
    detail->transient = tc_reply_is_transient(reply);
    detail->refused = reply->status >= 401 && reply->status <= 403;
    if (tc_reply_ok(reply))
        read_detail(&detail->answer, reply->body);
    else if (detail->refused)
        tc_answer_fail(&detail->answer, TC_OUTCOME_NOT_LISTED,
                       "Smithery refused us (%s); check SMITHERY_API_KEY", reply->reason);
    else if (unknown)
        tc_answer_fail(&detail->answer, TC_OUTCOME_NOT_LISTED,
                       "Smithery has no such server (HTTP 404)");
    else
        tc_answer_fail(&detail->answer, tc_reply_outcome(reply), "%s", reply->reason);
    return detail->done(detail, err);
}

tc_status tc_detail_fetch(tc_detail *detail, tc_error *err)
{
    tc_buf url = {0};
    tc_request request = {.headers = (const char *[]){"Accept: application/json", NULL},
                          .credentials = detail->smithery->credentials,
                          .trusted = true,
                          .retry = TC_RETRY_PATIENT,
                          .max_bytes = TC_MAX_SERVICE_BYTES,
                          .done = on_detail,
                          .context = detail};
    tc_status status;

    put_url(&url, detail);
    request.url = url.data;
    if ((status = tc_buf_status(&url, err)) == TC_OK)
        status = tc_http_send(NULL, detail->run->http, &request, err);
    tc_buf_free(&url);
    return status;
}

tc_status tc_detail_record(const tc_detail *detail, const char *name, const json_t *provenance,
                           tc_error *err)
{
    const tc_secrets *secrets = &detail->smithery->secrets;
    tc_buf url = {0};
    tc_buf shown = {0};
    tc_status status;

    put_url(&url, detail);
    tc_redact_named(&shown, secrets, TC_STR(""), tc_buf_str(&url));
    if (url.failed || shown.failed)
        status = tc_fail_memory(err);
    else
        status = tc_answer_record(detail->run, &detail->answer,
                                  &(tc_answer_subject){name, shown.data, provenance, secrets}, err);
    tc_buf_free(&url);
    tc_buf_free(&shown);
    return status;
}
