/* The files of a directory, and what the extractor finds in them. */
#ifndef TC_TREE_H
#define TC_TREE_H

#include "base/arena.h"
#include "harvest/extract/extract.h"

typedef struct {
    const char *name; /* the directory's own */
    tc_source_file *files;
    size_t count, cap;
    json_t *agents; /* see harvest/extract/agents/agents.h */
    size_t directories_skipped, links_skipped;

    int root; /* an open directory, which paths are relative to */
    const char *real_root;
    tc_arena paths;
} tc_tree;

/* Reads a directory, or one source file. Free `out` whatever this returns. */
tc_status tc_tree_read(tc_tree *out, const char *path, tc_error *err);
void tc_tree_free(tc_tree *tree);

#endif
