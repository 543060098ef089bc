/*
 * Reading agents. Whatever makes one, be it a subclass, a clone or a YAML file, is first brought
 * to one form, a call of ADK's own class (construction.c, config.c). record.c and tools.c read
 * that, and find.c looks for the places where it happens.
 */
#ifndef TC_EXTRACT_ADK_H
#define TC_EXTRACT_ADK_H

#include "base/json/json.h"
#include "harvest/extract/core/evaluate/sketch.h"
#include "harvest/extract/core/words.h"

/* The members of an agent that we read. */
#define TC_AGENT_TEXTS "instruction global_instruction static_instruction description"
#define TC_AGENT_LISTS "tools sub_agents"

/* A keyword that no Python call can have: the number of the YAML file that an agent is from. */
#define TC_CONFIG_FILE "config file"

/* kept.c. Start it with an array; it outlives the batches. */
typedef struct {
    json_t *records;
    tc_map known; /* a record as it was first read, to its place */
} tc_agents;

/* Lends the kept record that equals this one. It is tentative until some reading of it is not. */
json_t *tc_agents_keep(tc_agents *agents, tc_eval *eval, json_t *record, bool tentative);

/* Settles the records and frees the rest. False if memory ran out. */
bool tc_agents_finish(tc_agents *agents);

/* find.c */
void tc_find_agents(tc_agents *agents, tc_eval *eval, size_t file);

/* construction.c. Whether a symbolic value comes from ADK. */
bool tc_is_adk(const tc_value *value);

/* An INSTANCE as the call that its constructors make of a class from outside; else the value. */
const tc_value *tc_construction_of(tc_eval *eval, const tc_value *value);

/* The call of an agent class of ADK that a value comes to, or NULL. */
const tc_value *tc_agent_call(tc_eval *eval, const tc_value *value);

/* config.c. The agent that a YAML file defines; UNKNOWN if it defines none. */
const tc_value *tc_agent_config(tc_eval *eval, size_t file);

/* record.c. The reading of one agent, inside those of the agents that use it. */
typedef struct tc_agent_reading {
    tc_eval *eval;
    json_t *found; /* an array of every record that has been read */
    json_t *record;
    struct tc_agent_reading *user;

    /* Of the outermost reading. */
    const tc_node *site;
    const tc_scope *needs; /* might settle what is unknown */
    tc_map read;           /* the calls that have been read, to places in `found` */
} tc_agent_reading;

/* Reads an agent and those that it uses into `user->found`, and lends its record. May be NULL. */
json_t *tc_read_agent(tc_agent_reading *user, const tc_value *call);

void tc_agent_reading_free(tc_agent_reading *outermost);

/* Reads one of the members listed above into the record. A list is added to. */
void tc_read_agent_member(tc_agent_reading *reading, tc_str key, const tc_value *value);

/* Adds a text that the model may be given in place of the instruction. */
void tc_agent_fallback(tc_agent_reading *reading, tc_str text);

/* Notes a gap. `cause` may be NULL. */
void tc_agent_gap(tc_agent_reading *reading, const tc_value *cause, const char *format, ...)
    TC_PRINTF(3, 4);

/* Adds an entry to one of the record's lists unless it is there, and takes the reference. */
void tc_agent_list(tc_agent_reading *reading, const char *key, json_t *entry);

/* Visits each item that a list may hold, through lists inside it. */
void tc_items_each(tc_agent_reading *reading, const tc_value *list, tc_value_visit *visit);

/* tools.c. `context` is the tc_agent_reading. */
tc_value_visit tc_read_agent_tool;

/* The JSON Schema of a pydantic model, or NULL. */
json_t *tc_agent_schema(tc_agent_reading *reading, const tc_value *model);

#endif
