#include "net/http/address.h"

#include <arpa/inet.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/str.h"

enum { IPV4_AT = 12, IPV4_BITS = 32, IPV6_BITS = 128 };

typedef struct {
    unsigned char prefix[16];
    unsigned bits;
} block;

static const block reserved_ipv4[] = {
    {{0}, 8},                 /* this network */
    {{10}, 8},                /* private */
    {{100, 64}, 10},          /* carrier-grade NAT */
    {{127}, 8},               /* loopback */
    {{168, 63, 129, 16}, 32}, /* Azure's host services, which only its own machines reach */
    {{169, 254}, 16},         /* link-local, with the clouds' metadata services */
    {{172, 16}, 12},          /* private */
    {{192, 0, 0}, 24},        /* protocol assignments */
    {{192, 0, 2}, 24},        /* documentation */
    {{192, 88, 99}, 24},      /* 6to4 relays */
    {{192, 168}, 16},         /* private */
    {{198, 18}, 15},          /* benchmarking */
    {{198, 51, 100}, 24},     /* documentation */
    {{203, 0, 113}, 24},      /* documentation */
    {{224}, 3},               /* multicast, reserved and broadcast */
};

static const block reserved_ipv6[] = {
    {{0x20, 0x01}, 23},             /* protocol assignments, with Teredo */
    {{0x20, 0x01, 0x0d, 0xb8}, 32}, /* documentation */
    {{0x20, 0x02}, 16},             /* 6to4 */
    {{0x3f, 0xff}, 20},             /* documentation */
};

static const block mapped_ipv4 = {{[10] = 0xff, [11] = 0xff}, 96};
static const block nat64 = {{0x00, 0x64, 0xff, 0x9b}, 96};
static const block global_unicast = {{0x20}, 3};

static bool within(const unsigned char *bytes, const block *range)
{
    unsigned whole = range->bits / 8;
    unsigned rest = range->bits % 8;

    return memcmp(bytes, range->prefix, whole) == 0 &&
           (rest == 0 || (bytes[whole] ^ range->prefix[whole]) >> (8 - rest) == 0);
}

static bool within_any(const unsigned char *bytes, const block *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (within(bytes, &ranges[i]))
            return true;
    return false;
}

static void map_ipv4(tc_address *out, struct in_addr ipv4)
{
    memcpy(out->bytes, mapped_ipv4.prefix, IPV4_AT);
    memcpy(out->bytes + IPV4_AT, &ipv4, sizeof ipv4);
}

bool tc_address_parse(tc_address *out, const char *text)
{
    struct in_addr ipv4;

    if (!inet_aton(text, &ipv4))
        return inet_pton(AF_INET6, text, out->bytes) == 1;
    map_ipv4(out, ipv4);
    return true;
}

bool tc_address_of_socket(tc_address *out, const struct sockaddr *socket_address)
{
    const void *any = socket_address;

    if (socket_address->sa_family == AF_INET)
        map_ipv4(out, ((const struct sockaddr_in *)any)->sin_addr);
    else if (socket_address->sa_family == AF_INET6)
        memcpy(out->bytes, &((const struct sockaddr_in6 *)any)->sin6_addr, sizeof out->bytes);
    else
        return false;
    return true;
}

bool tc_address_is_public(const tc_address *address)
{
    const unsigned char *bytes = address->bytes;

    if (within(bytes, &mapped_ipv4) || within(bytes, &nat64))
        return !within_any(bytes + IPV4_AT, reserved_ipv4, TC_COUNT(reserved_ipv4));
    return within(bytes, &global_unicast) &&
           !within_any(bytes, reserved_ipv6, TC_COUNT(reserved_ipv6));
}

bool tc_address_in(const tc_address *address, const char *range)
{
    char text[INET6_ADDRSTRLEN] = {0};
    size_t len = strcspn(range, "/");
    unsigned long width = strchr(range, ':') ? IPV6_BITS : IPV4_BITS;
    unsigned long bits = width;
    char *end = NULL;
    tc_address start;
    block parsed;

    if (len >= sizeof text)
        return false;
    memcpy(text, range, len);
    if (range[len])
        bits = strtoul(range + len + 1, &end, 10);
    if (!tc_address_parse(&start, text) || bits > width || (end && (*end || end[-1] == '/')))
        return false;
    memcpy(parsed.prefix, start.bytes, sizeof parsed.prefix);
    parsed.bits = (unsigned)(bits + IPV6_BITS - width);
    return within(address->bytes, &parsed);
}

bool tc_host_name_is_local(const char *host)
{
    static const char *const suffixes[] = {".localhost", ".local", ".localdomain", ".internal",
                                           ".home.arpa", ".lan",   ".home",        ".corp"};

    return TC_ANY(tc_str_ends, tc_str_of(host), suffixes) || !strchr(host, '.');
}
