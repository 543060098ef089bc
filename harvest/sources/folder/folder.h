/* A snapshot of the tools that a directory's source code defines. No code is run. */
#ifndef TC_SOURCE_H
#define TC_SOURCE_H

#include <stdint.h>

#include "store/store.h"

typedef struct {
    const char *directory;  /* or one source file */
    const char *source;     /* the snapshot's source; NULL: "source:" and the repository */
    const char *repository; /* the prefix of every subject's name; NULL: the directory's name */

    /* If given, is told the relative path of each file that was not read, once all is stored. */
    tc_status (*other_file)(const char *path, void *context, tc_error *err);
    void *context;
} tc_source_options;

/*
 * Writes, finishes and commits one snapshot. Its subjects are the files that have text for a
 * model or could not be read. A subject's `path` is relative to the directory, and its provenance
 * has "lines", one line number a tool. Tests, fixtures and vendored code are set aside. The
 * snapshot's coverage counts what was resolved. Nothing outside the directory is opened.
 */
tc_status tc_harvest_source(int64_t *snapshot, tc_store *store, const tc_source_options *options,
                            tc_error *err);

#endif
