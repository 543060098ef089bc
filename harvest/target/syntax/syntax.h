/* Client configurations that are not JSON, as JSON values that remember their places. */
#ifndef TC_TARGET_SYNTAX_H
#define TC_TARGET_SYNTAX_H

#include "scanner/config/config.h"

typedef enum { TC_SYNTAX_JSON, TC_SYNTAX_TOML, TC_SYNTAX_YAML } tc_syntax_kind;

/* By the file's ending, else by a line that begins a list of servers. `path` may be NULL. */
tc_syntax_kind tc_syntax_of(const char *path, tc_str text);

/* Both read the text in its syntax, and name the file in a message. Free `out` even on failure. */
tc_status tc_syntax_parse(tc_json_places *out, const char *path, tc_str text, tc_error *err);
tc_status tc_config_parse(tc_config *out, const char *path, tc_str text, tc_error *err);

/* toml.c. The message gives line and cause. Free `out` even on failure. */
tc_status tc_toml_parse(tc_json_places *out, tc_str text, tc_error *err);

#endif
