/* What a file's path says about it. */
#ifndef TC_EXTRACT_PATHS_H
#define TC_EXTRACT_PATHS_H

#include "base/buf.h"

typedef enum {
    TC_LANGUAGE_NONE,
    TC_LANGUAGE_TYPESCRIPT,
    TC_LANGUAGE_JAVASCRIPT, /* and TypeScript with JSX */
    TC_LANGUAGE_PYTHON,
    TC_LANGUAGE_GO,
} tc_language;

/* NONE for a file that the extractor does not read. */
tc_language tc_language_of(const char *path);

/* "test", "fixture" or "vendored" for a relative path that is not the project's product; or NULL.
 */
const char *tc_path_set_aside(const char *path);

/* The part after, and the part before, the last slash. */
tc_str tc_path_name(tc_str path);
tc_str tc_path_directory(tc_str path);

/* Sets `out` to directory/path without "." and ".."; false if that leaves the project. */
bool tc_path_join(tc_buf *out, tc_str directory, tc_str path, char separator);

#endif
