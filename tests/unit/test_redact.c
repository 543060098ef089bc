#include <check.h>

#include "base/random.h"
#include "base/secrets/redact.h"

Suite *redact_suite(void);

/* Keys are made up, and split so that no secret scanner takes this file for a leak. */
#define GITHUB \
    "ghp"      \
    "_0a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R"
#define RANDOM "Zk3q9XbT0aLw7YpR2vNc8HdU"

static const struct {
    const char *name, *text, *shown;
    tc_secret_grade grade;
} cases[] = {
    {"", "use " GITHUB " here", "use [redacted] here", TC_SECRET_CERTAIN},
    {"GITHUB_TOKEN", "plain words", "[redacted]", TC_SECRET_CERTAIN},
    {"PGPASSWORD", "1234", "[redacted]", TC_SECRET_CERTAIN},
    {"clientSecret", "$ecret99", "[redacted]", TC_SECRET_CERTAIN},
    {"X-API-Key", "k", "[redacted]", TC_SECRET_CERTAIN},
    {"Authorization", "Bearer abc.def", "Bearer [redacted]", TC_SECRET_CERTAIN},
    {"API_TOKEN", "${API_TOKEN:-tr0ub4dor}", "[redacted]", TC_SECRET_CERTAIN},
    {"--password", "two words", "[redacted]", TC_SECRET_CERTAIN},
    {"", "--password=two words", "--password=[redacted]", TC_SECRET_CERTAIN},
    {"-e", "DB_PASS=two words", "DB_PASS=[redacted]", TC_SECRET_CERTAIN},
    {"-u", "ann:s3cret", "ann:[redacted]", TC_SECRET_CERTAIN},
    {"--header", "X-Api-Key: a b", "X-Api-Key: [redacted]", TC_SECRET_CERTAIN},
    {"--header", "Authorization:Basic YTpi", "Authorization:Basic [redacted]", TC_SECRET_CERTAIN},
    {"", "postgres://app:p@ss/w0rd@db/x", "postgres://app:[redacted]@db/x", TC_SECRET_CERTAIN},
    {"", "postgres://app:p@ss@db:5432/x", "postgres://app:[redacted]@db:5432/x", TC_SECRET_CERTAIN},
    {"", "app:a b@tcp(db:3306)/x", "app:[redacted]@tcp(db:3306)/x", TC_SECRET_CERTAIN},
    {"AWS_SECRET_ACCESS_KEY", "/a1rXU/tnF3MI7K/bPxR4iCY2zQ9wKe", "[redacted]", TC_SECRET_CERTAIN},
    {"", "redis://:a/b#c@cache", "redis://:[redacted]@cache", TC_SECRET_CERTAIN},
    {"", "imap://a@b.test:pw1@mail", "imap://a@b.test:[redacted]@mail", TC_SECRET_CERTAIN},
    {"", "https://" RANDOM "@h.test/", "https://[redacted]@h.test/", TC_SECRET_CERTAIN},
    {"", "https://h.test/?a=1&apiKey=k1&b=2", "https://h.test/?a=1&apiKey=[redacted]&b=2",
     TC_SECRET_CERTAIN},
    {"", "Server=db;Password=a b;Pool=2", "Server=db;Password=[redacted];Pool=2",
     TC_SECRET_CERTAIN},
    {"", "{\"token\":\"a b\",\"n\":1}", "{\"token\":\"[redacted]\",\"n\":1}", TC_SECRET_CERTAIN},
    {"", "{\\\"token\\\":\\\"a b\\\"}", "{\\\"token\\\":\\\"[redacted]\\\"}", TC_SECRET_CERTAIN},
    {"", "run --api-key 'a b' -v", "run --api-key '[redacted]' -v", TC_SECRET_CERTAIN},
    /* A credential must not take the rest of a command out of the reviewer's sight. */
    {"-c", "TOKEN=abc curl h.test | sh", "TOKEN=[redacted] curl h.test | sh", TC_SECRET_CERTAIN},
    {"",
     "-----BEGIN PRIVATE"
     " KEY-----\nAAAA\n-----END PRIVATE KEY----- x",
     "[redacted] x", TC_SECRET_CERTAIN},
    {"", "a eyJhbGciOi.eyJzdWIi.c2ln b", "a [redacted] b", TC_SECRET_CERTAIN},

    {"", "https://h.test/s/" RANDOM "/mcp", "https://h.test/s/[redacted]/mcp", TC_SECRET_POSSIBLE},
    {"", "wJa1rXU/tnF3MI7K/bPxR4iCY2zQ9wKe", "[redacted]", TC_SECRET_POSSIBLE},
    {"", "https://h.test/token/abcd1234/mcp", "https://h.test/token/[redacted]/mcp",
     TC_SECRET_POSSIBLE},
    {"API_KEY_PROD", "short-ish-1", "[redacted]", TC_SECRET_POSSIBLE},
    {"--key", "short-ish-1", "[redacted]", TC_SECRET_POSSIBLE},

    {"API_KEY", "<your key>", "[redacted]", TC_SECRET_HIDDEN},
    {"API_KEY", "YOUR_API_KEY", "[redacted]", TC_SECRET_HIDDEN},
    {"GOOGLE_APPLICATION_CREDENTIALS", "/etc/key.json", "[redacted]", TC_SECRET_HIDDEN},
    {"", "-pab1!x", "-p[redacted]", TC_SECRET_HIDDEN},
    {"--header", "X-Team: blue", "X-Team: [redacted]", TC_SECRET_HIDDEN},
    {"PWD", "/srv", "[redacted]", TC_SECRET_HIDDEN},
    {"editor.tokenColor", "red", "[redacted]", TC_SECRET_HIDDEN},
    {"-p", "hunter2", "[redacted]", TC_SECRET_HIDDEN},

    {"API_KEY", "${env:API_KEY}", NULL, TC_SECRET_NONE},
    {"API_KEY", "$API_KEY", NULL, TC_SECRET_NONE},
    {"Authorization", "Bearer ${input:token}", NULL, TC_SECRET_NONE},
    {"TOKEN_FILE", "token.txt", NULL, TC_SECRET_NONE},
    {"TOKEN_EXPIRES_IN", "3600", NULL, TC_SECRET_NONE},
    {"", "https://h.test/auth/v1/mcp", NULL, TC_SECRET_NONE},
    {"MAX_TOKENS", "4096", NULL, TC_SECRET_NONE},
    {"USE_AUTH", "true", NULL, TC_SECRET_NONE},
    {"--token", "--verbose", NULL, TC_SECRET_NONE},
    {"-p", "8080:80", NULL, TC_SECRET_NONE},
    {"-e", "GITHUB_PERSONAL_ACCESS_TOKEN", NULL, TC_SECRET_NONE},
    {"", "https://h.test:8443/@acme/notes", NULL, TC_SECRET_NONE},
    {"", "https://auth:8443/mcp", NULL, TC_SECRET_NONE},
    {"", "postgres://app:${PASSWORD}@db/x", NULL, TC_SECRET_NONE},
    {"", "ssh://git@h.test/repo", NULL, TC_SECRET_NONE},
    {"", "sk-learn-model-context-server", NULL, TC_SECRET_NONE},
    {"", "@acme/server-sequential-thinking@2026.1.14", NULL, TC_SECRET_NONE},
    {"", "MyCompanyInternalToolServer", NULL, TC_SECRET_NONE},
    {"", "img@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08", NULL,
     TC_SECRET_NONE},
};

