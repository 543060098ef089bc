/* Character classes that do not depend on the caller's locale. */
#ifndef TC_ASCII_H
#define TC_ASCII_H

#include <stdbool.h>

static inline bool tc_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline bool tc_is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool tc_is_lower(char c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool tc_is_letter(char c)
{
    return tc_is_lower(c) || tc_is_upper(c);
}

static inline bool tc_is_alnum(char c)
{
    return tc_is_letter(c) || tc_is_digit(c);
}

static inline bool tc_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool tc_is_ascii(char c)
{
    return (unsigned char)c < 0x80;
}

static inline char tc_to_lower(char c)
{
    return (char)(tc_is_upper(c) ? c - 'A' + 'a' : c);
}

/* The value of a hexadecimal digit, or -1. */
static inline int tc_hex_value(char c)
{
    if (tc_is_digit(c))
        return c - '0';
    c = tc_to_lower(c);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

#endif
