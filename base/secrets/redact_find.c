/*
 * One pass over a text, word by word. At each word the detectors are tried in turn:
 *
 *   ghp_0123...                    a well-known format
 *   postgres://app:PASSWORD@host   the user part of a URL
 *   Bearer TOKEN                   an authorization scheme
 *   api_key=KEY  "secret": "X"     a telling name and its value
 *   --token TOKEN  -u name:PASS    an option and the next word
 *   /s/Zk3q9XbT0aLw7YpR2vNc/mcp    anything that reads as generated
 */
#include <ctype.h>

#include "base/secrets/redact.h"

enum { MAX_USER_PART = 512, MIN_STEP = 8 };

typedef struct {
    tc_str text;
    size_t start, end; /* the word in hand */
    bool one_value;    /* the text is a single argument, so a value runs to its end */
} cursor;

static char char_at(tc_str text, size_t at)
{
    if (at >= text.len)
        return '\0';
    return text.ptr[at];
}

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static size_t skip(tc_str text, size_t at, const char *set)
{
    while (is_one_of(char_at(text, at), set))
        at++;
    return at;
}

/* A backslash keeps the character after it from ending the value. */
static size_t until(tc_str text, size_t at, const char *stops)
{
    while (at < text.len && !is_one_of(text.ptr[at], stops))
        at += text.ptr[at] == '\\' && at + 1 < text.len ? 2 : 1;
    return at;
}

static bool is_scheme(tc_str word)
{
    static const char *const schemes[] = {"bearer", "basic", "token", "apikey", "api-key", "bot"};

    return TC_ANY(tc_str_is_caseless, word, schemes);
}

/* Where the value proper starts, after a word such as "Bearer". */
static size_t after_scheme(tc_str text, size_t at)
{
    size_t end = until(tc_str_slice(text, 0, at + sizeof "api-key"), at, " ");

    if (char_at(text, end) == ' ' && is_scheme(tc_str_slice(text, at, end)))
        return skip(text, end, " ");
    return at;
}

static bool grade_value(tc_secret *out, tc_str name, tc_str text, size_t start, size_t end)
{
    tc_str value = tc_str_slice(text, start, end);
    const char *kind;

    *out = (tc_secret){start, end, tc_secret_by_name(name, value), NULL};
    if (out->grade != TC_SECRET_NONE && tc_secret_format(&kind, value) > 0) {
        out->kind = kind;
        out->grade = tc_secret_by_place(value);
    }
    return out->grade != TC_SECRET_NONE;
}

static bool grade_place(tc_secret *out, const char *kind, tc_str text, size_t start, size_t end)
{
    *out = (tc_secret){start, end, tc_secret_by_place(tc_str_slice(text, start, end)), kind};
    return out->grade != TC_SECRET_NONE;
}

static bool by_format(tc_secret *out, const cursor *at)
{
    const char *kind;
    size_t len = tc_secret_format(&kind, tc_str_slice(at->text, at->start, at->text.len));

    return len > 0 && grade_place(out, kind, at->text, at->start, at->start + len);
}

/* In https://TOKEN@host the user's name is the whole credential. */
static bool lone_user(tc_secret *out, tc_str text, size_t start, size_t end)
{
    tc_str user = tc_str_slice(text, start, end);
    const char *kind;

    if (tc_secret_format(&kind, user) > 0)
        return grade_place(out, kind, text, start, end);
    if (!grade_place(out, "a credential in a URL", text, start, end))
        return false;
    if (!tc_secret_is_opaque(user))
        out->grade = TC_SECRET_HIDDEN;
    return true;
}

