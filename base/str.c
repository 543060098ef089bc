#include "base/str.h"

#include <stdlib.h>

#include "base/array.h"

tc_str tc_str_slice(tc_str s, size_t from, size_t to)
{
    if (to > s.len)
        to = s.len;
    if (from > to)
        from = to;
    return (tc_str){s.ptr ? s.ptr + from : NULL, to - from};
}

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

tc_str tc_str_trim(tc_str s)
{
    size_t from = 0, to = s.len;

    while (from < to && is_space(s.ptr[from]))
        from++;
    while (to > from && is_space(s.ptr[to - 1]))
        to--;
    return tc_str_slice(s, from, to);
}

int tc_str_compare(tc_str a, tc_str b)
{
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;

    return order ? order : TC_COMPARE(a.len, b.len);
}

int tc_str_order(const void *a, const void *b)
{
    return tc_str_compare(*(const tc_str *)a, *(const tc_str *)b);
}

bool tc_str_starts(tc_str s, const char *prefix)
{
    size_t len = strlen(prefix);

    return len == 0 || (len <= s.len && memcmp(s.ptr, prefix, len) == 0);
}

bool tc_str_ends(tc_str s, const char *suffix)
{
    size_t len = strlen(suffix);

    return len == 0 || (len <= s.len && memcmp(s.ptr + s.len - len, suffix, len) == 0);
}

bool tc_str_contains(tc_str s, const char *needle)
{
    return !*needle || (s.len && memmem(s.ptr, s.len, needle, strlen(needle)));
}

bool tc_str_is_caseless(tc_str s, const char *text)
{
    return s.len == strlen(text) && tc_str_starts_caseless(s, text);
}

bool tc_str_starts_caseless(tc_str s, const char *prefix)
{
    size_t len = strlen(prefix);

    return len == 0 || (len <= s.len && strncasecmp(s.ptr, prefix, len) == 0);
}

bool tc_str_any(bool (*test)(tc_str, const char *), tc_str s, const char *const *words,
                size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (test(s, words[i]))
            return true;
    return false;
}

bool tc_str_split(tc_str *rest, char separator, tc_str *piece)
{
    const char *found;
    size_t len;

    if (rest->len == 0)
        return false;
    found = memchr(rest->ptr, separator, rest->len);
    len = found ? (size_t)(found - rest->ptr) : rest->len;
    *piece = tc_str_slice(*rest, 0, len);
    *rest = tc_str_slice(*rest, len + 1, rest->len);
    return true;
}

char *tc_str_copy(tc_str s)
{
    char *copy = malloc(s.len + 1);

    if (!copy)
        return NULL;
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}
