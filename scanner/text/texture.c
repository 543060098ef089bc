#include "scanner/text/texture.h"

#include "scanner/text/lanes.h"

/* Looks at TC_LANES bytes, and at the one after them. */
static inline tc_lanes texture_of_block(const char *bytes)
{
    tc_lanes byte = tc_lanes_at(bytes), next = tc_lanes_at(bytes + 1);
    tc_lanes non_ascii = byte < 0;
    tc_lanes low = ~non_ascii & (byte <= ' ');
    tc_lanes space = (byte == ' ') | ((byte >= '\t') & (byte <= '\r'));
    tc_lanes spaced = (byte == '\t') | (space & (next >= 0) & (next <= ' '));

    return (non_ascii & TC_TEXT_NON_ASCII) |
           (((low & ~space) | (byte == 0x7F)) & TC_TEXT_CONTROLS) | (spaced & TC_TEXT_SPACED);
}

unsigned tc_texture(tc_str text)
{
    char tail[TC_LANES + 1];
    tc_lanes found = {0};
    unsigned long long halves[2];
    size_t at = 0;

    for (; at + TC_LANES < text.len; at += TC_LANES)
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
