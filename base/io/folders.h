/* Where the program keeps what it can make again. */
#ifndef TC_FOLDERS_H
#define TC_FOLDERS_H

#include "base/buf.h"

/* Appends $XDG_CACHE_HOME/toolcensus/NAME, by default under ~/.cache. False if there is no home. */
bool tc_cache_path(tc_buf *out, const char *name);

/* Makes the folders above a file, for this user alone, where they are missing. */
tc_status tc_make_parent_folders(const char *path, tc_error *err);

#endif
