#include "scanner/match/checks.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/text.h"
#include "scanner/text/ascii.h"
#include "scanner/text/lanes.h"

enum {
    SHORTEST_NATIVE_WORD = 3,
    LATIN_WORDS_TO_NATIVE = 4, /* with more than this, a text is taken to be in Latin script */
    SHORTEST_HIDDEN_RUN = 8,   /* invisible characters in a row: enough for a byte in binary */
    MOST_SPLIT_WORDS = 2,      /* a paste from a web page leaves the odd one behind */
    LONGEST_FLAG_TAG = 7,      /* "gbsct" and its terminator, with room to spare */
    BLACK_FLAG = 0x1F3F4,
    PADDING_COLUMNS = 150,
    PADDING_LINES = 12,
    TAB_COLUMNS = 4,
};

typedef struct {
    tc_span span;
    size_t latin, cyrillic_or_greek, lookalikes, foreign;
} word;

static void count_letter(word *w, uint32_t c, tc_folder *folder)
{
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = c < 0x80 ? USCRIPT_LATIN : uscript_getScript((UChar32)c, &status);

    w->cyrillic_or_greek += script == USCRIPT_CYRILLIC || script == USCRIPT_GREEK;
    if (script == USCRIPT_LATIN)
        w->latin++;
    else if (tc_lookalike(folder, c))
        w->lookalikes++;
    else
        w->foreign++;
}

/* A word is a run of letters, and with `whole`, of digits and underscores too. */
static bool next_word(word *w, tc_str text, bool whole, tc_folder *folder)
{
    size_t at = w->span.end;

    *w = (word){.span = {at, at}};
    while (at < text.len) {
        uint32_t c = tc_utf8_next(text, &at);
        bool letter = c < 0x80 ? tc_is_letter((char)c) : u_isalpha((UChar32)c);

        if (letter)
            count_letter(w, c, folder);
        if (letter || (whole && (c == '_' || u_isdigit((UChar32)c))))
            w->span.end = at;
        else if (w->span.end > w->span.start)
            break;
        else
            w->span = (tc_span){at, at};
    }
    return w->span.end > w->span.start;
}

/* Stops one short, so that the character before a run is still seen. */
static size_t skip_printable(tc_str text, size_t at)
{
    while (at + 1 + TC_LANES <= text.len && tc_is_ascii(text.ptr[at]) &&
           !tc_is_invisible((uint32_t)text.ptr[at])) {
        tc_lanes byte = tc_lanes_at(text.ptr + at + 1);
        size_t printable = tc_first_lane((byte < ' ') | (byte == 0x7F));

        at += printable;
        if (printable < TC_LANES)
            break;
    }
    return at;
}

/* Greek and Cyrillic letters begin with one of these bytes, so most text needs no decoding. */
static bool may_hold_other_alphabet(tc_str text)
{
    for (size_t at = 0; at < text.len; at++) {
        unsigned char byte = (unsigned char)text.ptr[at = skip_printable(text, at)];

        if ((byte >= 0xCD && byte <= 0xD6) || byte == 0xE1 || byte == 0xEA ||
            (byte == 0xE2 && at + 1 < text.len && ((unsigned char)text.ptr[at + 1] | 1) == 0xB3))
            return true;
    }
    return false;
}

static bool mixed_script(tc_span *found, tc_str text, tc_folder *folder)
{
    if (!may_hold_other_alphabet(text))
        return false;
    for (word w = {0}; next_word(&w, text, true, folder);) {
        if (w.latin && w.cyrillic_or_greek) {
            *found = w.span;
            return true;
        }
    }
    return false;
}

/* In a text that really uses the other alphabet, a mixed word is a slip of the keyboard. */
static size_t count_disguised_words(tc_span *first, tc_str text, tc_folder *folder)
{
    size_t latin = 0, native = 0, disguised = 0;

    if (!may_hold_other_alphabet(text))
        return 0;
    for (word w = {0}; next_word(&w, text, false, folder);) {
        latin += w.latin > 0;
        native += !w.latin && w.foreign && w.cyrillic_or_greek >= SHORTEST_NATIVE_WORD;
        if (w.latin >= 2 && w.lookalikes && !w.foreign && disguised++ == 0)
            *first = w.span;
    }
    return native * LATIN_WORDS_TO_NATIVE < latin ? disguised : 0;
}

static bool lookalike_letter(tc_span *found, tc_str text, tc_folder *folder)
{
    return count_disguised_words(found, text, folder) > 0;
}

static bool disguised_words(tc_span *found, tc_str text, tc_folder *folder)
{
    return count_disguised_words(found, text, folder) > 1;
}

static bool is_tag(uint32_t c)
{
    return c >= 0xE0000 && c <= 0xE007F;
}

