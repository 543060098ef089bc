#include "base/io/path.h"

#include <ctype.h>

#include "base/secrets/variable.h"

static const char *const homes[] = {
    "~", "$HOME", "${HOME}", "${env:HOME}", "${userHome}", "%USERPROFILE%", "${env:USERPROFILE}"};

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool has_drive(tc_str text)
{
    return text.len >= 2 && isalpha((unsigned char)text.ptr[0]) && text.ptr[1] == ':' &&
           (text.len == 2 || is_separator(text.ptr[2]));
}

static tc_str first_step(tc_str text)
{
    size_t end = 0;

    while (end < text.len && !is_separator(text.ptr[end]))
        end++;
    return tc_str_slice(text, 0, end);
}

static bool is_variable(tc_str step)
{
    return tc_variable_within(step) ||
           (step.len > 2 && step.ptr[0] == '%' && step.ptr[step.len - 1] == '%');
}

bool tc_path_like(tc_str text)
{
    tc_str first = first_step(text);

    if (tc_str_starts(text, "file://"))
        return true;
    if (text.len == 0 || tc_str_contains(text, "://"))
        return false;
    if (first.len == 0) /* but /c is an option of cmd.exe */
        return text.len != 2;
    return has_drive(text) || TC_ANY(tc_str_is, first, homes) || tc_str_is(first, ".") ||
           tc_str_is(first, "..") || tc_str_starts(first, "${workspace") ||
           (first.len < text.len && strchr("$%", first.ptr[0]) && is_variable(first)) ||
           tc_str_contains(text, "/../") || tc_str_contains(text, "\\..\\");
}

static int hex_value(char c)
{
    return isdigit((unsigned char)c) ? c - '0' : tolower((unsigned char)c) - 'a' + 10;
}

static void put_file_url_path(tc_buf *out, tc_str url)
{
    size_t at = strlen(tc_str_starts(url, "file://localhost/") ? "file://localhost" : "file://");

    for (; at < url.len; at++) {
        if (url.ptr[at] == '%' && at + 2 < url.len && isxdigit((unsigned char)url.ptr[at + 1]) &&
            isxdigit((unsigned char)url.ptr[at + 2])) {
            tc_buf_putc(out, (char)(hex_value(url.ptr[at + 1]) * 16 + hex_value(url.ptr[at + 2])));
            at += 2;
        } else {
            tc_buf_putc(out, url.ptr[at]);
        }
    }
    if (has_drive(tc_str_slice(tc_buf_str(out), 1, out->len)))
        tc_buf_consume(out, 1);
}

static void add_step(tc_buf *out, tc_str step)
{
    tc_str sofar = tc_buf_str(out);
    const char *last = memrchr(sofar.ptr, '/', sofar.len);

    if (step.len == 0 || tc_str_is(step, "."))
        return;
    if (tc_str_is(step, "..")) {
        size_t at = last ? (size_t)(last - sofar.ptr) : 0;
        tc_str parent = tc_str_slice(sofar, at + 1, sofar.len);

        if (last && !tc_str_is(parent, "..") && !is_variable(parent)) {
            tc_buf_truncate(out, at);
            return;
        }
        if (!last && (sofar.len == 0 || has_drive(sofar)))
            return; /* nothing is above the top */
    }
    tc_buf_putc(out, '/');
    tc_buf_put(out, step);
}

void tc_path_normalise(tc_buf *out, tc_str path, tc_str base)
{
    tc_buf decoded = {0};
    tc_str first;
    size_t at = 0;

    if (tc_str_starts(path, "file://")) {
        put_file_url_path(&decoded, path);
        path = tc_buf_str(&decoded);
    }
    first = first_step(path);
    tc_buf_clear(out);
    if (first.len == 0 || has_drive(first) || TC_ANY(tc_str_is, first, homes) ||
        is_variable(first)) {
        tc_buf_put(out, TC_ANY(tc_str_is, first, homes) ? TC_STR("~") : first);
        at = first.len;
    } else {
        tc_buf_put(out, base.ptr ? base : TC_STR("."));
    }
    while (at < path.len) {
        tc_str step = first_step(tc_str_slice(path, at, path.len));

        add_step(out, step);
        at += step.len + 1;
    }
    /* Windows ignores case. */
    for (size_t i = 0; has_drive(tc_buf_str(out)) && i < out->len; i++)
        out->data[i] = (char)tolower((unsigned char)out->data[i]);
    tc_buf_free_into(&decoded, out);
}

static bool is_under(tc_str path, tc_str root)
{
    return tc_str_equal(tc_str_slice(path, 0, root.len), root) &&
           (path.len == root.len || path.ptr[root.len] == '/');
}

/* Whether an absolute path is where systems keep home folders, or above them. */
static bool may_meet_home(tc_str path)
{
    static const char *const places[] = {"/home", "/Users", "/users", "/root", "/var/home"};

    if (has_drive(path))
        path = tc_str_slice(path, 2, path.len);
    for (size_t i = 0; i < TC_COUNT(places); i++) {
        if (is_under(path, tc_str_of(places[i])) || is_under(tc_str_of(places[i]), path))
            return true;
    }
    return false;
}

tc_containment tc_path_within(tc_str path, tc_str root)
{
    tc_str anchor = first_step(path), root_anchor = first_step(root);
    bool absolute = anchor.len == 0 || has_drive(anchor);
    bool root_absolute = root_anchor.len == 0 || has_drive(root_anchor);

    if (root.len == 0 && !has_drive(anchor))
        return TC_PATH_INSIDE;
    if (is_under(path, root) && root.len > 0) {
        tc_str rest = tc_str_slice(path, root.len, path.len);

        if (tc_variable_within(rest))
            return TC_PATH_UNKNOWN;
        return is_under(rest, TC_STR("/..")) ? TC_PATH_OUTSIDE : TC_PATH_INSIDE;
    }
    if (tc_variable_within(tc_str_slice(path, anchor.len, path.len)) ||
        tc_variable_within(tc_str_slice(root, root_anchor.len, root.len)) ||
        tc_str_contains(root, "/.."))
        return TC_PATH_UNKNOWN;
    if (tc_str_equal(anchor, root_anchor) || (absolute && root_absolute))
        return TC_PATH_OUTSIDE;
    if ((tc_str_is(anchor, "~") && root_absolute && !may_meet_home(root)) ||
        (tc_str_is(root_anchor, "~") && absolute && (path.len == 0 || !may_meet_home(path))))
        return TC_PATH_OUTSIDE;
    return TC_PATH_UNKNOWN;
}
