#include <check.h>

#include "base/io/path.h"
#include "base/random.h"
#include "base/secrets/variable.h"
#include "scanner/config/review.h"

Suite *config_suite(void);

/* Documents are written with ' for ". */
static void put_json(tc_buf *out, const char *text)
{
    for (; *text; text++)
        tc_buf_putc(out, (char)(*text == '\'' ? '"' : *text));
}

/* One line a remark whose code starts with `code`: "server CODE evidence". */
static void assert_review(const char *document, const char *code, const char *expected)
{
    tc_buf text = {0}, lines = {0};
    tc_review review = {0};
    tc_error err = {0};

    put_json(&text, document);
    ck_assert_msg(tc_config_review_text(&review, tc_buf_str(&text), &err) == TC_OK, "%s", err.text);
    for (size_t i = 0; i < review.count; i++) {
        const tc_remark *remark = &review.items[i];

        if (strstr(remark->code, code))
            tc_buf_printf(&lines, "%s%s: %s", lines.len ? "\n" : "", remark->server.ptr,
                          remark->evidence.ptr);
    }
    ck_assert_str_eq(tc_buf_text(&lines), expected);
    tc_review_free(&review);
    tc_buf_free(&text);
    tc_buf_free(&lines);
}

#define ONE(entry) "{'mcpServers':{'a':" entry "}}"
#define ROOTED(entry) "{'roots':['/srv/app'],'mcpServers':{'a':" entry "}}"

static const struct {
    const char *document, *code, *expected;
} reviews[] = {
    {ONE("{'command':'npx','args':['-y','pkg',8080]}"), "COMMAND", "a: npx -y pkg 8080"},
    {ONE("{'command':'uv run \\'my app\\' --token t0p'}"), "COMMAND",
     "a: uv run 'my app' --token [redacted]"},
    {ONE("{'command':'run --token','args':['t0p']}"), "CREDENTIAL", "a: [redacted]"},
    {ONE("{'command':'C:\\\\Program Files\\\\n.exe x'}"), "COMMAND",
     "a: 'C:\\Program Files\\n.exe' x"},
    {ONE("{'command':'npx -y -p pkg run -p pw'}"), "COMMAND", "a: npx -y -p pkg run -p [redacted]"},
    {ONE("{'command':'real','cmd':'decoy','server':{'command':'decoy'}}"), "COMMAND", "a: real"},
    {ONE("{'command':'x','env':{'PASSWORD':'/a.b'}}"), "CONTAINMENT", "a: "},
    {ONE("{'args':['b'],'command':['run','a']}"), "COMMAND", "a: run a b"},
    {"{'context_servers':{'a':{'command':{'path':'run','args':['x']}}}}", "COMMAND", "a: run x"},
    {"{'servers':{'a':{'url':'https://h.test//x',},},/* c */} // d", "ENDPOINT",
     "a: https://h.test//x"},
    {"{'mcp':{'servers':{'a':{'serverUrl':'u'}}},'mcp.servers':{'b':{'httpUrl':'v'}}}", "ENDPOINT",
     "a: u\nb: v"},
    {"{'mcpServers':{'a':{'url':'u'}},'projects':{'/p':{'mcpServers':{'a':{'url':'v'}}}}}",
     "ENDPOINT", "a: u\na (2): v"},
    {"{'mcpServers':{'a':{'url':'u'},'a':{'url':'v'}},'mcpServers':{'b':{'url':'w'}}}", "ENDPOINT",
     "a: u\na (2): v\nb: w"},
    {"{'mcpServers':[{'name':'a','transport':{'type':'sse','url':'u'}}]}", "ENDPOINT", "a: u"},
    {"{'a':{'command':'x'},'b':{'url':'u'}}", "COMMAND", "a: x"},
    {"{'mcpServers':{'a':7,'b':{},'c':{'command':'x'}}}", "ODD",
     "a: it is not an object\nb: it has no command and no URL; an extension may provide it"},
    {ONE("{'url':'u','headers':{'X-A':'v','X-B':'Bearer ${T:-d}'}}"), "HEADERS",
     "a: X-A, X-B from ${T}"},
    {ONE("{'url':'http://h.test/'}"), "PLAIN_HTTP", "a: http://h.test/"},
    {ONE("{'url':'http://127.0.0.1.h.test/'}"), "PLAIN_HTTP", "a: http://127.0.0.1.h.test/"},
    {ONE("{'url':'http://localhost:1/'}"), "PLAIN_HTTP", ""},

    {"{'primaryApiKey':'abc123','mcpServers':{}}", "CREDENTIAL", ": [redacted]"},
    {"{'mcpServers':{} // 'env': {'TOKEN': 'abc123'}\n}", "CREDENTIAL", ": [redacted]"},
    {"{'userID':'9f86d081884c7d659a2feaa0c55ad015','mcpServers':{}}", "CREDENTIAL", ""},
    {"{'inputs':[{'id':'api-key','password':true}],'servers':{}}", "CREDENTIAL", ""},
    {ONE("{'command':'x','env':{'DB_PASSWORD':123456}}"), "CREDENTIAL", "a: [redacted]"},
    {ONE("{'command':'x tr0ub4dor','env':{'PASSWORD':'tr0ub4dor'}}"), "COMMAND", "a: x [redacted]"},

    {ONE("{'command':'x','args':['../../etc','/']}"), "ESCAPE", ""},
    {ONE("{'command':'x','args':['../../etc','/']}"), "CONTAINMENT", "a: ../../etc, /"},
    {ROOTED("{'command':'/usr/bin/x','args':['/srv/app/a/../b','--in=/srv/apple']}"), "ESCAPE",
     "a: /srv/apple"},
    {ROOTED("{'command':'x','cwd':'/srv/app/a','args':['../b','../../c']}"), "ESCAPE",
     "a: ../../c"},
    {ROOTED("{'command':'x','args':['../../etc','./b']}"), "ESCAPE", "a: ../../etc"},
    {ROOTED("{'command':'x','args':['${DATA}/b','./b']}"), "CONTAINMENT", "a: ${DATA}/b\na: ./b"},
    {ROOTED("{'command':'docker','args':['-v','/:/host','img','/data']}"), "ESCAPE", "a: /"},
    {ROOTED("{'command':'x','env':{'PATH':'/bin','DB_PATH':'/etc/db'}}"), "ESCAPE", "a: /etc/db"},
    {ROOTED("{'command':'node','args':['/opt/x.js']}"), "CODE_OUTSIDE", "a: /opt/x.js"},
    {ONE("{'command':'x','cwd':'/b','roots':[{'uri':'file:///a'}]}"), "ESCAPE", "a: /b"},
};

