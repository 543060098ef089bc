#ifndef TC_PACK_SOURCE_H
#define TC_PACK_SOURCE_H

#include "analyze/detect/git_pack.h"
#include "base/str.h"

/* Loads a pack by any name that --rules takes for one: built in, a file, or git:REV:PATH. */
static inline tc_status tc_pack_load(tc_rules **out, const char *spec, tc_error *err)
{
    return tc_str_starts(tc_str_of(spec), TC_GIT_PREFIX) ? tc_git_pack_load(out, spec, err)
                                                         : tc_rules_load(out, spec, err);
}

#endif
