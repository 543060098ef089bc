/* One attempt to read a site as a tool definition, under the evaluator's current assumptions. */
#ifndef TC_EXTRACT_READING_H
#define TC_EXTRACT_READING_H

#include "harvest/extract/core/evaluate/contexts.h"
#include "scanner/definition/fields.h"

enum { TC_TOOL_NAME_MAX_BYTES = 256, TC_SCHEMA_MAX_DEPTH = 32 };

/* How near a site is to what the server sends. Where two describe one tool, the nearer wins. */
typedef enum {
    TC_RANK_NONE,       /* it defines no tool */
    TC_RANK_LOOSE,      /* a project's own shape for tools, which other code translates */
    TC_RANK_SHAPED,     /* the protocol's shape */
    TC_RANK_REGISTERED, /* handed to an SDK */
} tc_rank;

/* What a file's imports say about the tools in it. */
typedef struct {
    bool mcp;
    bool foreign; /* another framework that has tools, and no MCP */
    bool python_sdk, fastmcp;
} tc_affinity;

tc_affinity tc_affinity_of(const tc_module *module);
bool tc_is_foreign_package(tc_str specifier, tc_language language);

typedef struct {
    tc_eval *eval;
    const tc_node *site;
    tc_affinity affinity;

    tc_fields kind; /* 0 for a tool, else TC_FIELD_INSTRUCTIONS or one of TC_FIELDS_OTHERS */
    tc_rank rank;
    const tc_value *name; /* a STRING, or what stood in the way of one */
    json_t *definition;   /* once there is a name */
    tc_fields unknown;
    tc_fields suspected;   /* those of them that are unknown only because they might exist */
    const tc_scope *needs; /* might settle an unknown field */

    tc_fields field; /* the one being read */
    unsigned depth;
    const tc_trail *outputs; /* the classes that the output's schema has spelt out */
    bool plain_notes;        /* Annotated[T, "text"] is a description, as it is to fastmcp */
} tc_reading;

/* shapes.c: an object literal or a class, in any language, that has the members of a tool. */
void tc_read_literal(tc_reading *reading);
void tc_read_class(tc_reading *reading);

/* others.c: what a server tells a model besides its tools. An absent text reads nothing. */
void tc_read_instructions(tc_reading *reading, const tc_value *text);

/* Starts a prompt, a resource or a template from the members of `object`. `uri` may be NULL. */
bool tc_read_other(tc_reading *reading, tc_fields kind, const tc_value *name, const tc_value *uri,
                   const tc_value *object);

/* Turns the inputSchema that was read for a prompt into its arguments. */
void tc_reading_arguments(tc_reading *reading);

/* A server's constructor, or a literal or a call with the members of a prompt or a resource. */
void tc_read_other_shape(tc_reading *reading);

/* Why a site serves tools that cannot be read, or NULL. */
const char *tc_unread_form(const tc_reading *reading);

/* Whether a call installs a handler of tools/list whose answer cannot be worked out. */
bool tc_lists_unknown_tools(tc_eval *eval, const tc_node *call);

/* Whether the file or its project is about MCP, and the file about no other framework. */
bool tc_reading_trusted(const tc_reading *reading);

/* Starts the definition; false if the name is not known, so that nothing more need be read. */
bool tc_reading_begin(tc_reading *reading, tc_rank rank, const tc_value *name);

/* Reads one field from its value. An absent value leaves the field out. */
void tc_reading_field(tc_reading *reading, tc_fields field, const tc_value *value);

/* Reads the listed fields from the members of an object, an instance or a call's keywords. */
void tc_reading_members(tc_reading *reading, const tc_value *object, tc_fields fields);

/* The first of the listed members that an object has, called if it is a method. */
const tc_value *tc_reading_member(tc_reading *reading, const tc_value *object, const char *keys);

/* Stores a field, taking the reference. NULL leaves it out. */
void tc_reading_set(tc_reading *reading, tc_fields field, json_t *value);

/* Marks the field being read as unknown, because of this value. Returns NULL. */
json_t *tc_reading_doubt(tc_reading *reading, const tc_value *cause);

/* Marks as unknown those of the fields that the definition lacks. */
void tc_reading_doubt_missing(tc_reading *reading, tc_fields fields);

/* Brackets one level of a nested value; after a false, which raises a doubt, do not leave. */
bool tc_reading_enter(tc_reading *reading);
json_t *tc_reading_leave(tc_reading *reading, json_t *result);

/* A value as JSON, less the parts that are not known, which raise a doubt. May be NULL. */
json_t *tc_reading_json(tc_reading *reading, const tc_value *value);

/* Sets a member of a JSON object, taking the reference, or to a value's JSON. NULL does nothing. */
void tc_reading_put(tc_reading *reading, json_t *object, tc_str key, json_t *member);
void tc_reading_put_value(tc_reading *reading, json_t *object, const char *key,
                          const tc_value *value);

/* {"type": type}, or {} for NULL; an object's has empty "properties". */
json_t *tc_schema_new(tc_reading *reading, const char *type);

/* Outputs are often graphs, so each class is spelt out once. NULL the first time that it is met. */
json_t *tc_schema_repeated(tc_reading *reading, const tc_node *class);
void tc_schema_add(tc_reading *reading, json_t *schema, tc_str name, json_t *property,
                   bool required);

/* Gives a schema the members of `more`, which it takes over. */
void tc_schema_merge(tc_reading *reading, json_t *schema, json_t *more);

#define TC_FIELDS_OF_TOOL (TC_FIELDS_ALL & ~(tc_fields)(TC_FIELD_NAME | TC_FIELD_INSTRUCTIONS))

#endif
