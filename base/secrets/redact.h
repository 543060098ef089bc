/* Finding credentials in URLs, command lines, headers and other text, and taking them out. */
#ifndef TC_REDACT_H
#define TC_REDACT_H

#include <jansson.h>

#include "base/buf.h"
#include "base/map.h"
#include "base/secrets/secret.h"

#define TC_REDACTED "[redacted]"

enum { TC_MAX_SECRETS = 4096 };

typedef struct {
    size_t start, end;
    tc_secret_grade grade;
    const char *kind; /* such as "a GitHub token"; NULL when only its name tells */
    bool by_look;     /* nothing but its randomness tells, and a digest has that too */
} tc_secret;

/*
 * Visits the credentials in a text from left to right, in linear time. `name` is the key that the
 * text is the value of, or the option before it on a command line; it may be empty.
 */
typedef void tc_secret_visit(const tc_secret *secret, void *context);
void tc_secrets_each(tc_str name, tc_str text, tc_secret_visit *visit, void *context);

/* Values known to be secret, so that they are also hidden where nothing marks them. Start as {0}.
 */
typedef struct {
    tc_map values;    /* to the next value with the same first bytes, counted from 1 */
    tc_map starts;    /* from those bytes to the first such value */
    tc_status status; /* TC_ENOMEM, or TC_ELIMIT beyond TC_MAX_SECRETS: some were not kept */
} tc_secrets;

/* Short values and plain words are left out: hiding "postgres" everywhere would give it away. */
void tc_secrets_add(tc_secrets *known, tc_str value);

/* Adds the value of a cookie that is written as "name=value". */
void tc_secrets_add_cookie(tc_secrets *known, tc_str cookie);

/* `more` may be NULL. */
void tc_secrets_merge(tc_secrets *known, const tc_secrets *more);

/* Adds to `found` the known values that a string or key holds. */
void tc_secrets_within(tc_secrets *found, const tc_secrets *known, const json_t *value);

/* Adds what tc_secrets_each finds. */
void tc_secrets_learn(tc_secrets *known, tc_str name, tc_str text);
tc_status tc_secrets_status(const tc_secrets *known, tc_error *err);
void tc_secrets_free(tc_secrets *known);

/* Appends the text with TC_REDACTED in place of whatever may be a credential. */
void tc_redact(tc_buf *out, tc_str text);

/* The same, with a name as for tc_secrets_each. `known` may be NULL. */
void tc_redact_named(tc_buf *out, const tc_secrets *known, tc_str name, tc_str text);

/*
 * For prose, in which "token: the one to swap" is no credential: overwrites known values and keys
 * of well-known formats with stars, so that offsets into the text stay right.
 */
void tc_redact_prose(char *text, size_t len, const tc_secrets *known);

/* A copy without the known values in any string or key. NULL when memory runs out. */
json_t *tc_redact_json(const json_t *value, const tc_secrets *known);

typedef struct {
    tc_str value;
    unsigned stand_in; /* 0 for TC_REDACTED, else the seed of tc_secret_stand_in */
} tc_echo;

/* The same, with a choice for each value. The list ends with {0}. */
json_t *tc_replace_json(const json_t *value, const tc_echo *echoes);

#endif
