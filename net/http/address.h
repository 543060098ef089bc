/* Which addresses a stranger's URL may lead to. Pure functions: nothing here uses the network. */
#ifndef TC_ADDRESS_H
#define TC_ADDRESS_H

#include <stdbool.h>
#include <sys/socket.h>

/* IPv4 is held as ::ffff:a.b.c.d. */
typedef struct {
    unsigned char bytes[16];
} tc_address;

/* Reads IPv6, or IPv4 in any form that resolvers take, such as 0x7f.1. False for a name. */
bool tc_address_parse(tc_address *out, const char *text);
bool tc_address_of_socket(tc_address *out, const struct sockaddr *socket_address);

/* Whether it is a unicast address of the open Internet, and carries no other kind inside it. */
bool tc_address_is_public(const tc_address *address);

/* Whether it lies in a range such as "10.0.0.0/8", "fc00::/7" or a single address. */
bool tc_address_in(const tc_address *address, const char *range);

/* Whether a lower-case host name is one that only a local network can resolve. */
bool tc_host_name_is_local(const char *host);

#endif
