/* A folder, or one source file, as a target. */
#include <sys/stat.h>

#include "harvest/sources/folder/folder.h"
#include "harvest/target/loader.h"

/* What goes in front of a subject's path so that it leads to the file from where the user is. */
static void put_prefix(tc_buf *out, const char *argument)
{
    const char *slash = strrchr(argument, '/');
    struct stat facts;

    if (stat(argument, &facts) != 0 || !S_ISDIR(facts.st_mode))
        tc_buf_add(out, argument, slash ? (size_t)(slash - argument) + 1 : 0);
    else if (strcmp(argument, ".") != 0)
        tc_buf_printf(out, "%s%s", argument, slash && !slash[1] ? "" : "/");
}

tc_status tc_load_source(tc_loader *loader, const char *path, tc_error *err)
{
    const tc_source_options how = {.directory = path};
    tc_buf prefix = {0};
    int64_t id;
    tc_status status;

    put_prefix(&prefix, path);
    if ((status = tc_buf_status(&prefix, err)) == TC_OK)
        status =
            tc_loader_begin(loader, TC_TARGET_SOURCE, tc_str_of(path), tc_buf_text(&prefix), err);
    if (status == TC_OK &&
        (status = tc_harvest_source(&id, loader->list->store, &how, err)) == TC_OK)
        status = tc_loader_keep(loader, id, err);
    tc_buf_free(&prefix);
    return tc_loader_end(loader, status, err);
}
