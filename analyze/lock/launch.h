/*
 * How a server is started, as a lock keeps it. A credential becomes [redacted], so replacing it is
 * no change. Whatever else must stay hidden is followed by its digest, so that changing it is one:
 * a random-looking word, which may be a commit, and the value of a variable or a header.
 */
#ifndef TC_LOCK_LAUNCH_H
#define TC_LOCK_LAUNCH_H

#include "scanner/config/config.h"

/* Both give a new value, or NULL when memory runs out. `words` ends with NULL. */
json_t *tc_launch_words(const char *const *words);
json_t *tc_launch_entry(const tc_config *config, const tc_config_entry *entry);

/* The commands and roots that stand outside any entry, by location. Release it even on failure. */
tc_status tc_launch_settings(json_t **out, const tc_config *config, tc_error *err);

#endif
