/* Opening the corpus, and transactions. schema.sql describes the tables. */
#ifndef TC_STORE_H
#define TC_STORE_H

#include "base/error.h"

/* One thread at a time may use a store and its cursors. */
typedef struct tc_store tc_store;

typedef enum {
    TC_STORE_READ,  /* changes nothing; a missing file reads as an empty store */
    TC_STORE_WRITE, /* creates or upgrades the file */
} tc_store_mode;

/* A file that is not our store, or is from a newer version, is refused untouched. */
tc_status tc_store_open(tc_store **out, const char *path, tc_store_mode mode, tc_error *err);

/* A private store that leaves nothing behind, for commands that work on files or live servers. */
tc_status tc_store_open_scratch(tc_store **out, tc_error *err);

/* Rolls back whatever was not committed. */
void tc_store_close(tc_store *store);

/*
 * The first write after a commit begins a transaction. Other processes wait for the store while
 * one is open, so commit at least every second or so and before any long wait. When the store
 * itself fails (TC_EIO), it rolls the transaction back.
 */
tc_status tc_store_commit(tc_store *store, tc_error *err);
void tc_store_rollback(tc_store *store);

/*
 * Moves what is committed from the log into the file, as far as readers allow. Call it before a
 * large transaction: if that fills the disk, the log can then be dropped instead of keeping it
 * full.
 */
void tc_store_checkpoint(tc_store *store);

#endif
