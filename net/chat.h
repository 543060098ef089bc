/* A client of the chat completions API, which OpenAI made and most model servers copy. */
#ifndef TC_CHAT_H
#define TC_CHAT_H

#include "base/secrets/redact.h"
#include "net/http/http.h"

enum { TC_CHAT_MAX_BYTES = 4 << 20, TC_CHAT_MAX_CALLS = 64 };

typedef struct {
    tc_http *http;
    tc_buf url, authorization;
    tc_secrets secrets; /* the key, and any in the URL; taken out of whatever comes back */
} tc_chat;

/*
 * `endpoint` is the part of the URL before /chat/completions. `key` may be NULL. Call tc_chat_close
 * whatever this returns.
 */
tc_status tc_chat_open(tc_chat *out, const char *endpoint, const char *key,
                       const tc_http_options *options, tc_error *err);
void tc_chat_close(tc_chat *chat);

/*
 * Gives the assistant's message, in a form that can be sent back: "content" is a string, and
 * "tool_calls", if there, has for each an "id" and a "function" whose "name" and "arguments" are
 * strings. If this request failed, *out is NULL and `why` says why. TC_EINPUT means that no request
 * could succeed: there is no such endpoint, it refuses the key, or it asks for a long wait.
 */
tc_status tc_chat_ask(json_t **out, tc_error *why, tc_chat *chat, const json_t *request,
                      tc_error *err);

/* Brings a message into that form. NULL if it is none. */
json_t *tc_chat_message(const json_t *given);

#endif
