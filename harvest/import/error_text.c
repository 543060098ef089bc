/* From another program's error message to an outcome. */
#include <ctype.h>

#include "harvest/import/importer.h"

/* Beyond this, a message is mostly the page that the server sent. */
enum { SEARCHED_BYTES = 1000, MAX_STATUS_GAP = 6 };

/* A space stands for "_" and "-" too. */
static const struct {
    const char *phrase;
    tc_outcome outcome;
} phrases[] = {
    {"auth required", TC_OUTCOME_AUTH_REQUIRED},
    {"unauthori", TC_OUTCOME_AUTH_REQUIRED},
    {"unauthenticated", TC_OUTCOME_AUTH_REQUIRED},
    {"authenticat", TC_OUTCOME_AUTH_REQUIRED},
    {"authorization", TC_OUTCOME_AUTH_REQUIRED},
    {"forbidden", TC_OUTCOME_AUTH_REQUIRED},
    {"oauth", TC_OUTCOME_AUTH_REQUIRED},
    {"api key", TC_OUTCOME_AUTH_REQUIRED},
    {"invalid token", TC_OUTCOME_AUTH_REQUIRED},
    {"payment required", TC_OUTCOME_PAYMENT_REQUIRED},
    {"x402", TC_OUTCOME_PAYMENT_REQUIRED},
    {"timeout", TC_OUTCOME_TIMEOUT},
    {"timed out", TC_OUTCOME_TIMEOUT},
    {"timedout", TC_OUTCOME_TIMEOUT},
    {"deadline", TC_OUTCOME_TIMEOUT},
    {"skipped", TC_OUTCOME_SKIPPED},
    {"stdio only", TC_OUTCOME_SKIPPED},
    {"no server url", TC_OUTCOME_SKIPPED},
    {"no endpoint", TC_OUTCOME_SKIPPED},
    {"bad reply", TC_OUTCOME_BAD_REPLY},
    {"bad request", TC_OUTCOME_BAD_REPLY},
    {"invalid", TC_OUTCOME_BAD_REPLY},
    {"malformed", TC_OUTCOME_BAD_REPLY},
    {"unexpected token", TC_OUTCOME_BAD_REPLY},
    {"expecting value", TC_OUTCOME_BAD_REPLY},
    {"parse", TC_OUTCOME_BAD_REPLY},
    {"decode", TC_OUTCOME_BAD_REPLY},
    {"json", TC_OUTCOME_BAD_REPLY},
    {"method not", TC_OUTCOME_BAD_REPLY},
    {"cannot connect", TC_OUTCOME_UNREACHABLE},
    {"refused", TC_OUTCOME_UNREACHABLE},
    {"enotfound", TC_OUTCOME_UNREACHABLE},
    {"resolve", TC_OUTCOME_UNREACHABLE},
    {"certificate", TC_OUTCOME_UNREACHABLE},
    {"too many requests", TC_OUTCOME_UNREACHABLE},
    {"rate limit", TC_OUTCOME_UNREACHABLE},
};

static bool has_phrase_at(tc_str text, size_t at, const char *phrase)
{
    for (; *phrase; phrase++, at++) {
        int c = at < text.len ? tolower((unsigned char)text.ptr[at]) : 0;

        if ((c == '_' || c == '-' ? ' ' : c) != *phrase)
            return false;
    }
    return true;
}

static bool is_alnum_at(tc_str text, size_t at)
{
    return at < text.len && isalnum((unsigned char)text.ptr[at]);
}

/* "HTTP 401", "status code (401)" and a leading "401" name a status; "host:443" does not. */
static bool follows_status_word(tc_str text, size_t at)
{
    static const char *const words[] = {"http", "status", "code", "error"};
    size_t end = at;

    while (end > 0 && at - end < MAX_STATUS_GAP && !isalpha((unsigned char)text.ptr[end - 1]))
        end--;
    for (size_t i = 0; i < TC_COUNT(words); i++) {
        size_t len = strlen(words[i]);

        if (end >= len && has_phrase_at(text, end - len, words[i]))
            return true;
    }
    return at == 0;
}

static int find_status(tc_str text)
{
    for (size_t at = 0; at + 3 <= text.len; at++) {
        const char *digits = text.ptr + at;

        if ((digits[0] == '4' || digits[0] == '5') && isdigit((unsigned char)digits[1]) &&
            isdigit((unsigned char)digits[2]) && !is_alnum_at(text, at + 3) &&
            (at == 0 || !isdigit((unsigned char)digits[-1])) && follows_status_word(text, at))
            return (digits[0] - '0') * 100 + (digits[1] - '0') * 10 + digits[2] - '0';
    }
    return 0;
}

tc_outcome tc_outcome_of_error(tc_str error)
{
    tc_str text = tc_str_slice(error, 0, SEARCHED_BYTES);
    int status = find_status(text);

    if (status)
        return tc_outcome_of_status(status);

    /* The earliest phrase decides: later ones are often in a host's name or a quoted page. */
    for (size_t at = 0; at < text.len; at++) {
        for (size_t i = 0; i < TC_COUNT(phrases); i++) {
            if (has_phrase_at(text, at, phrases[i].phrase))
                return phrases[i].outcome;
        }
    }
    return TC_OUTCOME_UNREACHABLE;
}
