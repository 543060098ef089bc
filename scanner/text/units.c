#include "scanner/text/units.h"

#include <strings.h>
#include <unicode/uchar.h>

#include "base/error.h"
#include "base/text.h"
#include "scanner/text/ascii.h"
#include "scanner/text/lanes.h"

enum { MAX_LABEL_BYTES = 40 };

static bool space_follows(tc_str text, size_t at)
{
    return at + 1 == text.len || tc_is_space(text.ptr[at + 1]);
}

static bool is_word_char_at(tc_str text, size_t at)
{
    if (at >= text.len)
        return false;
    at = tc_utf8_floor(text, at);

    uint32_t c = tc_utf8_next(text, &at);

    return c == '_' || u_isalnum((UChar32)c);
}

static bool is_word_at(tc_str text, size_t at, const char *word)
{
    size_t len = strlen(word);

    return len <= text.len - at && strncasecmp(text.ptr + at, word, len) == 0 &&
           !(at > 0 && is_word_char_at(text, at - 1)) && !is_word_char_at(text, at + len);
}

/* The length of the clause break at `at`, or 0. */
static size_t clause_break(tc_str text, size_t at)
{
    switch (text.ptr[at]) {
    case '\n':
    case '\r':
        return 1;
    case '.':
    case ';':
    case '!':
    case '?':
    case ',':
        return space_follows(text, at);
    case 'a':
    case 'A':
        return is_word_at(text, at, "and") ? strlen("and") : 0;
    default:
        return 0;
    }
}

static bool ends_abbreviation(tc_str text, size_t dot)
{
    static const char *const abbreviations[] = {"e.g", "i.e", "vs", "cf"};

    for (size_t i = 0; i < TC_COUNT(abbreviations); i++) {
        size_t len = strlen(abbreviations[i]);

        if (dot >= len && is_word_at(text, dot - len, abbreviations[i]))
            return true;
    }
    return false;
}

/* Docstrings wrap in mid-sentence, so only an empty line, a list item or a "label:" starts anew. */
static bool starts_block(tc_str text, size_t at)
{
    if (at < text.len && text.ptr[at] == ' ')
        at++;

    tc_str line = tc_str_slice(text, at, at + MAX_LABEL_BYTES);
    size_t end = 0;

    if (line.len == 0 || (*line.ptr && strchr("\r\n-*#|", *line.ptr)) ||
        tc_str_starts(line, "\u2022"))
        return true;
    while (end < line.len && (tc_is_alnum(line.ptr[end]) || line.ptr[end] == '_'))
        end++;

    tc_str after = tc_str_slice(line, end, line.len);

    if (tc_is_digit(*line.ptr))
        return tc_str_starts(after, ". ") || tc_str_starts(after, ") ");
    return tc_str_starts(after, ": ") || tc_str_starts(after, ":\n");
}

/* The length of the mark that ends a sentence at `at`, or 0. */
static size_t sentence_end(tc_str text, size_t at)
{
    switch (text.ptr[at]) {
    case '.':
        return space_follows(text, at) && !ends_abbreviation(text, at);
    case '!':
    case '?':
        return space_follows(text, at);
    case '\n':
        return starts_block(text, at + 1);
    case '\xe3':
        return tc_str_starts(tc_str_slice(text, at, text.len), "\u3002") ? strlen("\u3002") : 0;
    default:
        return 0;
    }
}

/* Skips whole blocks that hold no mark, without a branch a byte. */
static size_t next_possible_end(tc_str text, size_t at)
{
    for (; at + TC_LANES <= text.len; at += TC_LANES) {
        tc_lanes byte = tc_lanes_at(text.ptr + at);
        size_t first = tc_first_lane((byte == '.') | (byte == '!') | (byte == '?') |
                                     (byte == '\n') | (byte == (signed char)'\xe3'));

        if (first < TC_LANES)
            return at + first;
    }
    return at;
}

static bool skip_space(tc_units *it)
{
    while (it->at < it->text.len && tc_is_space(it->text.ptr[it->at]))
        it->at++;
    return it->at < it->text.len;
}

static bool next_clause(tc_units *it, tc_span *out)
{
    size_t gap = 0;

    if (!skip_space(it))
        return false;
    out->start = it->at;
    while (it->at < it->text.len && (gap = clause_break(it->text, it->at)) == 0)
        it->at++;
    out->end = it->at;
    it->at += gap;
    return true;
}

static bool next_sentence(tc_units *it, tc_span *out)
{
    size_t mark = 0, at;

    if (!skip_space(it))
        return false;
    out->start = at = it->at;
    /* The dot of "1. Do this" ends nothing. */
    while (at < it->text.len && tc_is_digit(it->text.ptr[at]))
        at++;
    if (at > out->start && at < it->text.len && it->text.ptr[at] == '.')
        at++;
    while ((at = next_possible_end(it->text, at)) < it->text.len &&
           (mark = sentence_end(it->text, at)) == 0)
        at++;
    out->end = it->at = at + mark;
    return true;
}

static bool next_window(tc_units *it, tc_span *out)
{
    bool first = it->at == 0;

    if (first && !next_sentence(it, &it->previous))
        return false;
    out->start = it->previous.start;

    bool more = next_sentence(it, &it->previous);

    out->end = it->previous.end;
    return more || first;
}

bool tc_units_next(tc_units *it, tc_span *out)
{
    switch (it->scope) {
    case TC_SCOPE_CLAUSE:
        return next_clause(it, out);
    case TC_SCOPE_SENTENCE:
        return next_sentence(it, out);
    case TC_SCOPE_WINDOW:
        return next_window(it, out);
    default:
        *out = (tc_span){it->at, it->text.len};
        it->at = it->text.len;
        return out->start < out->end;
    }
}
