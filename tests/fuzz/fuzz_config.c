/* Client configurations: entries have distinct names, and a key never shows in a review. */
#include "base/text.h"
#include "harvest/target/syntax/syntax.h"
#include "scanner/config/review.h"
#include "tests/fuzz/fuzz.h"

/* Each "@@" of the input becomes this made-up key, so that the fuzzer moves it and cannot bend it.
 */
#define KEY_BODY "0a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R"

static void plant_keys(tc_buf *out, tc_str text)
{
    for (size_t at = 0; at < text.len; at++) {
        if (tc_str_starts(tc_str_slice(text, at, text.len), "@@")) {
            tc_buf_printf(out, " %s_%s ", "ghp", KEY_BODY);
            at++;
        } else {
            tc_buf_putc(out, text.ptr[at]);
        }
    }
}

static void require_safe(tc_str shown)
{
    if (!tc_text_is_utf8(shown) || tc_str_contains(shown, "_" KEY_BODY))
        fuzz_require_same(shown, TC_STR("UTF-8 without the key"));
}

static void check_entries(const tc_config *config)
{
    tc_map names = {0};

    for (size_t i = 0; i < config->count; i++) {
        tc_map_put(&names, config->entries[i].name, NULL);
        require_safe(config->entries[i].name);
        require_safe(config->entries[i].location);
    }
    REQUIRE(names.count == config->count);
    tc_map_free(&names);
}

void fuzz_one(tc_str input)
{
    tc_buf repaired = {0}, text = {0};
    tc_config config = {0};
    tc_review review = {0};
    tc_error err = {{0}};

    plant_keys(&text, fuzz_text(&repaired, input));
    if (fuzz_accepted(tc_config_parse(&config, NULL, tc_buf_str(&text), &err), &err) &&
        fuzz_accepted(tc_config_review(&review, &config, &err), &err)) {
        check_entries(&config);
        for (size_t i = 0; i < review.count; i++) {
            require_safe(review.items[i].server);
            require_safe(review.items[i].location);
            require_safe(review.items[i].evidence);
            REQUIRE(review.items[i].line <= text.len && review.items[i].column <= text.len);
        }
    }
    tc_review_free(&review);
    tc_config_free(&config);
    tc_buf_free(&text);
    tc_buf_free(&repaired);
}
