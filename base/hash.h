/* SHA-256 for everything that is stored or shown, and a quick hash for tables in memory. */
#ifndef TC_HASH_H
#define TC_HASH_H

#include <stdint.h>

#include "base/str.h"

enum { TC_SHA256_SIZE = 32, TC_SHA256_HEX_SIZE = 2 * TC_SHA256_SIZE + 1 };

typedef struct {
    unsigned char bytes[TC_SHA256_SIZE];
} tc_digest;

tc_digest tc_sha256(tc_str data);

/* Writes 2 * len lower-case digits and a terminator. */
void tc_hex(char *out, const unsigned char *bytes, size_t len);
void tc_sha256_hex(char out[TC_SHA256_HEX_SIZE], tc_str data);

/* Not for storage, and not proof against chosen collisions. */
uint64_t tc_hash64(tc_str data);

#endif
