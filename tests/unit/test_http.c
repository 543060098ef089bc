#include <check.h>
#include <netinet/in.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "net/http/driver.h"
#include "net/http/lookup.h"
#include "net/http/optout.h"
#include "net/http/proxy.h"

Suite *http_suite(void);

enum { NEW_YEAR_2026 = 1767225600 };

static const struct {
    const char *headers;
    int64_t ms;
} waits[] = {
    {"Retry-After: 2\r\n", 2000},
    {"Other: 1\r\nretry-after:0.5\r\n", 500},
    {"Retry-After: 9\r\nRetry-After-Ms: 250\r\n", 250},
    {"Retry-After: Thu, 01 Jan 2026 00:00:07 GMT\r\n", 7000},
    {"Retry-After: Wed, 31 Dec 2025 00:00:00 GMT\r\n", 0},
    {"Retry-After: 99999999999999999999999\r\n", 1000000000000},
    {"Retry-After: -3\r\n", -1},
    {"Retry-After: soon\r\n", -1},
    {"X-Retry-After: 2\r\n", -1},
};

START_TEST(reads_retry_after)
{
    tc_reply reply = {.headers = tc_str_of(waits[_i].headers)};

    ck_assert_int_eq(tc_reply_retry_after_ms(&reply, NEW_YEAR_2026), waits[_i].ms);
}
END_TEST

/* However slow the machine: each request that starts puts its host's next turn 200 ms later. */
START_TEST(the_default_rate_spaces_requests_to_a_host)
{
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    int64_t began = tc_clock_ms(), wake = TC_NEVER;
    const tc_host *host;
    tc_http *http;
    char url[64];

    ck_assert_int_eq(bind(listener, (struct sockaddr *)&address, sizeof address), 0);
    ck_assert_int_eq(
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    (void)snprintf(url, sizeof url, "http://127.0.0.1:%d/", ntohs(address.sin_port));
    ck_assert_int_eq(tc_http_new(&http, &(tc_http_options)TC_HTTP_INIT, NULL), TC_OK);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(tc_http_send(NULL, http, &(tc_request){.url = url, .trusted = true}, NULL),
                         TC_OK);
    ck_assert_int_eq(tc_queue_dispatch(&wake, http, NULL), TC_OK);
    host = tc_host_find(http, "127.0.0.1");
    ck_assert_uint_ge(host->active, 1);
    ck_assert_double_ge(host->ready_ms, began - 1 + 200 * host->active);
    ck_assert_double_le(host->ready_ms, tc_clock_ms() + 200);
    tc_http_free(http);
    close(listener);
}
END_TEST

START_TEST(a_header_is_one_line)
{
    ck_assert(tc_header_is_valid(TC_STR("X-Key: a\tb: c")));
    ck_assert(!tc_header_is_valid(TC_STR("X-Key: a\nHost: b")));
    ck_assert(!tc_header_is_valid(TC_STR("X-Key: a\0b")));
    ck_assert(!tc_header_is_valid(TC_STR("X Key: a")));
    ck_assert(!tc_header_is_valid(TC_STR(": a")));
    ck_assert(!tc_header_is_valid(TC_STR("X-Key")));
}
END_TEST

static const struct {
    const char *entry, *url;
    bool covered;
} opt_outs[] = {
    {"example.test", "https://example.test/mcp", true},
    {" Example.TEST  # asked in May", "http://a.b.example.test.:8/", true},
    {"*.example.test", "https://a.example.test", true},
    {"example.test", "https://notexample.test", false},
    {"a.example.test", "https://example.test", false},
    {"https://host.test/acme/", "http://host.test/acme?x=1", true},
    {"host.test/acme", "https://host.test/x/../acme/mcp", true},
    {"host.test/acme", "https://host.test/acme2", false},
    {"https:/host.test/acme", "https://host.test/acme", true},
    {"# example.test", "https://example.test", false},
};

START_TEST(opt_out_matches)
{
    tc_opt_out list = {0};
    tc_url url;

    ck_assert_int_eq(tc_opt_out_add(&list, tc_str_of(opt_outs[_i].entry), NULL), TC_OK);
    ck_assert_int_eq(tc_url_parse(&url, opt_outs[_i].url, NULL, NULL), TC_OK);
    ck_assert_int_eq(tc_opt_out_covers(&list, &url), opt_outs[_i].covered);
    tc_url_free(&url);
    tc_opt_out_free(&list);
}
END_TEST

static const char *const bad_opt_outs[] = {"a.test, b.test", "a.test b.test", "mcp-*.test",
                                           "a.test/team/*",  "ftp://a.test",  "https//a.test/x"};

START_TEST(an_opt_out_that_would_match_nothing_is_an_error)
{
    tc_opt_out list = {0};

    ck_assert_int_eq(tc_opt_out_add(&list, tc_str_of(bad_opt_outs[_i]), NULL), TC_EINPUT);
    tc_opt_out_free(&list);
}
END_TEST

static const struct {
    const char *exceptions, *url, *proxy;
} routes[] = {
    {NULL, "http://a.test", "plain"},
    {NULL, "https://a.test", "secure"},
    {"*", "https://a.test", NULL},
    {"b.test, .A.test", "https://x.a.test", NULL},
    {"a.test", "https://aa.test", "secure"},
    {"10.0.0.0/8", "http://10.9.9.9", NULL},
    {"10.0.0.0/9,10.0.0.0/,a.test", "http://10.200.0.1", "plain"},
    {"::1", "http://[::1]", NULL},
};

START_TEST(chooses_a_proxy)
{
    tc_proxies proxies = {"plain", "secure", routes[_i].exceptions};
    tc_url url;

    ck_assert_int_eq(tc_url_parse(&url, routes[_i].url, NULL, NULL), TC_OK);
    ck_assert_pstr_eq(tc_proxy_for(&proxies, &url), routes[_i].proxy);
    tc_url_free(&url);
}
END_TEST

/* Numbers resolve without a query, so this sends nothing. */
START_TEST(a_lookup_objects_to_private_addresses)
{
    tc_lookup *lookup = tc_lookup_start(_i ? "127.0.0.1" : "11.0.0.0");

    while (tc_lookup_poll(lookup) == TC_LOOKUP_PENDING)
        usleep(1000);
    ck_assert_int_eq(tc_lookup_poll(lookup), _i ? TC_LOOKUP_PRIVATE : TC_LOOKUP_NO_OBJECTION);
    tc_lookup_free(lookup);
}
END_TEST

Suite *http_suite(void)
{
    Suite *suite = suite_create("http");
    TCase *tests = tcase_create("http");

    tcase_add_loop_test(tests, reads_retry_after, 0, TC_COUNT(waits));
    tcase_add_test(tests, a_header_is_one_line);
    tcase_add_test(tests, the_default_rate_spaces_requests_to_a_host);
    tcase_add_loop_test(tests, opt_out_matches, 0, TC_COUNT(opt_outs));
    tcase_add_loop_test(tests, an_opt_out_that_would_match_nothing_is_an_error, 0,
                        TC_COUNT(bad_opt_outs));
    tcase_add_loop_test(tests, chooses_a_proxy, 0, TC_COUNT(routes));
    tcase_add_loop_test(tests, a_lookup_objects_to_private_addresses, 0, 2);
    suite_add_tcase(suite, tests);
    return suite;
}