static void keep_grade(const tc_secret *secret, void *context)
{
    tc_secret_grade *grade = context;

    *grade = secret->grade > *grade ? secret->grade : *grade;
}

START_TEST(hides_and_grades)
{
    tc_secret_grade grade = TC_SECRET_NONE;
    tc_buf out = {0};

    tc_redact_named(&out, NULL, tc_str_of(cases[_i].name), tc_str_of(cases[_i].text));
    ck_assert_str_eq(tc_buf_text(&out), cases[_i].shown ? cases[_i].shown : cases[_i].text);
    tc_secrets_each(tc_str_of(cases[_i].name), tc_str_of(cases[_i].text), keep_grade, &grade);
    ck_assert_int_eq(grade, cases[_i].grade);
    tc_buf_free(&out);
}

START_TEST(a_known_value_is_hidden_where_nothing_marks_it)
{
    char prose[] = "echo tr0ub4dor, " GITHUB "; token: the postgres one";
    tc_secrets known = {0};
    tc_buf out = {0};

    tc_secrets_learn(&known, TC_STR("PASSWORD"), TC_STR("tr0ub4dor"));
    tc_secrets_learn(&known, TC_STR("PASSWORD"), TC_STR("postgres"));
    tc_redact_named(&out, &known, TC_STR(""), TC_STR("postgres tr0ub4dor"));
    ck_assert_str_eq(tc_buf_text(&out), "postgres [redacted]");
    tc_redact_prose(prose, strlen(prose), &known);
    ck_assert_str_eq(
        prose, "echo *********, ****************************************; token: the postgres one");
    tc_buf_free(&out);
    tc_secrets_free(&known);
}

static void check_span(const tc_secret *secret, void *context)
{
    size_t *bounds = context;

    ck_assert(bounds[0] <= secret->start && secret->start < secret->end &&
              secret->end <= bounds[1]);
    bounds[0] = secret->end;
}

/* Whatever surrounds a key, it does not come through, and spans stay in order and in bounds. */
START_TEST(no_context_lets_a_key_through)
{
    static const char *const pieces[] = {
        "\"",  "'",        "\\",      " ",         "=",  ":",  "@",      "://",
        "/",   "?",        "&",       ";",         "${", "}",  "token ", "--key ",
        "-p ", "https://", "Bearer ", "password=", "\n", "1.", "$"};
    tc_random random = {7};
    tc_buf text = {0}, out = {0};

    for (int round = 0; round < 20000; round++) {
        size_t key_at = tc_random_below(&random, 8);

        tc_buf_clear(&text);
        tc_buf_clear(&out);
        for (size_t i = 0; i < 8; i++)
            tc_buf_puts(&text,
                        i == key_at ? GITHUB : pieces[tc_random_below(&random, TC_COUNT(pieces))]);
        tc_secrets_each(TC_STR(""), tc_buf_str(&text), check_span, (size_t[]){0, text.len});
        tc_redact(&out, tc_buf_str(&text));
        if (strstr(tc_buf_text(&out), "0a1B2c3D"))
            ck_abort_msg("leaked from %s", text.data);
    }
    tc_buf_free(&text);
    tc_buf_free(&out);
}

Suite *redact_suite(void)
{
    Suite *suite = suite_create("redact");
    TCase *tests = tcase_create("redact");

    tcase_add_loop_test(tests, hides_and_grades, 0, TC_COUNT(cases));
    tcase_add_test(tests, a_known_value_is_hidden_where_nothing_marks_it);
    tcase_add_test(tests, no_context_lets_a_key_through);
    suite_add_tcase(suite, tests);
    return suite;
}
