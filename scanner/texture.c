#include "scanner/texture.h"

enum { LANES = 16 };

/* The compiler's portable vectors: a comparison gives 0 or -1 in each lane. */
typedef signed char lanes __attribute__((vector_size(LANES)));

/* Looks at LANES bytes, and at the one after them. */
static inline lanes texture_of_block(const char *bytes)
{
    lanes byte, next;

    memcpy(&byte, bytes, LANES);
    memcpy(&next, bytes + 1, LANES);

    lanes non_ascii = byte < 0;
    lanes low = ~non_ascii & (byte <= ' ');
    lanes space = (byte == ' ') | ((byte >= '\t') & (byte <= '\r'));
    lanes spaced = (byte == '\t') | (space & (next >= 0) & (next <= ' '));

    return (non_ascii & TC_TEXT_NON_ASCII) |
           (((low & ~space) | (byte == 0x7F)) & TC_TEXT_CONTROLS) | (spaced & TC_TEXT_SPACED);
}

unsigned tc_texture(tc_str text)
{
    char tail[LANES + 1];
    lanes found = {0};
    unsigned long long halves[2];
    size_t at = 0;

    for (; at + LANES < text.len; at += LANES)
        found |= texture_of_block(text.ptr + at);
    memset(tail, 'x', sizeof tail);
    if (text.len > 0)
        memcpy(tail, text.ptr + at, text.len - at);
    found |= texture_of_block(tail);
    memcpy(halves, &found, sizeof halves);
    halves[0] |= halves[1];
    for (unsigned shift = 32; shift >= 8; shift /= 2)
        halves[0] |= halves[0] >> shift;
    return (unsigned)halves[0] & 0xFFU;
}