START_TEST(reviews_say)
{
    assert_review(reviews[_i].document, reviews[_i].code, reviews[_i].expected);
}

static const struct {
    const char *path, *root;
    tc_containment expected;
} paths[] = {
    {"/a/b", "/a/", TC_PATH_INSIDE},
    {"/ab", "/a", TC_PATH_OUTSIDE},
    {"/a/b/../../c", "/a", TC_PATH_OUTSIDE},
    {"/../a/./b", "/a", TC_PATH_INSIDE},
    {"~/x", "/", TC_PATH_INSIDE},
    {"/my files/x", "file:///my%20files", TC_PATH_INSIDE},
    {"c:\\Work\\x", "file:///C:/work", TC_PATH_INSIDE},
    {"D:\\work", "C:\\work", TC_PATH_OUTSIDE},
    {"${userHome}/a/b", "~/a", TC_PATH_INSIDE},
    {"~/.ssh", "~/a", TC_PATH_OUTSIDE},
    {"~/.ssh", "/srv", TC_PATH_OUTSIDE},
    {"~/a", "/home/ann/a", TC_PATH_UNKNOWN},
    {"/etc", "~/a", TC_PATH_OUTSIDE},
    {"${workspaceFolder}/../x", "${workspaceFolder}", TC_PATH_OUTSIDE},
    {"/etc", "${workspaceFolder}", TC_PATH_UNKNOWN},
    {"/a/${X}", "/a", TC_PATH_UNKNOWN},
    {"../x", ".", TC_PATH_OUTSIDE},
};

START_TEST(paths_are_compared_as_text)
{
    tc_buf path = {0}, root = {0};

    tc_path_normalise(&path, tc_str_of(paths[_i].path), (tc_str){0});
    tc_path_normalise(&root, tc_str_of(paths[_i].root), (tc_str){0});
    ck_assert_int_eq(tc_path_within(tc_buf_str(&path), tc_buf_str(&root)), paths[_i].expected);
    tc_buf_free(&path);
    tc_buf_free(&root);
}

