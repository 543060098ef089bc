/* Sixteen bytes at a time, in the compiler's portable vectors. A comparison gives 0 or -1 a lane.
 */
#ifndef TC_LANES_H
#define TC_LANES_H

#include <stdint.h>
#include <string.h>

enum { TC_LANES = 16 };

typedef signed char tc_lanes __attribute__((vector_size(TC_LANES)));

static inline tc_lanes tc_lanes_at(const char *bytes)
{
    tc_lanes lanes;

    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/* The first lane that is not 0, or TC_LANES. */
static inline size_t tc_first_lane(tc_lanes lanes)
{
    uint64_t halves[2];

    memcpy(halves, &lanes, sizeof halves);
    if (!(halves[0] | halves[1]))
        return TC_LANES;

    size_t half = halves[0] == 0;

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    return 8 * half + (size_t)__builtin_clzll(halves[half]) / 8;
#else
    return 8 * half + (size_t)__builtin_ctzll(halves[half]) / 8;
#endif
}

#endif
