/* A stored subject as the listing that it was made from. */
#ifndef TC_STORE_LISTING_H
#define TC_STORE_LISTING_H

#include "scanner/definition/listing.h"
#include "store/subject.h"

/* Fills an empty listing. Free it even after a failure. */
tc_status tc_subject_listing(tc_listing *out, tc_store *store, const tc_subject *subject,
                             tc_error *err);

#endif
