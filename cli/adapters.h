/* The adapters that are installed with the program. */
#ifndef CLI_ADAPTERS_H
#define CLI_ADAPTERS_H

#include "base/buf.h"

/* If --rules names a folder, on disk or in git, appends the exec: spec that runs its YARA rules. */
tc_status cli_adapt(tc_buf *out, const char *spec, tc_error *err);

#endif
