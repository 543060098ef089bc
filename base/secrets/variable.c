#include "base/secrets/variable.h"

#include <ctype.h>

enum { MAX_REFERENCE = 1024 };

static bool bare_at(tc_variable *out, tc_str text)
{
    size_t end = 1;

    for (; end < text.len; end++) {
        const unsigned char c = (unsigned char)text.ptr[end];

        if (!isalpha(c) && c != '_' && (end == 1 || !isdigit(c)))
            break;
        out->lower_case = out->lower_case || islower(c);
    }
    out->len = end;
    out->name = tc_str_slice(text, 1, end);
    out->bare = true;
    return end > 1;
}

static tc_str without(tc_str text, const char *prefix)
{
    return tc_str_slice(text, tc_str_starts(text, prefix) ? strlen(prefix) : 0, text.len);
}

static bool read_variable(tc_variable *out, tc_str text)
{
    const size_t open = tc_str_starts(text, "${{") ? 3 : tc_str_starts(text, "${") ? 2 : 1;
    const char *closer = open == 3 ? "}}" : "}", *close, *split;

    *out = (tc_variable){0};
    if (open == 1 && !tc_str_starts(text, "{env:") && !tc_str_starts(text, "{file:"))
        return tc_str_starts(text, "$") && bare_at(out, text);
    text = tc_str_slice(text, 0, MAX_REFERENCE);
    if (!(close = memmem(text.ptr, text.len, closer, strlen(closer))))
        return false;
    out->len = (size_t)(close - text.ptr) + strlen(closer);
    out->name = tc_str_slice(text, open, (size_t)(close - text.ptr));
    out->name =
        open == 3 ? without(tc_str_trim(out->name), "secrets.") : without(out->name, "env:");
    if (out->name.len > 0 && (split = memmem(out->name.ptr, out->name.len, ":-", 2))) {
        out->has_fallback = true;
        out->fallback = (tc_str){split + 2, (size_t)(close - split - 2)};
        out->name.len = (size_t)(split - out->name.ptr);
    }
    return out->name.len > 0;
}

bool tc_variable_at(tc_variable *out, tc_str text)
{
    size_t digits = 0;

    if (!read_variable(out, text))
        return false;
    for (size_t i = 0; i < out->name.len; i++)
        digits += isdigit((unsigned char)out->name.ptr[i]) != 0;
    return !out->lower_case || digits == 0 || tc_str_contains(out->name, "_");
}

bool tc_variable_next(tc_variable *out, tc_str *rest)
{
    for (size_t at = 0; at < rest->len; at++) {
        if ((rest->ptr[at] == '$' || rest->ptr[at] == '{') &&
            read_variable(out, tc_str_slice(*rest, at, rest->len))) {
            *rest = tc_str_slice(*rest, at + out->len, rest->len);
            return true;
        }
    }
    return false;
}

bool tc_variable_within(tc_str text)
{
    return tc_variable_next(&(tc_variable){0}, &text);
}

bool tc_variables_expand(tc_buf *out, tc_str *missing, tc_str text, tc_variable_lookup *lookup,
                         void *context)
{
    tc_variable variable;

    for (tc_str rest = text; tc_variable_next(&variable, &rest); text = rest) {
        const size_t end = text.len - rest.len;
        const char *value = lookup(variable.name, context);

        if (!value && !variable.has_fallback && !variable.bare) {
            *missing = variable.name;
            return false;
        }
        tc_buf_put(out, tc_str_slice(text, 0, !value && variable.bare ? end : end - variable.len));
        tc_buf_put(out, value && *value ? tc_str_of(value) : variable.fallback);
    }
    tc_buf_put(out, text);
    return true;
}
