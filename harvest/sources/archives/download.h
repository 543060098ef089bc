/* Getting an archive's files with git: one commit, no history, and only the paths that are read. */
#ifndef TC_DOWNLOAD_H
#define TC_DOWNLOAD_H

#include "harvest/sources/archives/catalogue.h"

typedef struct {
    const char *mirror; /* NULL, or an address with {repository}, {owner}, {repo} or {name} in it */

    /* Called with no files before the first transfer, and never for an archive in the cache. */
    void (*progress)(const tc_archive *archive, size_t done, size_t files, void *context);
    void *context;
} tc_download_options;

/*
 * Appends the folder in the user's cache that holds the files. After a failure or a kill, the next
 * call goes on from the last batch that arrived. Nothing in the repository is run.
 */
tc_status tc_archive_download(tc_buf *folder, const tc_archive *archive,
                              const tc_download_options *options, tc_error *err);

#endif
