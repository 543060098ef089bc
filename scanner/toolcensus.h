/*
 * libtoolcensus: scores MCP tool definitions against a rule pack.
 *
 * The library has no global state, and never prints, exits or uses the network. Rules are
 * read-only once loaded and may be shared between threads; each thread needs its own scanner.
 * Outputs are set only on success, and every destructor accepts NULL.
 */
#ifndef TOOLCENSUS_H
#define TOOLCENSUS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/status.h"

#define TC_API __attribute__((visibility("default")))

typedef enum { TC_INFO, TC_LOW, TC_MEDIUM, TC_HIGH, TC_CRITICAL } tc_severity;

TC_API const char *tc_severity_name(tc_severity severity);
TC_API bool tc_severity_parse(tc_severity *out, const char *name);

/* What a finding adds to its definition's score. */
TC_API unsigned tc_severity_weight(tc_severity severity);

/* The parts of a listing that a source may or may not supply, as a set of bits. */
typedef unsigned tc_fields;
enum {
    TC_FIELD_NAME = 1 << 0,
    TC_FIELD_DESCRIPTION = 1 << 1,
    TC_FIELD_TITLE = 1 << 2,
    TC_FIELD_INPUT_SCHEMA = 1 << 3,
    TC_FIELD_OUTPUT_SCHEMA = 1 << 4,
    TC_FIELD_ANNOTATIONS = 1 << 5,
    TC_FIELD_META = 1 << 6,
    TC_FIELD_INSTRUCTIONS = 1 << 7, /* the server's, not a tool's */
    TC_FIELDS_ALL = (1 << 8) - 1,
};

typedef struct tc_rules tc_rules;
typedef struct tc_scanner tc_scanner;

/* Loads a built-in pack by name, or a YAML file by path. A mistake gets file, line and cause. */
TC_API tc_status tc_rules_load(tc_rules **out, const char *name_or_path, tc_error *err);
TC_API void tc_rules_free(tc_rules *rules);

TC_API const char *tc_rules_name(const tc_rules *rules);

/* SHA-256, in hex, of what the pack does: comments, layout and encoding do not change it. */
TC_API const char *tc_rules_digest(const tc_rules *rules);

/* The rules must outlive the scanner. */
TC_API tc_status tc_scanner_new(tc_scanner **out, const tc_rules *rules, tc_error *err);
TC_API void tc_scanner_free(tc_scanner *scanner);

#endif
