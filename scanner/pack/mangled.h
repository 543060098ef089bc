/* Patterns that YAML or a word processor has changed, so that they would load and never match. */
#ifndef TC_MANGLED_H
#define TC_MANGLED_H

#include "base/io/yaml_tree.h"

/* Checks a pattern or a list's item as it was written. */
tc_status tc_check_quoting(const tc_yaml *pattern, tc_error *err);

/* Checks that folded text can hold what a pattern spells. The message gives the cause alone. */
tc_status tc_check_folded_spelling(tc_str source, tc_error *err);

#endif
