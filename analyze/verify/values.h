/* The small files of `verify`: JSON objects one after another, or in an array. */
#ifndef TC_VERIFY_VALUES_H
#define TC_VERIFY_VALUES_H

#include "base/hash.h"
#include "base/json/json.h"

typedef tc_status tc_value_visit(json_t *object, void *context, tc_error *err);

/* Any failure, a visitor's too, gets the file and the line. A file without an object is one. */
tc_status tc_each_object(const char *path, tc_value_visit *visit, void *context, tc_error *err);

/* The SHA-256 of a value's canonical form. Takes it over; false if memory ran out. */
bool tc_digest_value(tc_digest *out, json_t *value);

#endif
