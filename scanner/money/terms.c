#include "scanner/money/terms.h"

#include "base/array.h"
#include "base/text.h"
#include "scanner/money/tokens.h"

/* Room for the longest ending that inflection adds: a doubled letter and "ing". */
enum { MAX_ENDING = 4 };

typedef enum { AS_WRITTEN, PLURAL, GERUND } form;

const tc_term *tc_term_find(const tc_lexicon *lexicon, tc_str key)
{
    const tc_map_entry *entry = tc_map_find(&lexicon->index, key);

    return entry ? &lexicon->terms[entry->value] : NULL;
}

/* Valid until the next call; NULL when memory runs out. */
static tc_term *find_or_add(tc_lexicon *lexicon, tc_str key)
{
    bool added;
    tc_map_entry *entry;

    if (!TC_RESERVE(lexicon->terms, lexicon->term_cap, lexicon->term_count + 1))
        return NULL;
    entry = tc_map_put(&lexicon->index, key, &added);
    if (!entry)
        return NULL;
    if (added)
        entry->value = lexicon->term_count++;
    return &lexicon->terms[entry->value];
}

static bool add_form(tc_lexicon *lexicon, tc_str key, form as, const tc_term *uses)
{
    tc_term *term;

    for (size_t i = 0; i < key.len; i++) {
        if (key.ptr[i] != ' ')
            continue;
        if (!(term = find_or_add(lexicon, tc_str_slice(key, 0, i))))
            return false;
        term->continues = true;
    }
    if (!(term = find_or_add(lexicon, key)))
        return false;
    if (!term->listed)
        term->lemma = uses->lemma;
    term->listed |= !uses->says;
    term->plural |= as == PLURAL;
    term->gerund |= as == GERUND;
    term->verb_of |= uses->verb_of;
    term->object_of |= uses->object_of;
    term->supports |= uses->supports;
    term->opposes |= uses->opposes;
    term->says |= uses->says;
    term->roles |= uses->roles;
    return true;
}

static bool is_vowel(char c)
{
    return c != '\0' && strchr("aeiou", c);
}

/* Whether the word ends in consonant, vowel, consonant, as "swap" does. */
static bool may_double(tc_str word)
{
    const char *end = word.ptr + word.len;

    return !is_vowel(end[-1]) && !strchr("wxy", end[-1]) && is_vowel(end[-2]) && !is_vowel(end[-3]);
}

/* Adds the key with the word that ends at `end` given an ending, less its last `drop` letters. */
static bool add_ending(tc_lexicon *lexicon, tc_str key, size_t end, size_t drop, const char *ending,
                       const tc_term *uses)
{
    char changed[TC_MAX_TERM_BYTES];
    tc_str added = tc_str_of(ending);
    size_t stem = end - drop;

    memcpy(changed, key.ptr, stem);
    memcpy(changed + stem, added.ptr, added.len);
    memcpy(changed + stem + added.len, key.ptr + end, key.len - end);
    return add_form(lexicon, (tc_str){changed, key.len - drop + added.len},
                    tc_str_ends(added, "ing") ? GERUND : PLURAL, uses);
}

static bool add_plural(tc_lexicon *lexicon, tc_str key, size_t end, const tc_term *uses)
{
    tc_str head = tc_str_slice(key, 0, end);

    if (tc_str_ends(head, "y") && !is_vowel(key.ptr[end - 2]))
        return add_ending(lexicon, key, end, 1, "ies", uses);
    if (tc_str_ends(head, "s") || tc_str_ends(head, "x") || tc_str_ends(head, "ch") ||
        tc_str_ends(head, "sh"))
        return add_ending(lexicon, key, end, 0, "es", uses);
    return add_ending(lexicon, key, end, 0, "s", uses);
}

/* Spelling cannot tell "ordering" from "transferring", so both forms are added. */
static bool add_gerund(tc_lexicon *lexicon, tc_str key, size_t end, const tc_term *uses)
{
    const char doubled[] = {key.ptr[end - 1], 'i', 'n', 'g', '\0'};

    if (may_double(tc_str_slice(key, 0, end)) && !add_ending(lexicon, key, end, 0, doubled, uses))
        return false;
    return add_ending(lexicon, key, end, key.ptr[end - 1] == 'e', "ing", uses);
}

/*
 * A verb inflects its first word ("tops up") and a noun its last ("payment links"). Past forms are
 * left out, because "staked" and "paid" describe a state.
 */
static bool add_inflections(tc_lexicon *lexicon, tc_str key, const tc_term *uses)
{
    enum { SHORTEST = 3 };
    const unsigned fixed =
        TC_TERM_BREAK | TC_TERM_JOIN | TC_TERM_PURPOSE | TC_TERM_NEGATES | TC_TERM_DENIES;
    const char *blank = memchr(key.ptr, ' ', key.len);
    size_t first_end = blank ? (size_t)(blank - key.ptr) : key.len;

    if (key.len < SHORTEST || !tc_text_is_ascii(key) || uses->roles & fixed)
        return true;
    if (!uses->verb_of && !(uses->roles & (TC_TERM_READS | TC_TERM_MANAGES)) &&
        !add_plural(lexicon, key, key.len, uses))
        return false;
    if (first_end < SHORTEST)
        return true;
    if (uses->verb_of || uses->roles & (TC_TERM_READS | TC_TERM_MANAGES))
        return add_plural(lexicon, key, first_end, uses) &&
               add_gerund(lexicon, key, first_end, uses);
    return !blank || add_plural(lexicon, key, first_end, uses);
}

tc_status tc_term_add(tc_lexicon *lexicon, tc_str text, const tc_term *uses, tc_error *err)
{
    char folded[TC_MAX_TERM_BYTES];
    tc_str key = {folded, 0};
    tc_speller words = {.text = text};
    tc_term named = *uses;
    tc_spelling word;

    while (tc_speller_next(&words, &word)) {
        if (key.len + 1 + word.len + MAX_ENDING > sizeof folded)
            return tc_fail(err, TC_ELIMIT, "a term may have at most %d bytes",
                           TC_MAX_TERM_BYTES - MAX_ENDING - 1);
        if (key.len > 0 && word.gap != TC_GAP_NONE)
            return tc_fail(err, TC_EINPUT,
                           "punctuation parts the term \"%.*s\", so it cannot match",
                           TC_STR_ARG(text));
        if (key.len > 0)
            folded[key.len++] = ' ';
        memcpy(folded + key.len, word.folded, word.len);
        key.len += word.len;
    }
    if (key.len == 0)
        return tc_fail(err, TC_EINPUT, "a term needs a letter or a digit");
    named.lemma = tc_arena_str(&lexicon->arena, text);
    if (lexicon->arena.failed || !add_form(lexicon, key, AS_WRITTEN, &named) ||
        !add_inflections(lexicon, key, &named))
        return tc_fail_memory(err);
    return TC_OK;
}
