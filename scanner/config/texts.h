/* Inside the configuration reader: every piece of text in a document, wherever it stands. */
#ifndef TC_CONFIG_TEXTS_H
#define TC_CONFIG_TEXTS_H

#include "scanner/config/config.h"

typedef struct {
    tc_str name; /* as redact.h takes it */
    tc_str text;
    tc_str location; /* not redacted; "comment" for a comment */
    tc_json_place place;
    const tc_config_entry *entry; /* that it stands in, or NULL */
    tc_str section;               /* the key of the document that it stands under */

    /* For a key: its value, the object that has it, and that object's own key. Else all empty. */
    const json_t *value, *object;
    tc_str object_key;
} tc_config_string;

typedef void tc_config_string_visit(const tc_config_string *string, void *context);

/* Visits keys, values, the words of commands, and comments. False when memory runs out. */
bool tc_config_strings(const tc_config *config, tc_config_string_visit *visit, void *context);

#endif
