/* The public archives that can be fetched: data/archives.yaml, and a user's own. */
#ifndef TC_CATALOGUE_H
#define TC_CATALOGUE_H

#include "base/buf.h"
#include "base/io/yaml_tree.h"

typedef struct {
    const char *name, *about, *series;
    const char *repository; /* "owner/name" on GitHub, or an address */
    const char *commit, *date, *licence, *collector;
    bool is_default;
    bool is_mcptox;              /* its layout is beyond what an entry can describe */
    bool keeps_last;             /* of a server's several files, the last with tools counts */
    size_t servers, definitions; /* readable ones that the whole archive has; 0 if not stated */
    const tc_yaml *files;        /* patterns, for tc_yaml_items */
    const tc_yaml *entry;        /* for the keys that say where things are: see select.h */
} tc_archive;

/* Start it as {0}, and free it after a failure too. */
typedef struct {
    tc_archive *items;
    size_t count, cap;
    tc_arena arena;
} tc_catalogue;

/* Adds the entries of a file, or with NULL the built-in ones. One replaces another of its name. */
tc_status tc_catalogue_add(tc_catalogue *catalogue, const char *path, tc_error *err);
void tc_catalogue_free(tc_catalogue *catalogue);

/* NULL when there is none of that name. */
const tc_archive *tc_catalogue_find(const tc_catalogue *catalogue, const char *name);

/* A new object that says what the archive is and who made it. NULL when memory runs out. */
json_t *tc_archive_json(const tc_archive *archive);

/* Appends the address of its repository, with no ".git". */
void tc_archive_put_home(tc_buf *out, const tc_archive *archive);

#endif