/* People do not escape their passwords, so one ends at the last @, unless that is in /@name. */
static bool by_url(tc_secret *out, const cursor *at)
{
    tc_str text = tc_str_slice(at->text, 0, at->end + MAX_USER_PART);
    size_t start = at->end + 3, colon, sign, port_end;

    if (!tc_str_starts(tc_str_slice(text, at->end, text.len), "://") ||
        !memchr(text.ptr + start, '@', text.len - start))
        return false;
    colon = until(text, start, ":/@?# \t\n");
    if (char_at(text, colon) == '@' && char_at(text, until(text, colon, ":/ \t\n")) == ':' &&
        char_at(text, until(text, colon + 1, "@/ \t\n")) == '@')
        colon = until(text, colon, ":"); /* the user's name is a mail address */
    if (char_at(text, colon) == '@')
        return tolower((unsigned char)text.ptr[at->start]) == 'h' &&
               lone_user(out, text, start, colon);
    port_end = skip(text, colon + 1, "0123456789");
    if (char_at(text, colon) != ':' || char_at(text, start) == '[' ||
        (port_end > colon + 1 && is_one_of(char_at(text, port_end), "/?, ")))
        return false;
    sign = until(text, colon, at->one_value ? "@" : "@ \t\n");
    if (char_at(text, sign) != '@')
        return false;
    for (size_t next = sign; char_at(text, next = until(text, next + 1, "@?, \t\n")) == '@';)
        sign = text.ptr[next - 1] == '/' ? sign : next;
    return grade_place(out, "a password in a URL", text, colon + 1, sign);
}

/*
 * An address with no scheme: a URL as it is mistyped, user:PASSWORD@host.name/path, or a database
 * as Go's drivers take it, user:PASSWORD@tcp(host)/name.
 */
static bool by_address(tc_secret *out, const cursor *at)
{
    tc_str rest = tc_str_slice(at->text, at->end, at->end + MAX_USER_PART);
    const char *sign = tc_str_starts(rest, ":") ? memmem(rest.ptr, rest.len, "@tcp(", 5) : NULL;
    size_t user_end = at->start == 0 ? until(rest, 0, "@/ \t\n") : rest.len;
    size_t host_end = until(rest, user_end, "/ \t\n");

    if (!sign && tc_str_starts(rest, ":") && char_at(rest, user_end) == '@' &&
        char_at(rest, host_end) == '/' && host_end > user_end + 1)
        sign = rest.ptr + user_end;
    return sign &&
           grade_place(out, "a password", at->text, at->end + 1, (size_t)(sign - at->text.ptr));
}

static bool has_digit(tc_str text)
{
    size_t at = 0;

    while (at < text.len && !isdigit((unsigned char)text.ptr[at]))
        at++;
    return at < text.len;
}

/* A step of a URL that follows a telling one: /token/TOKEN/mcp. */
static bool by_step(tc_secret *out, const cursor *at)
{
    size_t end = at->end + 1;

    if (char_at(at->text, at->start - 1) != '/' || char_at(at->text, at->end) != '/' ||
        !tc_secret_name(tc_str_slice(at->text, at->start, at->end)))
        return false;
    while (tc_secret_is_word_char(char_at(at->text, end)))
        end++;
    *out = (tc_secret){at->end + 1, end, TC_SECRET_POSSIBLE, NULL};
    return end - out->start >= MIN_STEP && has_digit(tc_str_slice(at->text, out->start, end));
}

/* A query's value that is escaped JSON, as in ?config=%7B%22apiKey%22..., can hold any key. */
static bool by_escaped_object(tc_secret *out, const cursor *at)
{
    const tc_str rest = tc_str_slice(at->text, at->end, at->text.len);

    if (!tc_str_starts(rest, "=%7B%22") && !tc_str_starts(rest, "=%7b%22"))
        return false;
    *out = (tc_secret){at->end + 1, until(at->text, at->end, "& \t\n\"'"), TC_SECRET_HIDDEN, NULL};
    return true;
}

static bool by_scheme(tc_secret *out, const cursor *at)
{
    size_t start, end;

    if (!tc_str_is(tc_str_slice(at->text, at->start, at->end), "Bearer") ||
        char_at(at->text, at->end) != ' ')
        return false;
    start = skip(at->text, at->end, " ");
    end = until(at->text, start, " \t\n\"',");
    /* "Bearer token" is prose. */
    return end - start >= sizeof "tokens." &&
           grade_place(out, "a bearer token", at->text, start, end);
}

