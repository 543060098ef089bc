/*
 * Saying where a value is in an archive's file. A selector is one of these, or a list of them, of
 * which the first that finds something counts:
 *
 *   /a/0/b                       keys and indices, from the server's record
 *   top/a                        the same from the top of the file
 *   key, file, folder            the record's key, the file's name less ".json", its folder's name
 *   {from: /a, match: 'x(.*)'}   the first group of a POSIX extended regular expression
 */
#ifndef TC_SELECT_H
#define TC_SELECT_H

#include "base/io/yaml_tree.h"

/* One server in a file. */
typedef struct {
    const char *path; /* from the top of the repository */
    json_t *top, *value;
    tc_str key;
} tc_record;

/* The selector may be NULL. */
tc_status tc_selector_check(const tc_yaml *selector, tc_error *err);

/* A new reference, which is JSON's null where there is nothing. NULL when memory runs out. */
json_t *tc_select_value(const tc_yaml *selector, const tc_record *record);

/* Visits each record at a pointer from `record`, in which a step "*" stands for every member. */
typedef tc_status tc_record_visit(const tc_record *record, void *context, tc_error *err);
tc_status tc_records_each(tc_record record, tc_str pointer, tc_record_visit *visit, void *context,
                          tc_error *err);

#endif
