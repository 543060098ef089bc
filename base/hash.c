#include "base/hash.h"

/* The 1.1 interface cannot fail, and skips a provider look-up that costs more than a short hash. */
#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

tc_digest tc_sha256(tc_str data)
{
    tc_digest digest;
    SHA256_CTX context;

    SHA256_Init(&context);
    SHA256_Update(&context, data.ptr, data.len);
    SHA256_Final(digest.bytes, &context);
    return digest;
}

void tc_hex(char *out, const unsigned char *bytes, size_t len)
{
    static const char digits[] = "0123456789abcdef";

    for (size_t i = 0; i < len; i++) {
        *out++ = digits[bytes[i] >> 4];
        *out++ = digits[bytes[i] & 15];
    }
    *out = '\0';
}

void tc_sha256_hex(char out[TC_SHA256_HEX_SIZE], tc_str data)
{
    tc_digest digest = tc_sha256(data);

    tc_hex(out, digest.bytes, sizeof digest.bytes);
}

uint64_t tc_hash64(tc_str data)
{
    return XXH3_64bits(data.ptr ? data.ptr : "", data.len);
}
