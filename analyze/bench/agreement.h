/* Whether scanners gate the same servers. */
#ifndef TC_AGREEMENT_H
#define TC_AGREEMENT_H

#include "analyze/rates/gates.h"

/*
 * `servers` has a map of standings for each scanner. A new object, or NULL when memory runs out:
 *
 *   servers     how many every scanner decided
 *   gated       how many of those any gated
 *   by_count    how many were gated by one scanner, by two, and so on
 *   alone       for each scanner, the names that no other gated
 *   by_all      the names that all gated
 */
json_t *tc_agreement_json(const tc_map *servers, size_t count, tc_severity fail_on);

#endif