/* The value that starts at `from`: inside its quotes, or else up to one of `stops`. */
static bool value_at(tc_secret *out, const cursor *at, size_t from, const char *stops)
{
    tc_str text = at->text;
    size_t start, end;

    if (char_at(text, from) == '\\' && char_at(text, from + 1) == '"') {
        const char *close = memmem(text.ptr + from + 2, text.len - from - 2, "\\\"", 2);

        start = after_scheme(text, from + 2);
        end = close ? (size_t)(close - text.ptr) : text.len;
    } else {
        if (is_one_of(char_at(text, from), "\"'"))
            stops = text.ptr[from++] == '"' ? "\"" : "'";
        start = after_scheme(text, from);
        end = until(text, start, stops);
    }
    return start < end &&
           grade_value(out, tc_str_slice(text, at->start, at->end), text, start, end);
}

/* What ends an unquoted value depends on what the name stands in. */
static const char *stops_for(const cursor *at, char separator)
{
    char before = char_at(at->text, at->start - 1);

    if (at->start == 0 && (at->one_value || separator == ':'))
        return "\n";
    if (before == '?' || before == '&')
        return "& \t\n\"'";
    if (before == ';')
        return ";\n\"";
    if (is_one_of(before, "\"'"))
        return char_at(at->text, at->end) == before ? ",} \n" : before == '"' ? "\"" : "'";
    return " \t\n";
}

static bool by_assignment(tc_secret *out, const cursor *at)
{
    size_t sign = skip(at->text, skip(at->text, at->end, "\\\"'"), " ");
    char separator = char_at(at->text, sign);
    size_t from = sign + 1;

    if (!is_one_of(separator, "=:") || !tc_secret_name(tc_str_slice(at->text, at->start, at->end)))
        return false;
    if (separator == ':' || sign > at->end)
        from = skip(at->text, from, " ");
    /* Not a host and its port, an image and its tag, or the start of ${NAME:-fallback}. */
    if (separator == ':' && from == at->end + 1 && at->start > (at->text.ptr[0] == '/') &&
        !is_one_of(at->text.ptr[at->start - 1], " \"'=,;{"))
        return false;
    if (separator == ':' && char_at(at->text, from) == '-')
        from++;
    return value_at(out, at, from, stops_for(at, separator));
}

/* -u and -p mean much else, so what follows them is judged by its shape. */
static bool by_short_option(tc_secret *out, tc_str option, tc_str text, size_t start, size_t end)
{
    size_t colon = until(tc_str_slice(text, 0, end), start, ":");

    if (start >= end || skip(text, start, "0123456789.:") >= end || text.ptr[start] == '-')
        return false;
    if (tc_str_is(option, "-u") || tc_str_is(option, "--user")) {
        return colon < end && char_at(text, colon + 1) != '/' &&
               grade_place(out, "a password", text, colon + 1, end);
    }
    *out = (tc_secret){start, end, TC_SECRET_HIDDEN, NULL};
    return (tc_str_is(option, "-p") || tc_str_is(option, "-P") || tc_str_is(option, "-k")) &&
           !is_one_of(text.ptr[start], "@/.~$");
}

static bool by_option(tc_secret *out, const cursor *at)
{
    tc_str option = tc_str_slice(at->text, at->start, at->end);
    size_t from = skip(at->text, at->end, " \t");

    /* MySQL's -pPASSWORD. */
    *out = (tc_secret){at->start + 2, at->end, TC_SECRET_HIDDEN, NULL};
    if (tc_str_starts(option, "-p") && has_digit(option) &&
        skip(at->text, out->start, "0123456789") < at->end) {
        out->end = until(at->text, at->end, " \t\n");
        return true;
    }
    if (option.ptr[0] != '-' || from == at->end || char_at(at->text, from) == '-')
        return false;
    if (tc_secret_name(option))
        return value_at(out, at, from, " \t\n");
    return by_short_option(out, option, at->text, from, until(at->text, from, " \t\n"));
}

