/*
 * The layout that tool_pack.c writes and tool.c reads. Numbers are LEB128.
 *
 *   header     bytes: version, present, hints (declared | true << 4), traits
 *              numbers: offset and length of the name, and of the description, within the
 *              segments; the length of the segments
 *   segments   each: a byte (role | field slot << 4), a length, the text
 *   locations  each: the bytes shared with the location before, (length << 1 | implied), the new
 *              bytes. With `implied`, tc_implied_tail follows them.
 *
 * Locations come last because a scan needs them only where it finds something.
 */
#ifndef TC_PACKED_H
#define TC_PACKED_H

#include "scanner/definition/tool.h"

enum { TC_PACKED_HEADER_BYTES = 4, TC_ROLE_COUNT = TC_ROLE_VALUE + 1 };

/* Slot 0 is for members that the protocol does not define, and slot n + 1 for field bit n. */
enum { TC_FIELD_SLOTS = 9 };

static inline unsigned tc_field_slot(tc_fields field)
{
    return (unsigned)__builtin_ffs((int)field);
}

/* A key as locations show it. */
tc_str tc_location_key(tc_str key);

/* How a segment's location usually ends, which need not be stored. */
tc_str tc_implied_tail(const tc_segment *segment);

#endif
