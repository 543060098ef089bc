/*
 * The servers in an MCP client's configuration file. Reading one starts nothing, contacts nothing
 * and opens no other file. Every text here is as it was written, credentials included: pass it
 * through redact.h, with `secrets`, before it is shown or stored.
 */
#ifndef TC_CONFIG_H
#define TC_CONFIG_H

#include "base/json/places.h"
#include "base/secrets/redact.h"

enum {
    TC_CONFIG_MAX_ENTRIES = 10000,
    TC_CONFIG_MAX_ROOTS = 64,
    TC_CONFIG_MAX_REMARKS = 200000,
    TC_CONFIG_MAX_NAME = 1000, /* bytes of a name or a location; a longer one is not shown */
};

/* A string of the document, or one word of it. */
typedef struct {
    tc_str name; /* of a variable or a header; else the key that it stands under */
    tc_str text; /* terminated; ptr is NULL when there is none */
    const json_t *node;
} tc_config_value;

typedef struct {
    tc_config_value *items;
    size_t count, cap;
} tc_config_values;

typedef struct {
    tc_str name;     /* redacted, and unique in the document */
    tc_str location; /* redacted, such as "mcpServers.notes" */
    const json_t *node;
    bool disabled;
    bool built_in;   /* a part of the client, with nothing to run */
    bool legacy_sse; /* its type says HTTP+SSE */
    const char *odd; /* why it names no server, or which part was not understood; else NULL */

    tc_config_value command; /* the whole string, which may hold arguments */
    size_t command_words;    /* how many of `words` came from it */
    tc_config_values words;  /* the program and its arguments */
    tc_config_values urls;   /* the first is the one that a client would use */
    tc_config_value directory, environment_file;
    tc_config_values environment, headers, roots;
} tc_config_entry;

/* Start it as {0}. */
typedef struct {
    tc_config_entry *entries;
    size_t count, cap;
    tc_config_values roots; /* declared outside any entry, so for all of them */
    tc_secrets secrets;
    bool has_listing;   /* set by a caller who reads the document's own tools as a listing */
    bool hash_comments; /* comments begin with #, as in TOML and YAML */
    tc_json_places document;
    tc_str text;
    tc_arena arena;
} tc_config;

/* Whether a document has a list of servers in the manner of some client, or a client's hooks. */
bool tc_config_recognise(const json_t *root);

/*
 * Reads UTF-8 text as JSON with comments and trailing commas, unless the caller has parsed it into
 * `document`. An entry that makes no sense is kept, with `odd` set. The text is copied. Free `out`
 * even on failure.
 */
tc_status tc_config_read(tc_config *out, tc_str text, tc_error *err);
void tc_config_free(tc_config *config);

#endif
