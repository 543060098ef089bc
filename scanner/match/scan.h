/* The scanner as the rest of the program uses it: on definitions that are already split. */
#ifndef TC_SCAN_H
#define TC_SCAN_H

#include <stdint.h>

#include "scanner/definition/tool.h"
#include "scanner/learned/cache.h"
#include "scanner/match/finding.h"

/* Only so much of one text is read, which is more than a model takes. The rest is a gap. */
enum { TC_MAX_TEXT_BYTES = 1 << 20 };

/* What others may know of a rule. Several rules may share a code. */
typedef struct {
    const char *id; /* unique in its pack */
    const char *code, *message;
    tc_severity severity;
    tc_fields needs;    /* it does not run unless the source supplied all of these */
    const char *digest; /* changes when, and only when, the rule's behaviour may */
    const char *reason; /* why the rule exists; may be empty */
} tc_rule_info;

size_t tc_rules_count(const tc_rules *rules);
const tc_rule_info *tc_rules_at(const tc_rules *rules, size_t index);

/* Where a pack's text, and that of the packs it extends, comes from in place of the file system. */
typedef struct {
    tc_status (*read)(tc_buf *out, const char *path, void *context, tc_error *err);
    void *context;
} tc_pack_reader;

tc_status tc_rules_load_with(tc_rules **out, const char *path, const tc_pack_reader *reader,
                             tc_error *err);

/* The pack's `description`; may be empty. */
const char *tc_rules_description(const tc_rules *rules);

/* Lends the array of the sources that it, or a pack that it extends, was tuned on; or NULL. */
json_t *tc_rules_tuned_on(const tc_rules *rules);

/* What loaded but is likely a slip, one a line; may be empty. */
const char *tc_rules_warnings(const tc_rules *rules);

/* Appends the name of the built-in pack at `index`; false after the last. */
bool tc_rules_builtin(tc_buf *name, size_t index);
bool tc_rules_is_builtin(const char *spec);

/* Replaces the content of `out` with the findings of every rule whose needs are `supplied`. */
tc_status tc_scan_server(tc_scanner *scanner, const tc_server *server, tc_fields supplied,
                         tc_findings *out, tc_error *err);

/* The cache, which may be NULL, must outlive the scanner. */
void tc_scanner_use_cache(tc_scanner *scanner, tc_cache *cache);

/* Nanoseconds, which several threads may add to. */
typedef _Atomic uint64_t tc_stopwatch;

/* From now on the scanner adds the time that rule i takes to times[i]. NULL stops it. */
void tc_scanner_profile(tc_scanner *scanner, tc_stopwatch *times);

#endif
