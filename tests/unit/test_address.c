/* Only texts are judged here: no address below is ever contacted or looked up. */
#include <arpa/inet.h>
#include <check.h>

#include "net/http/address.h"
#include "net/url.h"

Suite *address_suite(void);

static const char *const not_public[] = {"0.0.0.0",
                                         "0.255.255.255",
                                         "10.0.0.0",
                                         "10.255.255.255",
                                         "100.64.0.0",
                                         "100.127.255.255",
                                         "127.0.0.1",
                                         "127.255.255.255",
                                         "169.254.0.0",
                                         "169.254.255.255",
                                         "172.16.0.0",
                                         "172.31.255.255",
                                         "192.0.0.8",
                                         "192.0.2.1",
                                         "192.88.99.1",
                                         "192.168.0.1",
                                         "198.18.0.0",
                                         "198.19.255.255",
                                         "198.51.100.1",
                                         "203.0.113.1",
                                         "224.0.0.1",
                                         "240.0.0.1",
                                         "255.255.255.255",
                                         "127.1",
                                         "0x7f.1",
                                         "017700000001",
                                         "2130706433",
                                         "0",
                                         "::",
                                         "::1",
                                         "::10.0.0.1",
                                         "::ffff:10.0.0.1",
                                         "::ffff:7f00:1",
                                         "64:ff9b::10.0.0.1",
                                         "64:ff9b:1::1",
                                         "100::1",
                                         "2001::1",
                                         "2001:1ff::1",
                                         "2001:db8::1",
                                         "2002:7f00:1::",
                                         "3fff::1",
                                         "fc00::1",
                                         "fd00::1",
                                         "fe80::1",
                                         "fec0::1",
                                         "ff02::1"};

/* The neighbours of the ranges above. */
static const char *const public[] = {
    "1.0.0.0",         "9.255.255.255",   "11.0.0.0",          "100.63.255.255", "100.128.0.0",
    "126.255.255.255", "128.0.0.0",       "169.253.255.255",   "169.255.0.0",    "172.15.255.255",
    "172.32.0.0",      "192.0.1.0",       "192.169.0.0",       "198.17.255.255", "198.20.0.0",
    "223.255.255.255", "::ffff:11.0.0.0", "64:ff9b::11.0.0.0", "2001:200::",     "2001:db9::",
    "2003::",          "2a00::"};

START_TEST(is_not_public)
{
    tc_address address;

    ck_assert(tc_address_parse(&address, not_public[_i]));
    ck_assert_msg(!tc_address_is_public(&address), "%s", not_public[_i]);
}
END_TEST

START_TEST(is_public)
{
    tc_address address;

    ck_assert(tc_address_parse(&address, public[_i]));
    ck_assert_msg(tc_address_is_public(&address), "%s", public[_i]);
}
END_TEST

START_TEST(a_socket_address_reads_like_its_text)
{
    struct sockaddr_in four = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(0x0b000001)};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT};
    tc_address address;

    ck_assert(tc_address_of_socket(&address, (struct sockaddr *)&four));
    ck_assert(tc_address_in(&address, "11.0.0.1"));
    ck_assert(tc_address_of_socket(&address, (struct sockaddr *)&six));
    ck_assert(tc_address_in(&address, "::1"));
    ck_assert(!tc_address_of_socket(&address, &(struct sockaddr){.sa_family = AF_UNIX}));
}
END_TEST

static const struct {
    const char *text, *base, *host, *origin; /* host is NULL if it is refused */
} urls[] = {
    {"https://Notes.Example.TEST./mcp#top", NULL, "notes.example.test",
     "https://notes.example.test:443"},
    {"HTTP://ann:pw@example.test:80", NULL, "example.test", "http://example.test:80"},
    {"http://example.test@10.0.0.1/", NULL, "10.0.0.1", "http://10.0.0.1:80"},
    {"http://0xa.1:8/", NULL, "10.0.0.1", "http://10.0.0.1:8"},
    {"http://[::1]:8/", NULL, "::1", "http://::1:8"},
    {"/message?s=1", "https://a.test:9/sse", "a.test", "https://a.test:9"},
    {"//b.test/x", "https://a.test/sse", "b.test", "https://b.test:443"},
    {"gopher://a.test/", "https://a.test/", NULL, NULL},
    {"file:///a", NULL, NULL, NULL},
    {"a.test/mcp", NULL, NULL, NULL},
    {"https://a.test/x\r\nHost: b", NULL, NULL, NULL},
    {"", NULL, NULL, NULL},
};

START_TEST(reads_urls)
{
    tc_url url = {0};

    ck_assert_int_eq(tc_url_parse(&url, urls[_i].text, urls[_i].base, NULL),
                     urls[_i].host ? TC_OK : TC_EINPUT);
    ck_assert_pstr_eq(url.host, urls[_i].host);
    ck_assert_pstr_eq(url.origin, urls[_i].origin);
    tc_url_free(&url);
}
END_TEST

START_TEST(knows_local_names)
{
    ck_assert(tc_host_name_is_local("localhost"));
    ck_assert(tc_host_name_is_local("intranet"));
    ck_assert(tc_host_name_is_local("db.team.internal"));
    ck_assert(!tc_host_name_is_local("localhost.example.test"));
}
END_TEST

Suite *address_suite(void)
{
    Suite *suite = suite_create("address");
    TCase *tests = tcase_create("address");

    tcase_add_loop_test(tests, is_not_public, 0, TC_COUNT(not_public));
    tcase_add_loop_test(tests, is_public, 0, TC_COUNT(public));
    tcase_add_test(tests, a_socket_address_reads_like_its_text);
    tcase_add_loop_test(tests, reads_urls, 0, TC_COUNT(urls));
    tcase_add_test(tests, knows_local_names);
    suite_add_tcase(suite, tests);
    return suite;
}
