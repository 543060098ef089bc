#include "base/secrets/variable.h"

#include <ctype.h>

enum { MAX_REFERENCE = 1024 };

bool tc_variable_at(tc_variable *out, tc_str text)
{
    const char *close, *split;
    size_t end = 1;

    *out = (tc_variable){0};
    if (text.len < 2 || text.ptr[0] != '$')
        return false;
    if (text.ptr[1] != '{') {
        while (end < text.len && (isupper((unsigned char)text.ptr[end]) || text.ptr[end] == '_' ||
                                  (end > 1 && isdigit((unsigned char)text.ptr[end]))))
            end++;
        *out = (tc_variable){.len = end, .name = tc_str_slice(text, 1, end)};
        return end > 1 && (end == text.len || !islower((unsigned char)text.ptr[end]));
    }
    if (!(close = memchr(text.ptr, '}', text.len < MAX_REFERENCE ? text.len : MAX_REFERENCE)))
        return false;
    out->len = (size_t)(close - text.ptr) + 1;
    out->name = tc_str_slice(text, tc_str_starts(text, "${env:") ? 6 : 2, out->len - 1);
    if ((split = memmem(text.ptr, out->len, ":-", 2)) && split >= out->name.ptr) {
        out->has_fallback = true;
        out->fallback = (tc_str){split + 2, (size_t)(close - split - 2)};
        out->name.len = (size_t)(split - out->name.ptr);
    }
    return out->name.len > 0;
}

bool tc_variable_within(tc_str text)
{
    tc_variable variable;

    for (size_t at = 0; at < text.len; at++) {
        if (tc_variable_at(&variable, tc_str_slice(text, at, text.len)))
            return true;
    }
    return false;
}

bool tc_variables_expand(tc_buf *out, tc_str *missing, tc_str text, tc_variable_lookup *lookup,
                         void *context)
{
    for (size_t at = 0; at < text.len;) {
        tc_variable variable;
        const char *value;

        if (!tc_variable_at(&variable, tc_str_slice(text, at, text.len))) {
            tc_buf_putc(out, text.ptr[at++]);
            continue;
        }
        value = lookup(variable.name, context);
        if (variable.has_fallback && (!value || !*value)) {
            tc_buf_put(out, variable.fallback);
        } else if (value) {
            tc_buf_puts(out, value);
        } else if (text.ptr[at + 1] != '{') {
            /* Most clients leave a bare $NAME alone, for a shell to fill in. */
            tc_buf_put(out, tc_str_slice(text, at, at + variable.len));
        } else {
            *missing = variable.name;
            return false;
        }
        at += variable.len;
    }
    return true;
}
