#include "scanner/text/fold.h"

#include <stdlib.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/uspoof.h>

#include "base/text.h"
#include "scanner/text/ascii.h"
#include "scanner/text/lanes.h"

enum {
    MAX_WORD = 128,   /* characters weighed together; a longer word is taken in pieces */
    MAX_CLUSTER = 32, /* a letter and its marks, as in Unicode's stream-safe form */
    MAX_GROWTH = 18,  /* of a character under NFKC */
    CACHE_SLOTS = 2048,
};

struct tc_folder {
    USpoofChecker *confusables; /* opened at the first letter that needs it */
    struct {
        uint32_t c;
        char latin;
    } cache[CACHE_SLOTS];
};

typedef struct {
    uint32_t c;
    tc_span origin;
} placed_char;

/* Characters flow through a cluster, which is normalised, and a word, which is made Latin. */
typedef struct {
    tc_folder *folder;
    const UNormalizer2 *nfkc;
    UChar cluster[2 * MAX_CLUSTER];
    int32_t cluster_len;
    tc_span cluster_origin;
    placed_char word[MAX_WORD];
    size_t word_len;
    bool in_own_script, after_blank;
    tc_buf *out; /* NULL when only tracing `wanted` back to `origin` */
    size_t written;
    tc_span wanted, origin;
} folding;

tc_folder *tc_folder_new(void)
{
    return calloc(1, sizeof(tc_folder));
}

void tc_folder_free(tc_folder *folder)
{
    if (folder && folder->confusables)
        uspoof_close(folder->confusables);
    free(folder);
}

