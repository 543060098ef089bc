#include <check.h>

#include "base/io/path.h"
#include "base/random.h"
#include "base/secrets/variable.h"
#include "harvest/target/syntax/syntax.h"
#include "scanner/config/review.h"

Suite *config_suite(void);

/* Documents are written with ' for ". */
static void put_json(tc_buf *out, const char *text)
{
    for (; *text; text++)
        tc_buf_putc(out, (char)(*text == '\'' ? '"' : *text));
}

static tc_status review_text(tc_review *out, tc_str text, tc_error *err)
{
    tc_config config = {0};
    tc_status status = tc_config_parse(&config, NULL, text, err);

    if (status == TC_OK)
        status = tc_config_review(out, &config, err);
    tc_config_free(&config);
    return status;
}

/* One line a remark whose fact is in `facts`: "server: evidence". */
static void assert_review(const char *document, const char *facts, const char *expected)
{
    tc_buf text = {0}, lines = {0};
    tc_review review = {0};
    tc_error err = {0};

    put_json(&text, document);
    ck_assert_msg(review_text(&review, tc_buf_str(&text), &err) == TC_OK, "%s", err.text);
    for (size_t i = 0; i < review.count; i++) {
        const tc_remark *remark = &review.items[i];

        if (strstr(facts, remark->fact) && strcmp(remark->fact, "root") != 0)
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
    const char *document, *facts, *expected;
} reviews[] = {
    {ONE("{'command':'npx','args':['-y','pkg',8080]}"), "command", "a: npx -y pkg 8080"},
    {ONE("{'command':'uv run \\'my app\\' --token t0p'}"), "command",
     "a: uv run 'my app' --token [redacted]"},
    {ONE("{'command':'run --token','args':['t0p']}"), "possible_credential", "a: [redacted]"},
    {ONE("{'command':'C:\\\\Program Files\\\\n.exe x'}"), "command",
     "a: 'C:\\Program Files\\n.exe' x"},
    {ONE("{'command':'npx -y -p pkg run -p pw'}"), "command", "a: npx -y -p pkg run -p [redacted]"},
    {ONE("{'command':'real','cmd':'decoy','server':{'command':'decoy'}}"), "command",
     "a: real\na: decoy\na: decoy"},
    {ONE("{'command':'x','env':{'PASSWORD':'/a.b'}}"), "undecided no_roots", "a: "},
    {ONE("{'args':['b'],'command':['run','a']}"), "command", "a: run a b"},
    {"{'context_servers':{'a':{'command':{'path':'run','args':['x']}}}}", "command", "a: run x"},
    {"{'servers':{'a':{'url':'https://h.test//x',},},/* c */} // d", "endpoint",
     "a: https://h.test//x"},
    {"{'mcp':{'servers':{'a':{'serverUrl':'u'}}},'mcp.servers':{'b':{'httpUrl':'v'}}}", "endpoint",
     "a: u\nb: v"},
    {"{'mcpServers':{'a':{'url':'u'}},'projects':{'/p':{'mcpServers':{'a':{'url':'v'}}}}}",
     "endpoint", "a: u\na (2): v"},
    {"{'mcpServers':{'a':{'url':'u'},'a':{'url':'v'}},'mcpServers':{'b':{'url':'w'}}}", "endpoint",
     "a: u\na (2): v\nb: w"},
    {"{'mcpServers':[{'name':'a','transport':{'type':'sse','url':'u'}}]}", "endpoint", "a: u"},
    {"{'a':{'command':'x'},'b':{'url':'u'}}", "command", "a: x"},
    {"{'mcpServers':{'a':7,'b':{},'c':{'command':'x'}}}", "odd",
     "a: it is not an object\nb: it has no command and no URL; an extension may provide it"},
    {ONE("{'url':'u','headers':{'X-A':'v','X-B':'Bearer ${T:-d}'}}"), "headers",
     "a: X-A, X-B from ${T}"},
    {ONE("{'url':'http://h.test/'}"), "unencrypted", "a: http://h.test/"},
    {ONE("{'url':'http://127.0.0.1.h.test/'}"), "unencrypted", "a: http://127.0.0.1.h.test/"},
    {ONE("{'url':'WS://h.test/'}"), "unencrypted", "a: WS://h.test/"},
    {ONE("{'url':'wss://h.test/'}"), "unencrypted", ""},
    {ONE("{'url':'http://localhost:1/'}"), "unencrypted", ""},

    {ONE("{'url':'u','headers':{'A':'$T','B':'x $my_key','C':'{env:E}','D':'${{ secrets.S }}'}}"),
     "headers", "a: A from ${T}, B from ${my_key}, C from ${E}, D from ${S}"},
    {ONE("{'url':'u','env':{'API_KEY':'$key','TOKEN':'{env:T}','SECRET':'{file:~/s}'}}"),
     "possible_credential", ""},
    {ONE("{'url':'u','env':{'PASSWORD':'$ecret123'}}"), "credential environment",
     "a: PASSWORD from ${[redacted]}\na: [redacted]"},
    {ONE("{'url':'u','headersHelper':'get --token t0p'}"), "command", "a: get --token [redacted]"},
    {ONE("{'command':'x','env':{'command':'private'}}"), "command", "a: x"},
    {"{'mcpServers':{'env':{'url':'u','headersHelper':'get'}}}", "command", "env: get"},
    {"{'mcp':{'serverCommand':'run it'}}", "command", "mcp: run it"},
    {"{'apiKeyHelper':'a','hooks':{'Stop':[{'hooks':[{'command':'b'}]}]}}", "command", ": a\n: b"},
    {"{'tools':{'discoveryCommand':'list'}}", "command", ": list"},
    {"{'mcp':{'excluded':['b']},'mcpServers':{'a':{'url':'u'},'b':{'url':'v'}}}", "disabled",
     "b: "},
    {"{'mcp':{'allowed':['b']},'mcpServers':{'a':{'url':'u'},'b':{'url':'v'}}}", "disabled", "a: "},
    {"{'name':'n','server':{'mcp_config':{'command':'a','platform_overrides':{'win32':{"
     "'command':'b','args':['c']}}}}}",
     "command", "n: a\nn: b c"},

    {"[mcp_servers.'a.b']\ncommand = 'x\\u00e9'\nargs = [\n'''\nl\\\n  m''', # c\n 0x1f]",
     "command", "a.b: x\xc3\xa9 lm 0x1f"},
    {"mcp_servers.a = { command = 'x', env.K = 'v' }\n[[t.u]]\nk = 1\n[[t.u]]\nk = 2",
     "environment", "a: K"},
    {"[mcp_servers.a]\nurl = 'u'\nbearer_token_env_var = 'T'\nenv_http_headers = { X = 'V' }",
     "headers", "a: Authorization from ${T}, X from ${V}"},
    {"[mcp_servers]\n# API_KEY = 'abc123'", "credential", ": [redacted]"},
    {"extensions:\n  a: {type: stdio, cmd: x, args: [80]}\n  b: {type: builtin}", "command odd",
     "a: x 80"},
    {"d: &d {args: [y]}\nmcpServers:\n- {name: a, command: x, <<: *d}", "command", "a: x y"},

    {"{'primaryApiKey':'abc123','mcpServers':{}}", "possible_credential", ": [redacted]"},
    {"{'mcpServers':{} // 'env': {'TOKEN': 'abc123'}\n}", "possible_credential", ": [redacted]"},
    {"{'userID':'9f86d081884c7d659a2feaa0c55ad015','mcpServers':{}}", "possible_credential", ""},
    {"{'inputs':[{'id':'api-key','password':true}],'servers':{}}", "possible_credential", ""},
    {ONE("{'command':'x','env':{'DB_PASSWORD':123456}}"), "possible_credential", "a: [redacted]"},
    {ONE("{'command':'x tr0ub4dor','env':{'PASSWORD':'tr0ub4dor'}}"), "command", "a: x [redacted]"},

    {ONE("{'command':'x','args':['../../etc','/']}"), "escape climb", ""},
    {ONE("{'command':'x','args':['../../etc','/']}"), "undecided no_roots", "a: ../../etc, /"},
    {ROOTED("{'command':'/usr/bin/x','args':['/srv/app/a/../b','--in=/srv/apple']}"),
     "escape climb", "a: /srv/apple"},
    {ROOTED("{'command':'x','cwd':'/srv/app/a','args':['../b','../../c']}"), "escape climb",
     "a: ../../c"},
    {ROOTED("{'command':'x','args':['../../etc','./b']}"), "escape climb", "a: ../../etc"},
    {ROOTED("{'command':'x','args':['${DATA}/b','./b']}"), "undecided no_roots",
     "a: ${DATA}/b\na: ./b"},
    {ROOTED("{'command':'docker','args':['-v','/:/host','img','/data']}"), "escape climb", "a: /"},
    {ROOTED("{'command':'x','env':{'PATH':'/bin','DB_PATH':'/etc/db'}}"), "escape climb",
     "a: /etc/db"},
    {ROOTED("{'command':'node','args':['/opt/x.js']}"), "code_outside", "a: /opt/x.js"},
    {ONE("{'command':'x','cwd':'/b','roots':[{'uri':'file:///a'}]}"), "escape climb", "a: /b"},
};

START_TEST(reviews_say)
{
    assert_review(reviews[_i].document, reviews[_i].facts, reviews[_i].expected);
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

    ck_assert(tc_variables_expand(
        &out, &missing, TC_STR("$A ${A} ${env:A} ${B:-2} $B $a {env:A} ${B:-}."), only_a, NULL));
    ck_assert_str_eq(tc_buf_text(&out), "1 1 1 2 $B $a 1 .");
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
    ck_assert_int_eq(review_text(&review, tc_buf_str(&text), &err), TC_EINPUT);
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
                    (char[]){*(i < strlen(before) ? &before[i] : &after[i - strlen(before)]), 0});
        }
        (void)review_text(&review, tc_buf_str(&text), &err);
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
