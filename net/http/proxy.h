/*
 * The proxy that the environment names. We choose it ourselves, by libcurl's rules, because the
 * address check has to know whether a connection goes to the target or to a proxy.
 */
#ifndef TC_PROXY_H
#define TC_PROXY_H

#include "net/url.h"

/* Borrowed from the environment; NULL where it says nothing. */
typedef struct {
    const char *http, *https, *exceptions;
} tc_proxies;

tc_proxies tc_proxies_from_environment(void);

/* NULL for a direct connection. */
const char *tc_proxy_for(const tc_proxies *proxies, const tc_url *url);

#endif
