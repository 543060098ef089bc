/* From the files of an archive to a snapshot. */
#ifndef TC_ARCHIVE_H
#define TC_ARCHIVE_H

#include "harvest/import/import.h"
#include "harvest/sources/archives/catalogue.h"

/*
 * Imports the archive from a folder that holds its files, as tc_import_path does a file. One that
 * cannot be read is a warning and leaves the snapshot incomplete. Of the options, the callbacks
 * count.
 */
tc_status tc_archive_import(tc_imported *out, tc_store *store, const tc_archive *archive,
                            const char *folder, const tc_import_options *options, tc_error *err);

#endif
