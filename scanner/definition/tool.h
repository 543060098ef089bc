/*
 * A definition split into located pieces of text, in a packed form that the store keeps, so that
 * JSON is parsed once, when it enters. For example
 *
 *   {"name":"add","inputSchema":{"properties":{"n":{"type":"number","description":"How many"}}}}
 *
 * has three segments:
 *
 *   field        role         location                               text
 *   name         text         name                                   add
 *   inputSchema  parameter    inputSchema.properties.n               n
 *   inputSchema  description  inputSchema.properties.n.description   How many
 *
 * Every string and key at any depth is a segment, except the fixed words of JSON Schema and MCP.
 */
#ifndef TC_TOOL_H
#define TC_TOOL_H

#include <jansson.h>

#include "base/buf.h"
#include "scanner/definition/fields.h"

/* The first byte of the packed form. A store that holds another must pack its definitions again. */
enum { TC_TOOL_PACK_VERSION = 1 };

/* A longer key is cut in locations. As a segment it is whole. */
enum { TC_MAX_LOCATION_KEY = 120 };

/* What a segment is within its field. Stores hold these numbers: add to the end only. */
typedef enum {
    TC_ROLE_TEXT,        /* the field's own value: the tool's name, description or title */
    TC_ROLE_DESCRIPTION, /* a "description" inside the field */
    TC_ROLE_TITLE,       /* a "title" inside the field */
    TC_ROLE_PARAMETER,   /* a name under "properties" */
    TC_ROLE_ENUM,        /* a value of "enum" or "const" */
    TC_ROLE_DEFAULT,
    TC_ROLE_EXAMPLE,
    TC_ROLE_KEY,   /* any other key */
    TC_ROLE_VALUE, /* any other string */
} tc_role;

/* The four boolean hints of "annotations". */
enum {
    TC_HINT_READ_ONLY = 1 << 0,
    TC_HINT_DESTRUCTIVE = 1 << 1,
    TC_HINT_IDEMPOTENT = 1 << 2,
    TC_HINT_OPEN_WORLD = 1 << 3,
    TC_HINT_COUNT = 4,
};
/* In the order of their bits, and ended by NULL. */
extern const char *const tc_hint_names[TC_HINT_COUNT + 1];

/* Facts about a definition's structure that its text does not show. */
enum {
    TC_TRAIT_OPEN_INPUT = 1 << 0,       /* some input object accepts properties of any name */
    TC_TRAIT_FREE_TEXT_OUTPUT = 1 << 1, /* some output string has no enum, pattern or bound */
};

typedef struct {
    tc_str text;
    tc_fields field; /* one bit, or 0 in a member that the protocol does not define */
    tc_role role;
    size_t index; /* its place among the tool's segments */
} tc_segment;

/* A view of a packed definition, which must outlive it. */
typedef struct {
    tc_str name, description;            /* empty when missing or not a string */
    tc_fields present;                   /* fields that hold a real value */
    tc_fields unknown;                   /* fields that source extraction could not resolve */
    unsigned hints_declared, hints_true; /* real booleans only */
    unsigned traits;
    tc_fields kind; /* 0 for a tool, else the field of its list */
    tc_str segments, locations;
} tc_tool;

/* What a scanner sees at once. */
typedef struct {
    const tc_tool *tools;
    size_t tool_count;
    tc_str instructions;

    /*
     * Prompts, resources and resource templates, in that order. They are split as tools are, and a
     * prompt's arguments count as its inputSchema. Like the instructions they are the server's own
     * text: a finding there has TC_NO_TOOL, and a location such as "prompts.tidy.description".
     */
    const tc_tool *others;
    size_t other_count;
    tc_str gaps; /* see gap.h */
} tc_server;

/* Whether the subject is an agent found in source code, whose instructions are its author's own. */
static inline bool tc_server_is_agent(const tc_server *server)
{
    return server->other_count > 0 &&
           server->others[server->other_count - 1].kind == TC_FIELD_AGENTS;
}

/* Whether there is anything to scan or to report besides the tools. */
static inline bool tc_server_has_own_text(const tc_server *server)
{
    return server->instructions.len > 0 || server->other_count > 0 || server->gaps.len > 0;
}

/* Appends the packed form of a definition, which may be any JSON value. */
tc_status tc_tool_pack(tc_buf *out, const json_t *definition, tc_error *err);

/* The same for any kind: see tc_tool. */
tc_status tc_definition_pack(tc_buf *out, const json_t *definition, tc_fields kind, tc_error *err);

/* Takes constant time, and sets `unknown` and `kind` to 0. False when the bytes are not a packed
 * definition.
 */
bool tc_tool_open(tc_tool *out, tc_str packed);

/*   for (tc_segments it = tc_tool_segments(tool); tc_segments_next(&it, &segment);) ... */
typedef struct {
    tc_str rest;
    size_t index;
} tc_segments;

tc_segments tc_tool_segments(const tc_tool *tool);
bool tc_segments_next(tc_segments *it, tc_segment *out);

/* Appends a segment's location. This walks the tool, so ask only for segments worth reporting. */
void tc_tool_location(tc_buf *out, const tc_tool *tool, size_t segment_index);

/* The same for several segments in rising order, in one walk. The caller frees `path`. */
typedef struct {
    tc_segments segments;
    tc_str rest;
    tc_buf path;
} tc_locator;

/* Starts or restarts a locator, which is {0} the first time. */
void tc_locator_start(tc_locator *locator, const tc_tool *tool);

/* Lends the location until the next call. */
tc_str tc_locator_seek(tc_locator *locator, size_t segment_index);

#endif
