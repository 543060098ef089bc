#include "harvest/sources/servers/identity.h"

#include <unistd.h>

#include "net/url.h"

static void learn_assignments(tc_secrets *out, const char *const *assignments)
{
    for (; assignments && *assignments; assignments++) {
        tc_str value = tc_str_of(*assignments);
        tc_str name = {0};

        tc_str_split(&value, '=', &name);
        tc_secrets_learn(out, name, value);
    }
}

static void learn_header(tc_secrets *out, const char *header)
{
    tc_str value = tc_str_of(header);
    tc_str name = {0};
    tc_str part;

    tc_str_split(&value, ':', &name);
    value = tc_str_trim(value);
    tc_secrets_learn(out, name, value);
    if (tc_str_is_caseless(name, "cookie")) {
        for (tc_str rest = value; tc_str_split(&rest, ';', &part);)
            tc_secrets_add_cookie(out, part);
    }
    /* Of "Bearer TOKEN" only the token is worth hiding. */
    if (tc_secret_name(name) && tc_str_contains(value, " "))
        tc_str_split(&value, ' ', &part);
    tc_secrets_add(out, tc_str_trim(value));
}

/* A server repeats a value of its URL as it came, or decoded. */
static void learn_url(tc_secrets *out, const char *url)
{
    tc_secrets found = {0};
    tc_buf decoded = {0};

    tc_secrets_learn(&found, TC_STR(""), tc_str_of(url));
    for (size_t i = 0; i < found.values.count; i++) {
        tc_buf_clear(&decoded);
        tc_url_put_decoded(&decoded, found.values.entries[i].key);
        tc_secrets_add(out, tc_buf_str(&decoded));
    }
    tc_secrets_merge(out, &found);
    if (found.status != TC_OK || decoded.failed)
        out->status = TC_ENOMEM;
    tc_secrets_free(&found);
    tc_buf_free(&decoded);
}

tc_status tc_server_secrets(tc_secrets *out, const tc_server_spec *server, tc_error *err)
{
    tc_secrets_merge(out, server->secrets);
    if (server->url)
        learn_url(out, server->url);
    for (size_t i = 0; server->headers && server->headers[i]; i++)
        learn_header(out, server->headers[i]);
    for (size_t i = 0; server->argv && server->argv[i]; i++)
        tc_secrets_learn(out, tc_str_of(i ? server->argv[i - 1] : ""), tc_str_of(server->argv[i]));
    learn_assignments(out, server->env);
    if (server->argv) /* it inherits our environment, and may repeat any of it */
        learn_assignments(out, (const char *const *)environ);
    return tc_secrets_status(out, err);
}

static void put_word(tc_buf *out, tc_str word)
{
    if (word.len && strcspn(word.ptr, " \t\r\n'\"\\$`;&|<>(){}*?#~!") == word.len) {
        tc_buf_put(out, word);
        return;
    }
    tc_buf_putc(out, '\'');
    for (size_t i = 0; i < word.len; i++) {
        if (word.ptr[i] == '\'')
            tc_buf_puts(out, "'\\'");
        tc_buf_putc(out, word.ptr[i]);
    }
    tc_buf_putc(out, '\'');
}

void tc_server_put_address(tc_buf *out, const tc_server_spec *server, const tc_secrets *secrets)
{
    tc_buf word = {0};

    if (server->url)
        tc_redact_named(out, secrets, TC_STR(""), tc_str_of(server->url));
    else if (server->smithery)
        tc_buf_puts(out, server->smithery);
    for (size_t i = 0; !server->url && server->argv && server->argv[i]; i++) {
        tc_buf_clear(&word);
        tc_redact_named(&word, secrets, tc_str_of(i ? server->argv[i - 1] : ""),
                        tc_str_of(server->argv[i]));
        tc_buf_puts(out, i ? " " : "");
        put_word(out, tc_buf_str(&word));
    }
    tc_buf_free_into(&word, out);
}

tc_status tc_server_fingerprint(tc_digest *out, const tc_server_spec *server, tc_error *err)
{
    const char *texts[] = {server->name, server->url, server->cwd, server->smithery,
                           server->skipped};
    const char *const *lists[] = {server->headers, server->argv, server->env};
    tc_buf all = {0};

    for (size_t i = 0; i < TC_COUNT(texts); i++)
        tc_buf_printf(&all, "%s%c", texts[i] ? texts[i] : "", '\0');
    for (size_t i = 0; i < TC_COUNT(lists); i++)
        for (const char *const *item = lists[i]; item && *item; item++)
            tc_buf_printf(&all, "%zu%s%c", i, *item, '\0');
    *out = tc_sha256(tc_buf_str(&all));
    return tc_buf_end(&all, err);
}
