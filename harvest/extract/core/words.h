/* Matching identifiers against short lists, written as words with spaces between them. */
#ifndef TC_EXTRACT_WORDS_H
#define TC_EXTRACT_WORDS_H

#include "base/str.h"

bool tc_word_in(tc_str word, const char *list);

/* Whether the text holds, or ends in, any word of the list, ignoring ASCII case. */
bool tc_mentions(tc_str text, const char *list);
bool tc_ends_in(tc_str text, const char *list);

/* Equality that ignores case and underscores, so that read_only_hint spells readOnlyHint. */
bool tc_spells(tc_str word, tc_str other);

/* Whether a function's name, such as defineTool or add_tool, says that it makes a tool. */
bool tc_names_tool_maker(tc_str name);

#define TC_HINT_KEYS "readOnlyHint destructiveHint idempotentHint openWorldHint"

#endif
