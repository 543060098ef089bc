#include "base/io/folders.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

bool tc_cache_path(tc_buf *out, const char *name)
{
    const char *root = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");

    /* The specification says to ignore a relative path. */
    if (root && *root == '/')
        tc_buf_printf(out, "%s/toolcensus/%s", root, name);
    else if (home && *home)
        tc_buf_printf(out, "%s/.cache/toolcensus/%s", home, name);
    else
        return false;
    return !out->failed;
}

tc_status tc_make_parent_folders(const char *path, tc_error *err)
{
    char *folder = strdup(path);
    tc_status status = folder ? TC_OK : tc_fail_memory(err);

    for (size_t at = 1; status == TC_OK && at < strlen(path); at++) {
        if (path[at] != '/')
            continue;
        folder[at] = '\0';
        if (mkdir(folder, 0700) != 0 && errno != EEXIST)
            status = tc_fail_errno(err, "cannot make the folder %s", folder);
        folder[at] = '/';
    }
    free(folder);
    return status;
}