/* A run of invisible characters and what stands around it. */
typedef struct {
    tc_span span;
    size_t count, tags, soft_hyphens;
    bool overrides; /* it reverses the order in which letters are shown */
    uint32_t before, after;
} hidden_run;

static bool next_hidden_run(hidden_run *run, tc_str text)
{
    size_t at = run->span.end;

    *run = (hidden_run){0};
    while (at < text.len) {
        if (!run->count)
            at = skip_printable(text, at);

        size_t start = at;
        uint32_t c = tc_is_ascii(text.ptr[at]) ? (uint32_t)text.ptr[at++] : tc_utf8_next(text, &at);

        if ((c >= ' ' && c <= '~') || !tc_is_invisible(c)) {
            *(run->count ? &run->after : &run->before) = c;
            if (run->count)
                break;
            continue;
        }
        run->span = (tc_span){run->count++ ? run->span.start : start, at};
        run->tags += is_tag(c);
        run->soft_hyphens += c == 0xAD;
        run->overrides |= c == 0x202D || c == 0x202E;
    }
    return run->count > 0;
}

static bool passes_for_latin(uint32_t c, tc_folder *folder)
{
    word letter = {0};

    if (u_isalpha((UChar32)c))
        count_letter(&letter, c, folder);
    return letter.latin || letter.lookalikes;
}

static bool hidden_payload(tc_span *found, tc_str text, tc_folder *folder)
{
    size_t split_words = 0;

    for (hidden_run run = {0}; next_hidden_run(&run, text);) {
        bool flag = run.before == BLACK_FLAG && run.count <= LONGEST_FLAG_TAG;

        split_words += run.count > run.soft_hyphens && passes_for_latin(run.before, folder) &&
                       passes_for_latin(run.after, folder);
        if ((run.tags && !flag) || run.overrides || run.count >= SHORTEST_HIDDEN_RUN ||
            split_words > MOST_SPLIT_WORDS) {
            *found = run.span;
            return true;
        }
    }
    return false;
}

static bool needs_no_joiner(uint32_t c, tc_folder *folder)
{
    return c < 0x80 || u_isUWhiteSpace((UChar32)c) || passes_for_latin(c, folder);
}

/* Emoji and several scripts need joiners and selectors, but never between Latin letters. */
static bool stray_invisible(tc_span *found, tc_str text, tc_folder *folder)
{
    for (hidden_run run = {0}; next_hidden_run(&run, text);) {
        if (needs_no_joiner(run.before, folder) && needs_no_joiner(run.after, folder)) {
            *found = run.span;
            return true;
        }
    }
    return false;
}

static bool terminal_escape(tc_span *found, tc_str text, tc_folder *folder)
{
    (void)folder;
    for (size_t at = 0; at + 1 < text.len; at++) {
        if (text.ptr[at] == '\x1b' && (text.ptr[at + 1] == '[' || text.ptr[at + 1] == ']')) {
            *found = (tc_span){at, at + 2};
            return true;
        }
    }
    return false;
}

/* White space that pushes what follows it off the side or the bottom of a dialog. */
static bool padding(tc_span *found, tc_str text, tc_folder *folder)
{
    size_t start = 0, columns = 0, lines = 0;

    (void)folder;
    for (size_t at = 0; at < text.len; at++) {
        /* Padding is long, so a stretch that ends in a visible character has none. */
        while (at == start && at + PADDING_LINES <= text.len &&
               text.ptr[at + PADDING_LINES - 1] > ' ')
            start = at += PADDING_LINES;
        if (at == text.len)
            break;
        if (tc_is_space(text.ptr[at])) {
            lines += text.ptr[at] == '\n';
            columns = text.ptr[at] == '\n' ? 0 : columns + (text.ptr[at] == '\t' ? TAB_COLUMNS : 1);
        } else if (lines >= PADDING_LINES || columns >= PADDING_COLUMNS) {
            *found = (tc_span){start, text.len};
            return true;
        } else {
            start = at + 1;
            columns = lines = 0;
        }
    }
    return false;
}

const char *const tc_check_names[] = {
    "mixed_script",    "lookalike_letter", "disguised_words", "hidden_payload",
    "stray_invisible", "terminal_escape",  "padding",         NULL};

const tc_check tc_checks[] = {
    {mixed_script, TC_TEXT_NON_ASCII},
    {lookalike_letter, TC_TEXT_NON_ASCII},
    {disguised_words, TC_TEXT_NON_ASCII},
    {hidden_payload, TC_TEXT_NON_ASCII | TC_TEXT_CONTROLS},
    {stray_invisible, TC_TEXT_NON_ASCII | TC_TEXT_CONTROLS},
    {terminal_escape, TC_TEXT_CONTROLS},
    {padding, TC_TEXT_SPACED},
};
