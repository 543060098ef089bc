#include "harvest/extract/paths.h"

#include "harvest/extract/core/words.h"

static tc_str extension_of(tc_str name)
{
    size_t at = name.len;

    while (at > 0 && name.ptr[at - 1] != '.')
        at--;
    return tc_str_slice(name, at ? at : name.len, name.len);
}

tc_language tc_language_of(const char *path)
{
    tc_str name = tc_path_name(tc_str_of(path));
    tc_str extension = extension_of(name);

    if (tc_word_in(extension, "ts mts cts")) {
        bool declarations = tc_str_ends(tc_str_slice(name, 0, name.len - extension.len), ".d.");

        return declarations ? TC_LANGUAGE_NONE : TC_LANGUAGE_TYPESCRIPT;
    }
    if (tc_word_in(extension, "js mjs cjs jsx tsx"))
        return TC_LANGUAGE_JAVASCRIPT;
    if (tc_str_is(extension, "py"))
        return TC_LANGUAGE_PYTHON;
    return tc_str_is(extension, "go") ? TC_LANGUAGE_GO : TC_LANGUAGE_NONE;
}

static bool is_test_file(tc_str name)
{
    return tc_str_contains(name, ".test.") || tc_str_contains(name, ".spec.") ||
           tc_str_ends(name, "_test.go") || tc_str_ends(name, "_test.py") ||
           tc_str_ends(name, "_test.ts") || tc_word_in(name, "conftest.py tests.py") ||
           (tc_str_starts(name, "test_") && tc_str_ends(name, ".py"));
}

const char *tc_path_set_aside(const char *path)
{
    tc_str rest = tc_path_directory(tc_str_of(path)), part;
    bool test = is_test_file(tc_path_name(tc_str_of(path))), fixture = false;

    while (tc_str_split(&rest, '/', &part)) {
        if (tc_word_in(part, "node_modules vendor vendored _vendor third_party third-party "
                             "site-packages dist-packages bower_components .venv venv"))
            return "vendored";
        fixture |= tc_word_in(part, "fixture fixtures __fixtures__ testdata test-data test_data "
                                    "test-fixtures __mocks__ mocks");
        test |= tc_word_in(part, "test tests __test__ __tests__ e2e integration-tests "
                                 "integration_tests");
    }
    if (fixture)
        return "fixture";
    return test ? "test" : NULL;
}

tc_str tc_path_name(tc_str path)
{
    size_t at = path.len;

    while (at > 0 && path.ptr[at - 1] != '/')
        at--;
    return tc_str_slice(path, at, path.len);
}

tc_str tc_path_directory(tc_str path)
{
    size_t len = path.len - tc_path_name(path).len;

    return tc_str_slice(path, 0, len ? len - 1 : 0);
}

bool tc_path_join(tc_buf *out, tc_str directory, tc_str path, char separator)
{
    tc_buf_clear(out);
    tc_buf_put(out, directory);
    for (tc_str part; tc_str_split(&path, separator, &part);) {
        if (tc_str_is(part, "..")) {
            if (out->len == 0)
                return false;
            tc_buf_truncate(out, tc_path_directory(tc_buf_str(out)).len);
        } else if (part.len && !tc_str_is(part, ".")) {
            tc_buf_puts(out, out->len ? "/" : "");
            tc_buf_put(out, part);
        }
    }
    return !out->failed;
}
