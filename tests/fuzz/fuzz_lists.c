/* Small files: waivers, locks, opt-out lists, guard lists, lexicons, labels and claims. */
#include "analyze/label/file.h"
#include "analyze/lock/lock.h"
#include "analyze/money/guard/file.h"
#include "analyze/money/guard/list.h"
#include "analyze/reproduce/claims.h"
#include "analyze/scan/waivers.h"
#include "base/text.h"
#include "net/http/optout.h"
#include "scanner/money/verdict.h"
#include "tests/fuzz/fuzz.h"

/* A waiver in force covers the finding that it describes, and always has a reason. */
static void check_waivers(tc_str text)
{
    tc_waivers waivers = {0};
    tc_error err = {{0}};

    if (fuzz_accepted(tc_waivers_parse(&waivers, text, 0, &err), &err)) {
        for (size_t i = 0; i < waivers.count; i++) {
            const tc_waiver *waiver = &waivers.items[i];

            REQUIRE(waiver->reason.len > 0);
            REQUIRE(waiver->expired || tc_waivers_apply(&waivers, &waiver->key));
        }
    }
    tc_waivers_free(&waivers);
}

/* A lock differs from no servers at all by one removal for each of its own. */
static void check_lock(const char *path)
{
    tc_lock lock = {0};
    tc_lock_diff diff = {0};
    tc_error err = {{0}};

    if (fuzz_accepted(tc_lock_read(&lock, path, &err), &err) &&
        fuzz_accepted(tc_lock_compare(&diff, &lock, &(tc_served){0}, &(tc_map){0}, &err), &err))
        REQUIRE(diff.count == json_object_size(lock.servers));
    tc_lock_diff_free(&diff);
    tc_lock_free(&lock);
}

/* A URL that was opted out is covered. Nothing here is contacted. */
static void check_opt_out(tc_str text, const char *path)
{
    tc_opt_out list = {0};
    tc_error err = {{0}};
    tc_buf line = {0};
    tc_url url = {0};

    fuzz_accepted(tc_opt_out_read(&list, path, &err), &err);
    tc_opt_out_free(&list);
    tc_buf_put(&line, text);
    if (strcspn(tc_buf_text(&line), "# \t\r\n") == line.len &&
        fuzz_accepted(tc_url_parse(&url, tc_buf_text(&line), NULL, &err), &err) &&
        fuzz_accepted(tc_opt_out_add(&list, text, &err), &err))
        REQUIRE(tc_opt_out_covers(&list, &url));
    tc_url_free(&url);
    tc_opt_out_free(&list);
    tc_buf_free(&line);
}

static void check_guard_list(const char *path, tc_guard_match match)
{
    tc_guard_list *list = NULL;
    tc_error err = {{0}};
    bool caught;

    if (fuzz_accepted(tc_guard_list_load(&list, path, match, &err), &err)) {
        REQUIRE(tc_guard_list_size(list) > 0);
        fuzz_accepted(tc_guard_list_catches(&caught, list, TC_STR("send_payment"), &err), &err);
    }
    tc_guard_list_free(list);
}

/* Any name that we suggest for a guard's list reads back as one entry that catches it. */
static void check_guard_entry(tc_str name)
{
    tc_guard_list *list = NULL;
    tc_buf entry = {0};
    bool caught;

    tc_buf_puts(&entry, "# So that the name is not taken for the sign of another kind of file\n");
    tc_put_guard_entry(&entry, name);
    REQUIRE(tc_guard_list_load(&list, fuzz_file(tc_buf_str(&entry)), TC_MATCH_EXACT, NULL) ==
            TC_OK);
    REQUIRE(tc_guard_list_size(list) == 1);
    REQUIRE(tc_guard_list_catches(&caught, list, name, NULL) == TC_OK && caught);
    tc_guard_list_free(list);
    tc_buf_free(&entry);
}

static void check_verdict(const tc_lexicon *lexicon, tc_str text)
{
    json_t *definition = json_object();
    tc_buf packed = {0}, reason = {0};
    tc_money_verdict verdict;
    tc_str name = text;
    tc_tool tool;

    tc_str_split(&text, '\n', &name);
    definition = tc_json_with(definition, "name", tc_json_string(name));
    definition = tc_json_with(definition, "description", tc_json_string(text));
    REQUIRE(tc_tool_pack(&packed, definition, NULL) == TC_OK);
    REQUIRE(tc_tool_open(&tool, tc_buf_str(&packed)));
    verdict = tc_money_classify(lexicon, &tool, TC_FIELDS_ALL);
    REQUIRE(verdict.moves_money == (verdict.kind != TC_MONEY_NO_KIND));
    tc_money_reason(&reason, &verdict);
    REQUIRE(tc_text_is_utf8(tc_buf_str(&reason)));
    tc_buf_free(&packed);
    tc_buf_free(&reason);
    json_decref(definition);
}

static void check_policy(const tc_lexicon *lexicon, tc_str text)
{
    tc_policy *policy = NULL;
    tc_error err = {{0}};

    if (fuzz_accepted(tc_policy_new(&policy, lexicon, text.ptr, text.len, &err), &err))
        REQUIRE(tc_text_is_utf8(tc_str_of(tc_policy_json(policy))));
    tc_policy_free(policy);
}

static void check_claims(const char *path)
{
    tc_studies studies = {0};

    /* Any failure will do here, since a claim may name a pack that cannot be opened. */
    if (tc_studies_add_file(&studies, path, &(tc_error){{0}}) == TC_OK) {
        for (size_t i = 0; i < studies.items[0].count; i++) {
            const tc_stated *stated = &studies.items[0].claims[i].stated[TC_PUBLISHED];

            REQUIRE(stated->share >= 0 && stated->share <= 1);
        }
    }
    tc_studies_free(&studies);
}

/* Labels that were read can be written and read again. */
static void check_labels(const char *path)
{
    tc_labels labels = {0}, again = {0};
    tc_error err = {{0}};
    tc_buf written = {0};

    if (fuzz_accepted(tc_label_file_read(&labels, path, &err), &err) && labels.count) {
        tc_label_file_put(&written, &labels);
        REQUIRE(tc_label_file_read(&again, fuzz_file(tc_buf_str(&written)), &err) == TC_OK);
        REQUIRE(again.count == labels.count && tc_labels_at_risk(&again, &labels) == 0);
    }
    tc_labels_free(&labels);
    tc_labels_free(&again);
    tc_buf_free(&written);
}

void fuzz_one(tc_str input)
{
    static tc_lexicon *built_in;
    const char *path = fuzz_file(input);
    tc_lexicon *lexicon = NULL;
    tc_error err = {{0}};
    tc_buf repaired = {0};
    tc_str text = fuzz_text(&repaired, input);

    REQUIRE(built_in || tc_lexicon_load(&built_in, NULL, NULL) == TC_OK);
    check_waivers(text);
    check_lock(path);
    check_opt_out(text, path);
    check_guard_list(path, (tc_guard_match)(input.len % (TC_MATCH_REGEX + 1)));
    check_verdict(fuzz_accepted(tc_lexicon_load(&lexicon, path, &err), &err) ? lexicon : built_in,
                  text);
    check_policy(built_in, text);
    check_claims(path);
    check_labels(path);
    if (text.len)
        check_guard_entry(text);
    tc_lexicon_free(lexicon);
    tc_buf_free(&repaired);
}
