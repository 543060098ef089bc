/* Inside the configuration reader: one entry, in any client's spelling. */
#ifndef TC_CONFIG_ENTRY_H
#define TC_CONFIG_ENTRY_H

#include "scanner/config/config.h"

/* Whether a value is an object with a command or a URL. */
bool tc_config_is_entry(const json_t *value);

/* Whether a member is one that some client runs: a hook, or a helper that makes a header. */
bool tc_config_is_command(tc_str key, const json_t *value);

/* Whether a member holds variables or headers, whose values are never shown. */
bool tc_config_holds_values(tc_str key);

/* Fills in all but the name and location. Sets arena->failed when memory runs out. */
void tc_config_entry_read(tc_config_entry *entry, const json_t *node, tc_arena *arena);
void tc_config_entry_of_line(tc_config_entry *entry, const json_t *line, tc_arena *arena);
void tc_config_entry_free(tc_config_entry *entry);

/* Adds the roots under `key`, if it is one that declares roots. */
void tc_config_roots_read(tc_config_values *roots, tc_str key, const json_t *value,
                          tc_arena *arena);

/* Adds to the entry's words those of a command line or a list. */
void tc_config_command_read(tc_config_entry *entry, tc_str key, const json_t *value,
                            tc_arena *arena);

/* The option that stands before a word, as the name for redact.h; else empty. */
tc_str tc_config_option_before(const tc_config_values *words, size_t index);

#endif
