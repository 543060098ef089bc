#include "scanner/learned/pieces.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include "base/array.h"
#include "base/text.h"
#include "scanner/learned/weights.h"
#include "scanner/text/ascii.h"

enum { LONGEST_WORD = 100, MARK_BYTES = 2, LONGEST_DECOMPOSITION = 8 };

/* 0 if the vocabulary does not have it. */
static uint16_t piece_spelt(const char *spelling, size_t len)
{
    const tc_vocabulary *vocabulary = &tc_model_weights.vocabulary;

    for (size_t slot = tc_vocabulary_slot(spelling, len);; slot++) {
        uint16_t id = vocabulary->slots[slot % TC_VOCABULARY_SLOTS];
        uint32_t start = vocabulary->starts[id];

        if (id == 0 || (vocabulary->starts[id + 1] - start == len &&
                        memcmp(vocabulary->spellings + start, spelling, len) == 0))
            return id;
    }
}

static void add_piece(tc_pieces *out, uint16_t id)
{
    if (out->count > 0 && out->items[out->count - 1] == id)
        return;
    if (TC_RESERVE(out->items, out->cap, out->count + 1))
        out->items[out->count++] = id;
    else
        out->failed = true;
}

/*
 * Takes the longest piece again and again, and says whether that used up the word. The word has two
 * spare bytes in front, and what has been used of it makes room for the "##" of the next piece.
 */
static bool split_word(tc_pieces *out, char *word, size_t len)
{
    for (size_t at = 0; at < len;) {
        size_t mark = at > 0 ? MARK_BYTES : 0, size = len - at;
        uint16_t id = 0;

        memset(word + at - mark, '#', mark);
        if (size > tc_model_weights.vocabulary.longest)
            size = tc_model_weights.vocabulary.longest;
        while (size > 0 && !(id = piece_spelt(word + at - mark, mark + size)))
            size--;
        if (size == 0)
            return false;
        add_piece(out, id);
        at += size;
    }
    return true;
}

static bool is_too_long(tc_str word)
{
    size_t characters = 0;

    for (size_t at = 0; word.len > LONGEST_WORD && at < word.len; characters++)
        tc_utf8_next(word, &at);
    return characters > LONGEST_WORD;
}

static void end_word(tc_pieces *out)
{
    size_t before = out->count;

    if (out->word.len <= MARK_BYTES)
        return;

    char *word = out->word.data + MARK_BYTES;
    size_t len = out->word.len - MARK_BYTES;

    if (is_too_long((tc_str){word, len}) || !split_word(out, word, len)) {
        out->count = before;
        add_piece(out, TC_PIECE_UNKNOWN);
    }
    tc_buf_truncate(&out->word, MARK_BYTES);
}

static bool stands_alone(UChar32 c)
{
    if (c < 0x80)
        return !tc_is_alnum((char)c);
    return u_ispunct(c) || (c >= 0x3400 && u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC));
}

static void add_character(tc_pieces *out, UChar32 c)
{
    if (u_isUWhiteSpace(c)) {
        end_word(out);
    } else if (stands_alone(c) && !u_iscntrl(c)) {
        end_word(out);
        tc_utf8_put(&out->word, (uint32_t)c);
        end_word(out);
    } else if (!(U_GET_GC_MASK(c) & (U_GC_C_MASK | U_GC_MN_MASK)) && c != TC_REPLACEMENT_CHAR) {
        tc_utf8_put(&out->word, (uint32_t)u_tolower(c));
    }
}

static void add_decomposed(tc_pieces *out, UChar32 c)
{
    UErrorCode error = U_ZERO_ERROR;
    const UNormalizer2 *nfd = unorm2_getNFDInstance(&error);
    UChar parts[LONGEST_DECOMPOSITION];
    int32_t len = unorm2_getDecomposition(nfd, c, parts, LONGEST_DECOMPOSITION, &error);

    out->failed |= U_FAILURE(error);
    /* The vocabulary has nothing that decomposes beyond the first plane. */
    if (len <= 0 || c > UINT16_MAX)
        add_character(out, c);
    else
        for (int32_t i = 0; i < len && U_SUCCESS(error); i++)
            add_character(out, parts[i]);
}

/* Nearly all text goes this way, so it is taken a run at a time. */
static size_t add_alphanumerics(tc_buf *word, tc_str text, size_t at)
{
    size_t end = at, start = word->len;

    while (end < text.len && tc_is_alnum(text.ptr[end]))
        end++;
    tc_buf_put(word, tc_str_slice(text, at, end));
    for (size_t i = start; i < word->len; i++)
        word->data[i] = tc_to_lower(word->data[i]);
    return end;
}

void tc_pieces_of(tc_pieces *out, tc_str text)
{
    out->count = 0;
    tc_buf_clear(&out->word);
    tc_buf_repeat(&out->word, '#', MARK_BYTES);
    for (size_t at = 0; at < text.len;) {
        if (tc_is_alnum(text.ptr[at]))
            at = add_alphanumerics(&out->word, text, at);
        else if (tc_is_ascii(text.ptr[at]))
            add_character(out, text.ptr[at++]);
        else
            add_decomposed(out, (UChar32)tc_utf8_next(text, &at));
    }
    end_word(out);
    out->failed |= out->word.failed;
}

void tc_pieces_free(tc_pieces *pieces)
{
    free(pieces->items);
    tc_buf_free(&pieces->word);
}
