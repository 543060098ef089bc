#include "scanner/money/tokens.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utf8.h>

#include "base/escape.h"
#include "base/identifier.h"
#include "base/text.h"
#include "scanner/text/ascii.h"

typedef enum { OTHER, LOWER, UPPER, DIGIT, IDEOGRAPH, IGNORED } shape;

typedef struct {
    uint32_t folded;
    shape shape;
} letter;

static letter ascii_letter(uint32_t c)
{
    if (c >= 'a' && c <= 'z')
        return (letter){c, LOWER};
    if (c >= 'A' && c <= 'Z')
        return (letter){c - 'A' + 'a', UPPER};
    return (letter){c, c >= '0' && c <= '9' ? DIGIT : OTHER};
}

static bool is_ideograph(uint32_t c)
{
    return (c >= 0x3041 && c <= 0x30FF && c != 0x30FB) || (c >= 0x3400 && c <= 0x9FFF) ||
           (c >= 0xAC00 && c <= 0xD7A3);
}

/* The ASCII letter under an accented, full-width or styled one; else the character itself. */
static uint32_t plain_form(uint32_t c)
{
    UErrorCode failure = U_ZERO_ERROR;
    const UNormalizer2 *nfkd = unorm2_getNFKDInstance(&failure);
    UChar parts[32];
    int32_t count = unorm2_getDecomposition(nfkd, (UChar32)c, parts, TC_COUNT(parts), &failure);

    return U_SUCCESS(failure) && count > 0 && parts[0] < 0x80 ? parts[0] : c;
}

static letter wide_letter(uint32_t c)
{
    if (is_ideograph(c))
        return (letter){c, IDEOGRAPH};
    if (c == 0x3002 || c == 0xFF01 || c == 0xFF1F) /* full stops that need no blank after them */
        return (letter){'\n', OTHER};
    if (c == 0x3001)
        return (letter){',', OTHER};
    if (c == 0x2013 || c == 0x2014 || c == 0x3010 || c == 0x3011) /* dashes and brackets */
        return (letter){':', OTHER};
    if (c == 0x2019)
        return (letter){'\'', OTHER};
    if (tc_char_is_hidden(c) || u_charType((UChar32)c) == U_NON_SPACING_MARK)
        return (letter){c, IGNORED};
    c = plain_form(c);
    if (c < 0x80)
        return ascii_letter(c);
    if (!u_isalpha((UChar32)c))
        return (letter){' ', OTHER};
    return (letter){(uint32_t)u_tolower((UChar32)c), u_isupper((UChar32)c) ? UPPER : LOWER};
}

/* Reads the character at *at and moves on. The end of the text reads as a blank. */
static inline letter read_letter(tc_str text, size_t *at)
{
    if (*at >= text.len)
        return (letter){' ', OTHER};
    if ((unsigned char)text.ptr[*at] < 0x80)
        return ascii_letter((unsigned char)text.ptr[(*at)++]);
    return wide_letter(tc_utf8_next(text, at));
}

static bool blank_at(tc_str text, size_t at)
{
    return at >= text.len || (unsigned char)text.ptr[at] <= ' ';
}

/* `after` is the place after the mark. "v1.2" and "top-up" have no gap in them. */
static tc_gap gap_of(uint32_t mark, tc_str text, size_t after)
{
    switch (mark) {
    case '\n':
        return TC_GAP_SENTENCE;
    case '.':
    case '!':
    case '?':
    case ';':
        return blank_at(text, after) ? TC_GAP_SENTENCE : TC_GAP_NONE;
    case '-':
        return blank_at(text, after) ? TC_GAP_PAUSE : TC_GAP_NONE;
    case ':':
    case '|':
    case ']':
    case '>':
    case '{': /* "Send {coin, amount}" is how to call the tool */
        return TC_GAP_PAUSE;
    case ',':
    case '/':
    case '&':
        return TC_GAP_COMMA;
    default:
        return TC_GAP_NONE;
    }
}

/* Moves to the next word's first letter, and returns the strongest gap on the way. */
static tc_gap skip_gap(tc_speller *words)
{
    tc_gap strongest = TC_GAP_NONE;

    while (words->at < words->text.len) {
        size_t after = words->at;
        letter next = read_letter(words->text, &after);

        if (next.shape != OTHER && next.shape != IGNORED)
            break;
        words->at = after;
        if (next.folded != ' ' && !words->identifier) {
            tc_gap gap = gap_of(next.folded, words->text, after);

            strongest = gap > strongest ? gap : strongest;
        }
    }
    return strongest;
}

static bool ends_word(const tc_speller *words, shape last, shape next)
{
    if (next == OTHER || next == IDEOGRAPH || last == IDEOGRAPH)
        return true;
    if ((next == DIGIT) != (last == DIGIT))
        return true;
    return words->identifier && next == UPPER && tc_identifier_starts_word(words->text, words->at);
}

static void append(tc_spelling *word, uint32_t c)
{
    uint8_t *bytes = (uint8_t *)word->folded;

    if (word->len + U8_MAX_LENGTH <= sizeof word->folded)
        U8_APPEND_UNSAFE(bytes, word->len, c);
}

/* Most of any word is small ASCII letters, which need no folding and end nothing. */
static inline void append_plain_run(tc_spelling *word, tc_speller *words)
{
    const tc_str text = words->text;
    size_t at = words->at, len = word->len;

    for (; at < text.len && text.ptr[at] >= 'a' && text.ptr[at] <= 'z'; at++)
        if (len + U8_MAX_LENGTH <= sizeof word->folded)
            word->folded[len++] = text.ptr[at];
    words->at = at;
    word->len = len;
}