static const char *only_a(tc_str name, void *context)
{
    (void)context;
    return tc_str_is(name, "A") ? "1" : NULL;
}

START_TEST(variables_are_filled_in)
{
    tc_buf out = {0};
    tc_str missing = {0};

    ck_assert(tc_variables_expand(&out, &missing, TC_STR("$A ${A} ${env:A} ${B:-2} $B $a"), only_a,
                                  NULL));
    ck_assert_str_eq(tc_buf_text(&out), "1 1 1 2 $B $a");
    ck_assert(!tc_variables_expand(&out, &missing, TC_STR("${input:key}"), only_a, NULL));
    ck_assert(tc_str_is(missing, "input:key"));
    tc_buf_free(&out);
}

static const char *const other_documents[] = {
    "{'tools':[{'name':'a','inputSchema':{'properties':{'mcpServers':{}}}}]}",
    "{'name':'a','inputSchema':{'properties':{'mcpServers':{'type':'object'}}}}",
    "{'servers':[{'qualifiedName':'a'}]}",
    "[{'name':'a','command':'x'}]",
    "{}",
};

START_TEST(other_documents_are_not_configurations)
{
    tc_buf text = {0};
    tc_review review = {0};
    tc_error err;

    put_json(&text, other_documents[_i]);
    ck_assert_int_eq(tc_config_review_text(&review, tc_buf_str(&text), &err), TC_EINPUT);
    ck_assert_ptr_nonnull(strstr(err.text, "not a client configuration"));
    tc_review_free(&review);
    tc_buf_free(&text);
}

/* Any damage to a document gives a review or an error, and neither holds the key. */
START_TEST(a_damaged_document_never_shows_its_key)
{
    static const char *const pieces[] = {"'",   "\\",   " ",  "${", "}",       "{",   "[", "]",
                                         ",",   "/",    "//", "/*", "..",      "=",   ":", "@",
                                         "-v ", "null", "7",  "\n", "\\u0000", "\xff"};
    static const char before[] =
        "{'roots':['file:///a'],'mcpServers':{'a':{'command':'docker -v /b:/c',"
        "'cwd':'../d','env':['A=/e'],'url':'http://u:p@h/?k=1','args':['--x=/f',' ";
    static const char after[] = " '],'headers':{'X':'${A:-b}'}},'b':null}} // c";
    tc_random random = {11};

    for (int round = 0; round < 3000; round++) {
        tc_buf text = {0};
        tc_review review = {0};
        tc_error err = {0};

        for (size_t i = 0; i < strlen(before) + strlen(after); i++) {
            if (i == strlen(before))
                tc_buf_puts(&text, "ghp"
                                   "_0a1B2c3D4e5F6g7H8i9J0k1L2m3N");
            if (tc_random_below(&random, 80) == 0)
                put_json(&text, pieces[tc_random_below(&random, TC_COUNT(pieces))]);
            else
                put_json(
                    &text,
                    (char[]){*(i < strlen(before) ? before + i : after + i - strlen(before)), 0});
        }
        (void)tc_config_review_text(&review, tc_buf_str(&text), &err);
        tc_buf_clear(&text);
        tc_buf_puts(&text, err.text);
        for (size_t i = 0; i < review.count; i++) {
            tc_buf_put(&text, review.items[i].server);
            tc_buf_put(&text, review.items[i].location);
            tc_buf_put(&text, review.items[i].evidence);
        }
        if (tc_str_contains(tc_buf_str(&text), "2c3D4e"))
            ck_abort_msg("round %d shows %s", round, text.data);
        tc_review_free(&review);
        tc_buf_free(&text);
    }
}

Suite *config_suite(void)
{
    Suite *suite = suite_create("config");
    TCase *tests = tcase_create("config");

    tcase_add_loop_test(tests, reviews_say, 0, TC_COUNT(reviews));
    tcase_add_loop_test(tests, paths_are_compared_as_text, 0, TC_COUNT(paths));
    tcase_add_test(tests, variables_are_filled_in);
    tcase_add_loop_test(tests, other_documents_are_not_configurations, 0,
                        TC_COUNT(other_documents));
    tcase_add_test(tests, a_damaged_document_never_shows_its_key);
    suite_add_tcase(suite, tests);
    return suite;
}