static bool by_look(tc_secret *out, const cursor *at)
{
    tc_str before = tc_str_slice(at->text, 0, at->start);
    size_t end = at->end;

    /* An image's digest and a pinned commit are just as random, and worth seeing. */
    if (tc_str_ends(before, "sha256:") || tc_str_ends(before, ".git@") ||
        (at->end - at->start == 40 && (tc_str_ends(before, "@") || tc_str_ends(before, "#"))))
        return false;
    if (!tc_secret_is_opaque(tc_str_slice(at->text, at->start, at->end)))
        return false;
    while (tc_secret_is_word_char(char_at(at->text, end)) ||
           is_one_of(char_at(at->text, end), "+=%"))
        end++;
    *out = (tc_secret){at->start, end, TC_SECRET_POSSIBLE, "a random-looking value", true};
    return true;
}

/* Base64 is cut into short words by its own + and /, so a text that is nothing else goes whole. */
static bool is_base64_key(tc_str text)
{
    size_t slashes = 0;

    for (size_t i = 0; i < text.len; i++) {
        slashes += text.ptr[i] == '/';
        if (!isalnum((unsigned char)text.ptr[i]) && !is_one_of(text.ptr[i], "+/") &&
            (text.ptr[i] != '=' || i + 2 < text.len))
            return false;
    }
    return slashes > 0 && slashes * 10 <= text.len && text.ptr[0] != '/' &&
           tc_secret_is_opaque(text);
}

/* Any header may be what a server lets people in by. Those that say so are found by name. */
static bool by_header(tc_secret *out, tc_str option, tc_str text)
{
    const size_t colon = until(text, 0, ":"), start = skip(text, colon + 1, " ");
    const tc_str value = tc_str_slice(text, start, text.len);

    if ((!tc_str_is(option, "--header") && !tc_str_is(option, "-H")) || start == colon + 1 ||
        tc_secret_name(tc_str_slice(text, 0, colon)) || tc_str_contains(value, " ") ||
        !grade_place(out, NULL, text, start, text.len))
        return false;
    if (tc_secret_format(&out->kind, value) == 0)
        *out =
            (tc_secret){start, text.len,
                        tc_secret_is_opaque(value) ? TC_SECRET_POSSIBLE : TC_SECRET_HIDDEN, NULL};
    return true;
}

static bool whole_value(tc_secret *out, tc_str name, tc_str text)
{
    if (tc_str_starts(name, "-") && tc_str_starts(text, "--"))
        return false;
    if (grade_value(out, name, text, after_scheme(text, 0), text.len) ||
        by_short_option(out, name, text, 0, text.len) || by_header(out, name, text))
        return true;
    *out = (tc_secret){0, text.len, TC_SECRET_POSSIBLE, "a random-looking value", true};
    return is_base64_key(text);
}

static bool next_word(cursor *at)
{
    while (at->end < at->text.len && !tc_secret_is_word_char(at->text.ptr[at->end]))
        at->end++;
    for (at->start = at->end; tc_secret_is_word_char(char_at(at->text, at->end));)
        at->end++;
    return at->end > at->start;
}

/* What lies between a word and the value that it announces can be a key too: KEY:x-oauth@host. */
static void visit_gap(cursor gap, size_t end, tc_secret_visit *visit, void *context)
{
    tc_secret secret;

    gap.text.len = end;
    while (next_word(&gap)) {
        if (by_format(&secret, &gap) || by_look(&secret, &gap)) {
            visit(&secret, context);
            gap.end = secret.end;
        }
    }
}

void tc_secrets_each(tc_str name, tc_str text, tc_secret_visit *visit, void *context)
{
    cursor at = {.text = text};
    tc_secret secret;

    if (text.len == 0)
        return;
    if (whole_value(&secret, name, text)) {
        visit(&secret, context);
        return;
    }
    at.one_value = tc_str_starts(text, "--") || tc_str_is(name, "-e") || tc_str_is(name, "--env");
    while (next_word(&at)) {
        if (by_format(&secret, &at) || by_url(&secret, &at) || by_address(&secret, &at) ||
            by_step(&secret, &at) || by_escaped_object(&secret, &at) || by_scheme(&secret, &at) ||
            by_assignment(&secret, &at) || by_option(&secret, &at) || by_look(&secret, &at)) {
            visit_gap(at, secret.start, visit, context);
            visit(&secret, context);
            at.end = secret.end > at.end ? secret.end : at.end;
        }
    }
}