bool tc_speller_next(tc_speller *words, tc_spelling *out)
{
    size_t start;
    letter last;

    out->gap = skip_gap(words);
    start = words->at;
    if (start >= words->text.len)
        return false;
    last = read_letter(words->text, &words->at);
    out->len = 0;
    out->ideograph = last.shape == IDEOGRAPH;
    append(out, last.folded);
    for (;;) {
        size_t after;
        letter next;

        if (last.shape == LOWER)
            append_plain_run(out, words);
        after = words->at;
        next = read_letter(words->text, &after);
        if (next.shape != IGNORED) {
            if (ends_word(words, last.shape, next.shape))
                break;
            append(out, next.folded);
            last = next;
        }
        words->at = after;
    }
    out->source = (tc_str){words->text.ptr + start, words->at - start};
    return true;
}

static const tc_term unknown_word = {0}, code_word = {.roles = TC_TERM_CODE};

/* In prose, "create_checkout" is another tool or a parameter, and says nothing of this one. */
static bool is_code(const tc_speller *words, tc_str word)
{
    return !words->identifier && ((word.ptr > words->text.ptr && word.ptr[-1] == '_') ||
                                  (words->at < words->text.len && word.ptr[word.len] == '_'));
}

static bool is_ticker(tc_str word)
{
    size_t capitals = 0;

    while (capitals < word.len && tc_is_upper(word.ptr[capitals]))
        capitals++;
    return capitals == word.len && capitals >= 3 && capitals <= 5;
}

static bool is_price(tc_str text, tc_str word)
{
    tc_str before = {text.ptr, (size_t)(word.ptr - text.ptr)};

    return word.ptr[0] >= '0' && word.ptr[0] <= '9' &&
           (tc_str_ends(before, "$") || tc_str_ends(before, "€") || tc_str_ends(before, "£"));
}

/* Finds the longest listed phrase that starts with `first`, and moves `words` past the rest of it.
 */
static void read_phrase(tc_token *token, const tc_lexicon *lexicon, const tc_spelling *first,
                        tc_speller *words)
{
    const tc_term *term = tc_term_find(lexicon, (tc_str){first->folded, first->len});
    char key[TC_MAX_TERM_BYTES + 1 + TC_MAX_WORD_BYTES];
    size_t len = first->len;
    tc_speller ahead = *words;
    tc_spelling next;

    memcpy(key, first->folded, len);
    while (term) {
        tc_str source = {first->source.ptr,
                         (size_t)(ahead.text.ptr + ahead.at - first->source.ptr)};

        if (term->says) {
            token->saying = term;
            token->said = source;
        }
        if (term->listed) {
            token->term = term;
            token->source = source;
            *words = ahead;
        }
        if (!term->continues || !tc_speller_next(&ahead, &next) || next.gap != TC_GAP_NONE)
            break;
        key[len++] = ' ';
        memcpy(key + len, next.folded, next.len);
        len += next.len;
        term = tc_term_find(lexicon, (tc_str){key, len});
    }
}

/* Cuts a word such as "sendtransaction" into a verb and an object, if the lexicon has both. */
static bool unglue(tc_token pair[2], const tc_lexicon *lexicon, const tc_spelling *word)
{
    enum { SHORTEST = 3 };

    if (word->len != word->source.len)
        return false;
    for (size_t cut = SHORTEST; cut + SHORTEST <= word->len; cut++) {
        const tc_term *verb = tc_term_find(lexicon, (tc_str){word->folded, cut});
        const tc_term *object;

        if (!verb || verb->plural || !(verb->verb_of || verb->roles & TC_TERM_READS))
            continue;
        object = tc_term_find(lexicon, (tc_str){word->folded + cut, word->len - cut});
        if (object && object->object_of) {
            pair[0] = (tc_token){.term = verb, .source = tc_str_slice(word->source, 0, cut)};
            pair[1] =
                (tc_token){.term = object, .source = tc_str_slice(word->source, cut, word->len)};
            return true;
        }
    }
    return false;
}

size_t tc_tokenize(tc_token *tokens, size_t cap, const tc_lexicon *lexicon, tc_speller words)
{
    size_t count = 0;
    tc_spelling word;

    while (count < cap && tc_speller_next(&words, &word)) {
        tc_token *token = &tokens[count++];

        *token = (tc_token){&unknown_word, word.source, word.gap, word.ideograph};
        if (is_code(&words, word.source)) {
            tc_speller ahead = words;

            /* It may yet be said: "Returns a checkout_url". */
            if (word.source.ptr == words.text.ptr || word.source.ptr[-1] != '_')
                read_phrase(token, lexicon, &word, &ahead);
            token->term = &code_word;
            token->source = word.source;
        } else {
            read_phrase(token, lexicon, &word, &words);
        }
        if (token->term != &unknown_word)
            continue;
        if (words.identifier)
            count += count < cap && unglue(token, lexicon, &word);
        else if (lexicon->ticker && is_ticker(word.source))
            token->term = lexicon->ticker;
        else if (lexicon->price && is_price(words.text, word.source))
            token->term = lexicon->price;
    }
    return count;
}

const tc_token *tc_find_role(const tc_token *tokens, size_t count, unsigned roles)
{
    for (size_t i = 0; i < count; i++)
        if (tokens[i].term->roles & roles)
            return &tokens[i];
    return NULL;
}
