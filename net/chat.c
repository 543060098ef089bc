#include "net/chat.h"

#include <time.h>

#include "base/json/json.h"
#include "net/url.h"

#define PATH "/chat/completions"

/* The driver has given up on a request that was told to wait this long, and the next must too. */
enum { LONG_WAIT_MS = 60 * 1000 };

typedef struct {
    const tc_chat *chat;
    json_t *message;
    tc_error *why;
} exchange;

tc_status tc_chat_open(tc_chat *out, const char *endpoint, const char *key,
                       const tc_http_options *options, tc_error *err)
{
    const char *query = endpoint + strcspn(endpoint, "?#");
    tc_str base = {endpoint, (size_t)(query - endpoint)}, token = tc_str_trim(tc_str_of(key));
    tc_url url;
    tc_status status = tc_url_parse(&url, endpoint, NULL, err);

    *out = (tc_chat){0};
    if (status != TC_OK)
        return tc_fail_at(err, status, "the endpoint");
    tc_url_free(&url);
    while (tc_str_ends(base, "/"))
        base.len--;
    tc_buf_printf(&out->url, "%.*s%s%s", TC_STR_ARG(base), tc_str_ends(base, PATH) ? "" : PATH,
                  query);
    tc_secrets_learn(&out->secrets, TC_STR(""), tc_str_of(endpoint));
    tc_secrets_add(&out->secrets, token);
    if (token.len > 0)
        tc_buf_printf(&out->authorization, "Authorization: Bearer %.*s", TC_STR_ARG(token));
    if (out->url.failed || out->authorization.failed || out->secrets.status != TC_OK)
        return tc_fail_memory(err);
    if (token.len > 0 && !tc_header_is_valid(tc_buf_str(&out->authorization)))
        return tc_fail(err, TC_EINPUT, "the endpoint's key must be one line of plain text");
    return tc_http_new(&out->http, options, err);
}

void tc_chat_close(tc_chat *chat)
{
    tc_http_free(chat->http);
    tc_buf_free(&chat->url);
    tc_buf_free(&chat->authorization);
    tc_secrets_free(&chat->secrets);
}

/* Some servers give the content in parts, or the arguments as an object. */
static json_t *text_of(const json_t *value)
{
    tc_buf text = {0};

    tc_buf_put(&text, tc_json_str(value));
    tc_json_each(item, value)
        tc_buf_put(&text, tc_json_get_str(item, "text"));
    if (json_is_object(value))
        tc_json_write(&text, value, 0);
    return tc_json_take(&text);
}

/* Its other members stay: some services want their signatures back. */
static json_t *call_of(const json_t *given, size_t index)
{
    const json_t *function = json_object_get(given, "function");
    json_t *call = json_copy((json_t *)given);

    if (!tc_json_get_text(given, "id"))
        call = tc_json_with(call, "id", json_sprintf("call_%zu", index));
    call = tc_json_with(call, "type", json_string("function"));
    return tc_json_with(call, "function",
                        json_pack("{s:o, s:o}", "name", text_of(json_object_get(function, "name")),
                                  "arguments", text_of(json_object_get(function, "arguments"))));
}

json_t *tc_chat_message(const json_t *given)
{
    const json_t *calls = json_object_get(given, "tool_calls");
    json_t *message, *kept;

    if (!json_is_object(given) || json_array_size(calls) > TC_CHAT_MAX_CALLS)
        return NULL;
    message = json_pack("{s:s, s:o}", "role", "assistant", "content",
                        text_of(json_object_get(given, "content")));
    if (json_array_size(calls) == 0)
        return message;
    kept = json_array();
    for (size_t i = 0; i < json_array_size(calls); i++)
        kept = tc_json_push(kept, call_of(json_array_get(calls, i), i));
    return tc_json_with(message, "tool_calls", kept);
}

static void read_completion(exchange *asked, const tc_reply *reply, const json_t *body)
{
    const json_t *choice = json_array_get(json_object_get(body, "choices"), 0);
    const json_t *error = json_object_get(body, "error");
    const char *words =
        json_is_object(error) ? tc_json_get_text(error, "message") : tc_json_str(error).ptr;
    json_t *message =
        tc_reply_ok(reply) ? tc_chat_message(json_object_get(choice, "message")) : NULL;
    tc_str finish = tc_json_get_str(choice, "finish_reason");
    bool stopped = tc_str_is(finish, "length") || tc_str_is(finish, "content_filter");

    if (!message)
        tc_error_set(asked->why, "%s%s%s",
                     tc_reply_ok(reply) ? "the reply is no chat completion" : reply->reason,
                     words ? ": " : "", words ? words : "");
    else if (stopped && !tc_json_get_str(message, "content").len &&
             !json_object_get(message, "tool_calls"))
        tc_error_set(asked->why, "the reply was stopped (%s) before it said anything", finish.ptr);
    else
        asked->message = json_incref(message);
    json_decref(message);
}

/* What to do about a failure that every request would meet; NULL for any other. */
static const char *advice_for(const tc_reply *reply)
{
    if (reply->result == TC_HTTP_UNREACHABLE || reply->result == TC_HTTP_REFUSED)
        return "check that it is running";
    if (reply->status == 401 || reply->status == 402)
        return "check the key and its account";
    if (!tc_reply_ok(reply) && tc_reply_retry_after_ms(reply, time(NULL)) > LONG_WAIT_MS)
        return "run the same command when that wait is over";
    if (reply->status / 100 == 3)
        return "redirects are not followed, so name the final address";
    if (reply->status == 404 || reply->status == 405)
        return "check the model's name, and the address, which usually ends in /v1";
    return NULL;
}

static tc_status on_reply(const tc_reply *reply, void *context, tc_error *err)
{
    exchange *asked = context;
    json_t *body = NULL, *redacted;
    const char *advice = advice_for(reply);

    if (tc_json_parse(&body, reply->body, 0, NULL, NULL) == TC_ENOMEM)
        return tc_fail_memory(err);
    redacted = tc_redact_json(body, &asked->chat->secrets);
    read_completion(asked, reply, redacted);
    json_decref(redacted);
    json_decref(body);
    return advice
               ? tc_fail(err, TC_EINPUT, "the endpoint failed (%s); %s", asked->why->text, advice)
               : TC_OK;
}

tc_status tc_chat_ask(json_t **out, tc_error *why, tc_chat *chat, const json_t *request,
                      tc_error *err)
{
    exchange asked = {chat, NULL, why};
    tc_buf body = {0};
    tc_status status;

    tc_json_write(&body, request, 0);
    if ((status = tc_buf_status(&body, err)) == TC_OK)
        status = tc_http_send(
            NULL, chat->http,
            &(tc_request){.method = "POST",
                          .url = chat->url.data,
                          .headers = (const char *[]){"Content-Type: application/json",
                                                      "Accept: application/json", "Expect:", NULL},
                          .credentials = (const char *[]){chat->authorization.data, NULL},
                          .body = tc_buf_str(&body),
                          .trusted = true,
                          .confined = true,
                          .retry = TC_RETRY_PATIENT,
                          .max_bytes = TC_CHAT_MAX_BYTES,
                          .done = on_reply,
                          .context = &asked},
            err);
    while (status == TC_OK && tc_http_pending(chat->http) > 0)
        status = tc_http_step(chat->http, err);
    tc_buf_free(&body);
    *out = asked.message;
    return status;
}