bool tc_is_invisible(uint32_t c)
{
    if (c < 0xA0)
        return c < 0x20 ? !tc_is_space((char)c) : c >= 0x7F && c != 0x85;
    return u_hasBinaryProperty((UChar32)c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

/* Letters that pass for Latin ones in running text, though Unicode's table maps them elsewhere. */
static char near_lookalike(uint32_t c)
{
    static const struct {
        uint32_t c;
        char latin;
    } near[] = {{0x3B5, 'e'}, {0x3B7, 'n'}, {0x3BA, 'k'}, {0x3C4, 't'}, {0x3C7, 'x'},
                {0x3C9, 'w'}, {0x432, 'b'}, {0x43A, 'k'}, {0x43C, 'm'}, {0x43D, 'h'},
                {0x43F, 'n'}, {0x442, 't'}, {0x4CF, 'l'}};

    for (size_t i = 0; i < TC_COUNT(near); i++)
        if (near[i].c == c)
            return near[i].latin;
    return 0;
}

static char find_lookalike(tc_folder *folder, uint32_t c)
{
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript((UChar32)c, &status);
    UChar letter = (UChar)c, skeleton[8];

    if (c > 0xFFFF || !u_isalpha((UChar32)c) ||
        (script != USCRIPT_CYRILLIC && script != USCRIPT_GREEK && script != USCRIPT_LATIN &&
         script != USCRIPT_ARMENIAN && script != USCRIPT_CHEROKEE && script != USCRIPT_COPTIC))
        return 0;
    if (near_lookalike(c))
        return near_lookalike(c);
    if (!folder->confusables)
        folder->confusables = uspoof_open(&status);
    if (uspoof_getSkeleton(folder->confusables, 0, &letter, 1, skeleton, TC_COUNT(skeleton),
                           &status) != 1 ||
        U_FAILURE(status) || skeleton[0] >= 0x80 || !tc_is_letter((char)skeleton[0]))
        return 0;
    /* The table takes capital I for a small l. */
    return (char)(skeleton[0] == 'l' && u_isupper((UChar32)c) ? 'I' : skeleton[0]);
}

char tc_lookalike(tc_folder *folder, uint32_t c)
{
    size_t slot = c % CACHE_SLOTS;

    if (c < 0x100)
        return 0;
    if (folder->cache[slot].c != c) {
        folder->cache[slot].c = c;
        folder->cache[slot].latin = find_lookalike(folder, c);
    }
    return folder->cache[slot].latin;
}

static void emit(folding *f, uint32_t c, tc_span origin)
{
    size_t len = 1U + (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);

    if (c == ' ' && f->after_blank)
        return;
    f->after_blank = c == ' ';
    if (f->out)
        tc_utf8_put(f->out, c);
    if (f->written <= f->wanted.start)
        f->origin = (tc_span){origin.start, origin.start};
    if (f->written < f->wanted.end)
        f->origin.end = origin.end;
    f->written += len;
}

/* A word of nothing but look-alikes is read in the script of the word before it. */
static void flush_word(folding *f)
{
    bool latin = false, foreign = false;

    for (size_t i = 0; i < f->word_len && !latin; i++) {
        latin = f->word[i].c < 0x80;
        foreign |= !latin && !tc_lookalike(f->folder, f->word[i].c);
    }
    if (latin || foreign)
        f->in_own_script = !latin;
    for (size_t i = 0; i < f->word_len; i++) {
        uint32_t plain = f->in_own_script ? 0 : (uint32_t)tc_lookalike(f->folder, f->word[i].c);

        emit(f, plain ? plain : f->word[i].c, f->word[i].origin);
    }
    f->word_len = 0;
}

static uint32_t plain_punctuation(uint32_t c)
{
    switch (c) {
    case '\t':
    case 0x1680:
    case 0x2800: /* an empty Braille cell */
        return ' ';
    case 0x85:
    case 0x2028:
    case 0x2029:
        return '\n';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201C:
    case 0x201D:
        return '"';
    default:
        return c;
    }
}

static void add_normalised(folding *f, uint32_t c, tc_span origin)
{
    bool letter = c < 0x80 ? tc_is_letter((char)c) : u_isalpha((UChar32)c);

    if (f->word_len > 0 && (!letter || f->word_len == MAX_WORD))
        flush_word(f);
    if (letter)
        f->word[f->word_len++] = (placed_char){c, origin};
    else
        emit(f, plain_punctuation(c), origin);
}

static void flush_cluster(folding *f)
{
    UChar normal[2 * MAX_CLUSTER * MAX_GROWTH];
    UErrorCode status = U_ZERO_ERROR;
    int32_t len = f->cluster_len;
    const UChar *units = f->cluster;

    if (f->nfkc && len > 0 && (len > 1 || units[0] >= 0x80)) {
        int32_t normal_len =
            unorm2_normalize(f->nfkc, units, len, normal, TC_COUNT(normal), &status);

        if (U_SUCCESS(status)) {
            units = normal;
            len = normal_len;
        }
    }
    for (int32_t at = 0; at < len;) {
        uint32_t c = units[at++];

        if (U16_IS_LEAD(c) && at < len)
            c = (uint32_t)U16_GET_SUPPLEMENTARY(c, units[at++]);
        add_normalised(f, c, f->cluster_origin);
    }
    f->cluster_len = 0;
}

static bool needs_no_squeezing(const char *block, bool after_blank)
{
    tc_lanes byte = tc_lanes_at(block);
    unsigned blanks = tc_lane_bits(byte == ' ');

    return !(blanks & (blanks << 1 | after_blank)) && !tc_lane_bits(byte == '\t');
}

/* Appends ASCII with each run of blanks as one space, and returns whether it ends in one. */
static bool put_squeezed(tc_buf *out, tc_str text, bool after_blank)
{
    if (!tc_buf_reserve(out, text.len))
        return after_blank;

    char *end = out->data + out->len;

    for (size_t at = 0; at < text.len;) {
        size_t next = at + TC_LANES < text.len ? at + TC_LANES : text.len;

        if (next - at == TC_LANES && needs_no_squeezing(text.ptr + at, after_blank)) {
            end = mempcpy(end, text.ptr + at, TC_LANES);
            after_blank = end[-1] == ' ';
            at = next;
        }
        for (; at < next; at++) {
            char c = (char)(text.ptr[at] == '\t' ? ' ' : text.ptr[at]);

            *end = c;
            end += !(after_blank & (c == ' '));
            after_blank = c == ' ';
        }
    }
    *end = '\0';
    out->len = (size_t)(end - out->data);
    return after_blank;
}

/*
 * After white space, copies the plain ASCII words that follow at once: most of most texts. It stops
 * after white space too, and returns where.
 */
static size_t copy_plain_words(folding *f, tc_str text, size_t from)
{
    size_t end = from;

    for (; end + TC_LANES <= text.len; end += TC_LANES) {
        tc_lanes byte = tc_lanes_at(text.ptr + end);

        if (tc_lane_bits(((byte < ' ') & (byte != '\n')) | (byte > '~')))
            break;
    }
    while (end < text.len &&
           ((text.ptr[end] >= ' ' && text.ptr[end] <= '~') || text.ptr[end] == '\n'))
        end++;
    while (end > from && text.ptr[end - 1] != ' ' && text.ptr[end - 1] != '\n')
        end--;
    for (size_t at = from; f->in_own_script && at < end; at++)
        f->in_own_script = !tc_is_letter(text.ptr[at]);
    f->after_blank = put_squeezed(f->out, tc_str_slice(text, from, end), f->after_blank);
    return end;
}

/* The first word has none before it, so it goes by the first letter that is no look-alike. */
static bool opens_in_own_script(tc_folder *folder, tc_str text)
{
    for (size_t at = 0; at < text.len;) {
        uint32_t c = tc_utf8_next(text, &at);

        if (c < 0x80 ? tc_is_letter((char)c) : u_isalpha((UChar32)c) && !tc_lookalike(folder, c))
            return c >= 0x80;
    }
    return false;
}

static void fold(folding *f, tc_str text)
{
    UErrorCode status = U_ZERO_ERROR;

    f->nfkc = tc_text_is_ascii(text) ? NULL : unorm2_getNFKCInstance(&status);
    f->in_own_script = opens_in_own_script(f->folder, text);
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        uint32_t c = tc_utf8_next(text, &at);

        if (tc_is_invisible(c))
            continue;
        if (c < 0x80 || f->cluster_len >= MAX_CLUSTER || !f->nfkc ||
            unorm2_hasBoundaryBefore(f->nfkc, (UChar32)c))
            flush_cluster(f);
        if (c == ' ') {
            add_normalised(f, c, (tc_span){start, at});
            at = f->out ? copy_plain_words(f, text, at) : at;
            continue;
        }
        if (f->cluster_len == 0)
            f->cluster_origin.start = start;
        f->cluster_origin.end = at;
        U16_APPEND_UNSAFE(f->cluster, f->cluster_len, c);
    }
    flush_cluster(f);
    flush_word(f);
}

tc_str tc_fold_textured(tc_buf *scratch, tc_folder *folder, tc_str text, unsigned texture)
{
    if (texture == 0)
        return text;
    tc_buf_clear(scratch);
    if (texture == TC_TEXT_SPACED)
        put_squeezed(scratch, text, false);
    else
        fold(&(folding){.folder = folder, .out = scratch}, text);
    return tc_buf_str(scratch);
}

tc_str tc_fold(tc_buf *scratch, tc_folder *folder, tc_str text)
{
    return tc_fold_textured(scratch, folder, text, tc_texture(text));
}

tc_span tc_fold_origin(tc_folder *folder, tc_str text, tc_span folded)
{
    if (tc_texture(text) == 0)
        return folded;

    folding f = {.folder = folder, .wanted = folded};

    fold(&f, text);
    return f.origin;
}
