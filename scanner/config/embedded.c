#include "scanner/config/embedded.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/array.h"

/* No well-known key has a shorter run of characters without a blank, and no password is shorter. */
enum { SHORTEST_KEY = 15, SHORTEST_VALUE = 8 };

static bool is_made_up(tc_str key)
{
    return tc_secret_by_place(key) != TC_SECRET_CERTAIN || tc_str_contains(key, "EXAMPLE") ||
           tc_str_contains(key, "example") || tc_str_contains(key, "1234567");
}

static bool has_digit(tc_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (isdigit((unsigned char)text.ptr[i]))
            return true;
    return false;
}

/* scheme://user:PASSWORD@host, unless it only shows the form. */
static bool password_in_run(tc_embedded *found, size_t from, size_t to)
{
    const char *end = found->text.ptr + to, *at = memrchr(end - (to - from), '@', to - from);
    const char *user = at ? memmem(found->text.ptr + from, to - from, "://", 3) : NULL;
    const char *colon =
        user && user + 3 < at ? memchr(user + 3, ':', (size_t)(at - user - 3)) : NULL;
    const tc_str password = {colon ? colon + 1 : "", colon ? (size_t)(at - colon - 1) : 0};

    if (password.len < SHORTEST_VALUE || !has_digit(password) || is_made_up(password) ||
        tc_str_contains(password, "/") || tc_str_starts(password, "pass"))
        return false;
    found->start = (size_t)(password.ptr - found->text.ptr);
    found->end = found->start + password.len;
    return true;
}

/* Looks within one run of characters without a blank. */
static bool key_in_run(tc_embedded *found, size_t from, size_t to)
{
    const tc_str text = found->text;
    const char *kind;

    for (size_t at = from; at < to; at++) {
        const size_t len = at > 0 && tc_secret_is_word_char(text.ptr[at - 1])
                               ? 0
                               : tc_secret_format(&kind, tc_str_slice(text, at, to));

        if (len > 0 && !is_made_up(tc_str_slice(text, at, at + len))) {
            found->start = at;
            found->end = at + len;
            return true;
        }
        at += len;
    }
    return password_in_run(found, from, to);
}

/* This reads all the text of a scan, so it leaps over stretches that are too short for a key. */
static bool find_key(tc_embedded *found)
{
    const tc_str text = found->text;

    for (size_t from = 0; from + SHORTEST_KEY <= text.len;) {
        const char *blank = memrchr(text.ptr + from, ' ', SHORTEST_KEY);

        if (!blank) {
            blank = memchr(text.ptr + from, ' ', text.len - from);
            if (key_in_run(found, from, blank ? (size_t)(blank - text.ptr) : text.len))
                return true;
        }
        from = blank ? (size_t)(blank - text.ptr) + 1 : text.len;
    }
    return false;
}

/* The default of a "token" is as often the address of a coin. */
static bool is_credential_of(tc_str name, tc_str value)
{
    if (value.len < SHORTEST_VALUE || tc_str_starts(value, "0x") ||
        tc_secret_by_name(name, value) != TC_SECRET_CERTAIN || is_made_up(value))
        return false;
    return has_digit(value) && (!tc_str_contains(value, " ") || tc_str_starts(value, "Bearer "));
}

static bool add(tc_embedded_list *out, const tc_embedded *found)
{
    if (!TC_PUSH(out, *found))
        return false;
    tc_secrets_add(&out->secrets, tc_str_slice(found->text, found->start, found->end));
    return true;
}

static bool search_tool(tc_embedded_list *out, const tc_tool *tool)
{
    tc_str name = {0};
    tc_segment segment;
    bool whole = true;

    for (tc_segments it = tc_tool_segments(tool); tc_segments_next(&it, &segment);) {
        const bool is_sent = segment.role == TC_ROLE_DEFAULT || segment.role == TC_ROLE_ENUM;
        tc_embedded found = {tool, segment.index, segment.text, 0, segment.text.len};

        if (segment.role == TC_ROLE_PARAMETER || segment.role == TC_ROLE_KEY) {
            name = segment.text;
        } else if (find_key(&found)) {
            found.in_use = is_sent;
            whole = add(out, &found) && whole;
        } else if ((is_sent || segment.role == TC_ROLE_VALUE) &&
                   is_credential_of(name, segment.text)) {
            whole = add(out, &found) && whole;
        }
    }
    return whole;
}

tc_status tc_embedded_find(tc_embedded_list *out, const tc_server *server, tc_error *err)
{
    tc_embedded in_instructions = {.text = server->instructions};
    bool whole = true;

    out->count = 0;
    tc_secrets_free(&out->secrets);
    for (size_t i = 0; i < server->tool_count; i++)
        whole = search_tool(out, &server->tools[i]) && whole;
    for (size_t i = 0; i < server->other_count; i++)
        whole = search_tool(out, &server->others[i]) && whole;
    if (find_key(&in_instructions))
        whole = add(out, &in_instructions) && whole;
    return whole ? tc_secrets_status(&out->secrets, err) : tc_fail_memory(err);
}

void tc_embedded_free(tc_embedded_list *list)
{
    free(list->items);
    tc_secrets_free(&list->secrets);
}
