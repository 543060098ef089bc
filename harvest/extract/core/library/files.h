/* The project's other files, as its code would read them. Nothing outside it is ever opened. */
#ifndef TC_EXTRACT_FILES_H
#define TC_EXTRACT_FILES_H

#include "harvest/extract/core/evaluate/value.h"

/*
 * The number of the file that a path leads to, or SIZE_MAX. The project stands at /NAME. A relative
 * path is tried from `directory` and from each one above it, since any may be the working one.
 */
size_t tc_file_at(tc_project *project, tc_str directory, tc_str path);

/* A file's text, and its data if that is JSON or YAML. UNKNOWN for SIZE_MAX. */
const tc_value *tc_file_text(tc_eval *eval, size_t file);
const tc_value *tc_text_data(tc_eval *eval, const tc_value *text);

#endif
