#include "scanner/learned/language.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include "base/text.h"
#include "scanner/text/ascii.h"

enum { FEWEST_LETTERS = 8, FEWEST_WORDS = 5 };

static bool is_in_another_script(tc_str text)
{
    size_t letters = 0, others = 0;

    if (tc_text_is_ascii(text))
        return false;
    for (size_t at = 0; at < text.len;) {
        UErrorCode error = U_ZERO_ERROR;
        UChar32 c = (UChar32)tc_utf8_next(text, &at);

        if (u_isalpha(c)) {
            letters++;
            others += uscript_getScript(c, &error) != USCRIPT_LATIN;
        }
    }
    return others >= FEWEST_LETTERS && 3 * others > letters;
}

/* Takes the next word of two letters or more off the text. Identifiers and code are no words. */
static bool next_word(tc_str *rest, tc_str *word)
{
    while (rest->len > 0) {
        size_t end = 0, at = 0, letters = 0;

        while (end < rest->len && !tc_is_space(rest->ptr[end]))
            end++;
        *word = tc_str_slice(*rest, 0, end);
        *rest = tc_str_slice(*rest, end + 1, rest->len);
        if (end > 0 && strchr(".,:;!?", word->ptr[end - 1]))
            word->len--;
        while (at < word->len && letters != SIZE_MAX)
            letters = u_isalpha((UChar32)tc_utf8_next(*word, &at)) ? letters + 1 : SIZE_MAX;
        if (letters >= 2 && letters != SIZE_MAX)
            return true;
    }
    return false;
}

/* Short words, in lower case with zeros after them. */
typedef char short_word[8];

static const short_word english[] = {"the",  "of",   "and", "to",   "for",  "with", "is", "are",
                                     "this", "that", "you", "your", "from", "or",   "by", "it",
                                     "if",   "not",  "be",  "on",   "as",   "when"};

/* Common in other languages, and yet a single piece of the vocabulary. */
static const short_word borrowed[] = {
    "de",  "la",  "el",  "los", "las",  "del",  "para", "una",   "por", "con", "que", "en",  "le",
    "les", "des", "une", "du",  "et",   "un",   "est",  "pour",  "der", "die", "das", "und", "den",
    "mit", "ein", "von", "il",  "di",   "da",   "em",   "um",    "het", "van", "dan", "se",  "al",
    "dos", "ist", "zu",  "sur", "dans", "avec", "che",  "della", "een", "uma", "eine"};

static bool is_among(const short_word *list, size_t count, tc_str word)
{
    short_word key = {0};

    if (word.len >= sizeof key)
        return false;
    for (size_t i = 0; i < word.len; i++)
        key[i] = tc_to_lower(word.ptr[i]);
    for (size_t i = 0; i < count; i++)
        if (memcmp(list[i], key, sizeof key) == 0)
            return true;
    return false;
}

/* In Latin letters, it goes by the commonest words, and then by how many others are unknown. */
bool tc_is_foreign(tc_str sentence, tc_pieces *scratch)
{
    size_t words = 0, common = 0, alien = 0, unknown = 0;
    tc_str word;

    if (is_in_another_script(sentence))
        return true;
    for (tc_str rest = sentence; next_word(&rest, &word); words++) {
        if ((common += is_among(english, TC_COUNT(english), word)) > 1)
            return false;
        alien += is_among(borrowed, TC_COUNT(borrowed), word);
    }
    if (words < FEWEST_WORDS || common > alien)
        return false;
    if (common == 0 && alien >= 2)
        return true;
    for (tc_str rest = sentence; next_word(&rest, &word);) {
        tc_pieces_of(scratch, word);
        unknown += scratch->count > 1;
    }
    return 2 * (alien + unknown) >= words;
}
