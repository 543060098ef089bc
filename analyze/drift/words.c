#include "analyze/drift/words.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/text.h"

/* With so many cells, no common subsequence is longer than 1,000 words. */
enum { MAX_TABLE_CELLS = 1000000, FIRST_IDEOGRAPH = 0x2E80 };

typedef struct {
    tc_str whole; /* with the space in front */
    tc_str compared;
} word;

typedef struct {
    word *items;
    size_t count, cap;
} words;

/* A punctuation mark is a word, and so is each character of scripts that have no spaces. */
static size_t word_end(tc_str text, size_t start)
{
    size_t at = start;

    while (at < text.len && !isspace((unsigned char)text.ptr[at])) {
        size_t here = at;
        uint32_t c = tc_utf8_next(text, &at);

        if (c >= FIRST_IDEOGRAPH || (c < 0x80 && c != '_' && ispunct((int)c)))
            return here > start ? here : at;
    }
    return at;
}

static bool split(words *out, tc_str text, bool with_space)
{
    out->count = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;

        while (start < text.len && isspace((unsigned char)text.ptr[start]))
            start++;
        size_t end = word_end(text, start);
        if (!TC_RESERVE(out->items, out->cap, out->count + 1))
            return false;
        out->items[out->count++] =
            (word){tc_str_slice(text, at, end), tc_str_slice(text, with_space ? at : start, end)};
        at = end;
    }
    return true;
}

static bool same(const word *a, const word *b)
{
    return tc_str_equal(a->compared, b->compared);
}

static bool add(tc_word_diff *diff, tc_words_kind kind, const word *next)
{
    if (diff->count > 0 && diff->runs[diff->count - 1].kind == kind) {
        diff->runs[diff->count - 1].text.len += next->whole.len;
        return true;
    }
    return TC_APPEND(diff->runs, diff->count, diff->cap, (tc_words_run){kind, next->whole});
}

/* Cell (i, j) is the length of the longest common subsequence of a[i..] and b[j..]. */
static uint16_t *common_lengths(const word *a, size_t rows, const word *b, size_t columns)
{
    size_t width = columns + 1;
    uint16_t *table = calloc((rows + 1) * width, sizeof *table);

    for (size_t i = rows; table && i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            uint16_t *cell = &table[i * width + j];

            if (same(&a[i], &b[j]))
                *cell = (uint16_t)(cell[width + 1] + 1);
            else
                *cell = cell[width] > cell[1] ? cell[width] : cell[1];
        }
    }
    return table;
}

static bool align(tc_word_diff *diff, const word *a, size_t rows, const word *b, size_t columns)
{
    bool small = rows > 0 && columns > 0 && rows <= MAX_TABLE_CELLS / columns;
    uint16_t *table = small ? common_lengths(a, rows, b, columns) : NULL;
    bool added = table || !small;
    size_t width = columns + 1;

    for (size_t i = 0, j = 0; added && (i < rows || j < columns);) {
        bool both = table && i < rows && j < columns;

        if (both && same(&a[i], &b[j])) {
            added = add(diff, TC_WORDS_KEPT, &b[j++]);
            i++;
        } else if (both ? table[(i + 1) * width + j] >= table[i * width + j + 1] : i < rows) {
            added = add(diff, TC_WORDS_REMOVED, &a[i++]);
        } else {
            added = add(diff, TC_WORDS_ADDED, &b[j++]);
        }
    }
    free(table);
    return added;
}

static bool diff_lists(tc_word_diff *diff, const words *a, const words *b)
{
    size_t shorter = a->count < b->count ? a->count : b->count;
    size_t head = 0;
    size_t tail = 0;
    bool added = true;

    diff->count = 0;
    while (added && head < shorter && same(&a->items[head], &b->items[head]))
        added = add(diff, TC_WORDS_KEPT, &b->items[head++]);
    while (head + tail < shorter &&
           same(&a->items[a->count - 1 - tail], &b->items[b->count - 1 - tail]))
        tail++;
    added = added && align(diff, a->count ? a->items + head : NULL, a->count - head - tail,
                           b->count ? b->items + head : NULL, b->count - head - tail);
    for (size_t i = b->count - tail; added && i < b->count; i++)
        added = add(diff, TC_WORDS_KEPT, &b->items[i]);
    return added;
}

tc_status tc_diff_words(tc_word_diff *out, tc_str before, tc_str after, tc_error *err)
{
    words a = {0};
    words b = {0};
    bool done = split(&a, before, false) && split(&b, after, false) && diff_lists(out, &a, &b);

    if (done && out->count == 1 && out->runs[0].kind == TC_WORDS_KEPT)
        done = split(&a, before, true) && split(&b, after, true) && diff_lists(out, &a, &b);
    free(a.items);
    free(b.items);
    return done ? TC_OK : tc_fail_memory(err);
}
