/* Telling whether a name or a value speaks of a credential. redact.h finds them in running text. */
#ifndef TC_SECRET_H
#define TC_SECRET_H

#include "base/str.h"

/* Hiding costs little and a false report costs trust, so more is hidden than is reported. */
typedef enum {
    TC_SECRET_NONE,
    TC_SECRET_HIDDEN,   /* probably a placeholder or a setting: hidden, and not reported */
    TC_SECRET_POSSIBLE, /* it looks random, or its name could mean something else */
    TC_SECRET_CERTAIN,
} tc_secret_grade;

/* What a value is, given the variable, header, key or option that it is the value of. */
tc_secret_grade tc_secret_by_name(tc_str name, tc_str value);

/* The same for a value that stands where only a credential can, such as a password in a URL. */
tc_secret_grade tc_secret_by_place(tc_str value);

/* Whether a name alone suggests that its value is a credential. */
bool tc_secret_name(tc_str name);

/* The length of the key in a well-known format that `text` starts with, or 0. */
size_t tc_secret_format(const char **kind, tc_str text);

/*
 * Writes as many bytes as the value has. They keep its punctuation and the marks of a well-known
 * format, and its other letters and digits give way to ones that depend on the seed.
 */
void tc_secret_stand_in(char *out, tc_str value, unsigned seed);

/* Whether a run of letters, digits, `_` and `-` reads as generated rather than written. */
bool tc_secret_is_opaque(tc_str word);

bool tc_secret_is_word_char(char c);

#endif
