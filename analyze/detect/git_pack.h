/* A rule pack as it was at a revision of the repository around the working directory. */
#ifndef TC_GIT_PACK_H
#define TC_GIT_PACK_H

#include "scanner/toolcensus.h"

#define TC_GIT_PREFIX "git:"

/*
 * Loads "git:REV:PATH", and the files that it extends from the same revision. As in git, the path
 * starts at the top of the repository unless it begins with "./" or "../".
 */
tc_status tc_git_pack_load(tc_rules **out, const char *spec, tc_error *err);

#endif
