/* Saving a file so that a full disk or a kill leaves its old content whole. */
#ifndef TC_WRITE_FILE_H
#define TC_WRITE_FILE_H

#include "base/error.h"
#include "base/str.h"

/*
 * Replaces the file in one step. Its permissions stay, a link to it stays a link, and a read-only
 * file is refused. A device, a pipe or our own stdout or stderr is written to instead.
 */
tc_status tc_write_file(const char *path, tc_str content, tc_error *err);

#endif
