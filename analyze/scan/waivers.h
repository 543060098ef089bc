/*
 * Findings that someone has read and accepted, each with the reason. A waived finding is still
 * reported; it only stops counting towards the exit status. docs/scan.md describes the file.
 */
#ifndef TC_WAIVERS_H
#define TC_WAIVERS_H

#include <stdint.h>

#include "base/json/places.h"
#include "base/map.h"

enum { TC_MAX_WAIVERS = 10000 };

/* What a waiver is matched against. In a waiver, a NULL ptr matches anything. */
typedef struct {
    tc_str fingerprint, code, server, tool, location;
} tc_waiver_key;

typedef struct {
    tc_waiver_key key;
    tc_str reason, expires;
    bool expired;
    size_t line;
    size_t uses; /* findings that it has waived */
} tc_waiver;

/* Start it as {0}. */
typedef struct {
    tc_waiver *items;
    size_t count, cap;
    tc_json_places document;

    /* The first waiver in force for each key, and as bits which sets of members the keys have. */
    tc_map index;
    uint32_t shapes;
    tc_buf scratch;
} tc_waivers;

/* `now` is in seconds since 1970. A message gives the line. Free `out` even on failure. */
tc_status tc_waivers_parse(tc_waivers *out, tc_str text, int64_t now, tc_error *err);

/* The first waiver in force that covers a finding, or NULL. Counts the use. */
const tc_waiver *tc_waivers_apply(tc_waivers *waivers, const tc_waiver_key *finding);

/* The same among the waivers that name a fingerprint. */
const tc_waiver *tc_waivers_apply_exact(tc_waivers *waivers, const tc_waiver_key *finding);

void tc_waivers_free(tc_waivers *waivers);

#endif
