#include "net/http/proxy.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "net/http/address.h"

static const char *first_set(const char *const *names)
{
    for (; *names; names++) {
        const char *value = getenv(*names);

        if (value && *value)
            return value;
    }
    return NULL;
}

tc_proxies tc_proxies_from_environment(void)
{
    /* HTTP_PROXY is left out, as libcurl leaves it: under CGI a request header can set it. */
    return (tc_proxies){
        first_set((const char *[]){"http_proxy", "all_proxy", "ALL_PROXY", NULL}),
        first_set((const char *[]){"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY", NULL}),
        first_set((const char *[]){"no_proxy", "NO_PROXY", NULL})};
}

static bool covers(tc_str exception, const char *host)
{
    size_t len = strlen(host);
    tc_address address;
    char range[64];

    if (tc_str_is(exception, "*"))
        return true;
    if (tc_address_parse(&address, host)) {
        (void)snprintf(range, sizeof range, "%.*s", TC_STR_ARG(exception));
        return tc_address_in(&address, range);
    }
    if (tc_str_starts(exception, "."))
        exception = tc_str_slice(exception, 1, exception.len);
    if (tc_str_ends(exception, "."))
        exception.len--;
    return exception.len > 0 && len >= exception.len &&
           strncasecmp(host + len - exception.len, exception.ptr, exception.len) == 0 &&
           (len == exception.len || host[len - exception.len - 1] == '.');
}

const char *tc_proxy_for(const tc_proxies *proxies, const tc_url *url)
{
    const char *proxy = url->secure ? proxies->https : proxies->http;

    for (const char *rest = proxies->exceptions; proxy && rest && *rest;) {
        size_t len = strcspn(rest, ", \t");

        if (covers((tc_str){rest, len}, url->host))
            return NULL;
        rest += len + (rest[len] != '\0');
    }
    return proxy;
}
