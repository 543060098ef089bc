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

/* Bit n is that of lane n of a comparison. */
static inline unsigned tc_lane_bits(tc_lanes lanes)
{
#ifdef __SSE2__
    return (unsigned)__builtin_ia32_pmovmskb128((char __attribute__((vector_size(16))))lanes);
#else
    unsigned bits = 0;

    for (unsigned lane = 0; lane < TC_LANES; lane++)
        bits |= (lanes[lane] & 1U) << lane;
    return bits;
#endif
}

/* The first lane of a comparison that is not 0, or TC_LANES. */
static inline size_t tc_first_lane(tc_lanes lanes)
{
    return (size_t)__builtin_ctz(tc_lane_bits(lanes) | 1U << TC_LANES);
}

#endif
