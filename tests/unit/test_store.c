/* What harvests rely on. tests/e2e/test_store.py tests the store as a file. */
#include <check.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/json/json.h"
#include "store/label.h"
#include "store/observation.h"
#include "store/resume.h"
#include "store/subject.h"

#define OK(call) ck_assert_msg((call) == TC_OK, "%s", err.text)

static tc_error err;
static char folder[32], path[64];
static tc_store *store;
static const tc_snapshot_spec spec = {.source = "test"};

static void reopen(void)
{
    tc_store_close(store);
    OK(tc_store_open(&store, path, TC_STORE_WRITE, &err));
}

static void set_up(void)
{
    snprintf(folder, sizeof folder, "/tmp/toolcensus-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/test.db", folder);
    store = NULL;
    reopen();
}

static void tear_down(void)
{
    tc_store_close(store);
    ck_assert_int_eq(unlink(path), 0);
    ck_assert_msg(rmdir(folder) == 0, "the store left a file behind");
}

static int64_t resume(const tc_snapshot_spec *wanted, bool restart, bool expect_resumed)
{
    int64_t id = 0;
    bool resumed = !expect_resumed;

    OK(tc_snapshot_resume(&id, &resumed, store, wanted, restart, &err));
    ck_assert(resumed == expect_resumed);
    return id;
}

static tc_added add(int64_t snapshot, const char *name, const char *tools)
{
    tc_observation observation = {.name = name, .outcome = TC_OUTCOME_TIMEOUT};
    json_t *parsed = NULL;
    tc_added added = TC_ADDED;

    if (tools) {
        OK(tc_json_parse(&parsed, tc_str_of(tools), 0, NULL, &err));
        observation.outcome = TC_OUTCOME_OK;
        observation.tools = parsed;
    }
    OK(tc_observation_add(&added, store, snapshot, &observation, &err));
    json_decref(parsed);
    return added;
}

static bool exists(int64_t snapshot, const char *name)
{
    bool found = false;

    OK(tc_observation_exists(&found, store, snapshot, name, &err));
    return found;
}

static tc_status join_note(const char *key, tc_str value, void *context, tc_error *unused)
{
    (void)unused;
    tc_buf_printf(context, "%s=%.*s ", key, TC_STR_ARG(value));
    return TC_OK;
}

static void expect_notes(int64_t snapshot, const char *expected)
{
    tc_buf notes = {0};

    OK(tc_notes_each(store, snapshot, "page", join_note, &notes, &err));
    ck_assert_str_eq(tc_buf_text(&notes), expected);
    tc_buf_free(&notes);
}

START_TEST(a_harvest_resumes_from_its_last_commit)
{
    int64_t id = resume(&spec, false, false);

    add(id, "kept", "[{\"name\":\"t\"}]");
    OK(tc_note_put(store, id, "page", "z", TC_STR("1"), &err));
    OK(tc_note_put(store, id, "page", "a", (tc_str){0}, &err));
    OK(tc_note_put(store, id, "other", "a", TC_STR("9"), &err));
    OK(tc_note_put(store, id, "page", "z", TC_STR("2"), &err));
    OK(tc_store_commit(store, &err));
    add(id, "lost", NULL);
    OK(tc_note_put(store, id, "page", "z", TC_STR("3"), &err));
    reopen();

    ck_assert_int_eq(resume(&spec, false, true), id);
    ck_assert(exists(id, "kept") && !exists(id, "lost"));
    expect_notes(id, "z=2 a= ");
    OK(tc_snapshot_finish(store, id, NULL, NULL, &err));
    expect_notes(id, "");
    ck_assert_int_gt(resume(&spec, false, false), id);
}
END_TEST

START_TEST(other_parameters_or_a_restart_begin_anew)
{
    json_t *parameters = json_pack("{s:i}", "limit", 5);
    int64_t first = resume(&spec, false, false);

    add(first, "a", NULL);
    resume(&(tc_snapshot_spec){.source = "test", .parameters = parameters}, false, false);
    ck_assert(exists(first, "a"));
    resume(&spec, true, false);
    ck_assert(!exists(first, "a"));
    json_decref(parameters);
}
END_TEST

START_TEST(one_source_is_harvested_by_one_process_at_a_time)
{
    int64_t id = resume(&spec, false, false);
    int64_t other = 0;
    tc_store *second = NULL;
    bool resumed = false;

    OK(tc_store_open(&second, path, TC_STORE_WRITE, &err));
    ck_assert(tc_snapshot_resume(&other, &resumed, second, &spec, true, &err) == TC_EIO);
    ck_assert_ptr_nonnull(strstr(err.text, "already harvesting test"));
    ck_assert(tc_snapshot_delete(second, id, &err) == TC_EIO);
    OK(tc_snapshot_resume(&other, &resumed, second, &(tc_snapshot_spec){.source = "else"}, false,
                          &err));
    reopen();
    OK(tc_snapshot_resume(&other, &resumed, second, &spec, false, &err));
    ck_assert_int_eq(other, id);
    tc_store_close(second);
}
END_TEST

START_TEST(an_unfinished_snapshot_is_never_whole_and_a_finished_one_never_changes)
{
    tc_snapshots running = {0};
    tc_snapshots sealed = {0};
    int64_t id = resume(&spec, false, false);

    ck_assert(add(id, "a", NULL) == TC_ADDED);
    ck_assert(add(id, "a", "[{\"name\":\"t\",\"title\":\"T\"}]") == TC_REPEATED);
    ck_assert(add(id, "a", "[{\"name\":\"u\"}]") == TC_CONFLICTING);
    OK(tc_snapshot_add_repeats(store, id, 3, &err));
    OK(tc_snapshots_all(&running, store, &err));
    OK(tc_snapshot_finish(store, id, NULL, NULL, &err));
    OK(tc_snapshots_all(&sealed, store, &err));

    ck_assert(!running.items->complete && running.items->shortfall && sealed.items->complete);
    ck_assert_str_eq(running.items->digest, sealed.items->digest);
    ck_assert(running.items->repeats == 5 && sealed.items->repeats == 5);
    ck_assert_uint_eq(running.items->supplied, TC_FIELD_NAME | TC_FIELD_TITLE);
    ck_assert(tc_observation_add(NULL, store, id, &(tc_observation){.name = "b"}, &err) == TC_EIO);
    ck_assert(tc_snapshot_finish(store, id, "again", NULL, &err) == TC_EIO);
    tc_snapshots_free(&running);
    tc_snapshots_free(&sealed);
}
END_TEST

START_TEST(a_source_means_its_newest_complete_snapshot)
{
    static const char *const shortfalls[] = {NULL, NULL, "stopped"};
    tc_snapshots chosen = {0};

    for (size_t i = 0; i < TC_COUNT(shortfalls); i++)
        OK(tc_snapshot_finish(store, resume(&spec, false, false), shortfalls[i], NULL, &err));
    resume(&(tc_snapshot_spec){.source = "unfinished"}, false, false);
    OK(tc_snapshots_choose(&chosen, store, NULL, 0, &err));
    ck_assert(chosen.count == 2 && chosen.items[0].id == 2 && chosen.items[1].id == 4);
    tc_snapshots_free(&chosen);
    OK(tc_snapshots_choose(&chosen, store, (const char *[]){"3", "test", "2"}, 3, &err));
    ck_assert(chosen.count == 2 && chosen.items[0].id == 3 && chosen.items[1].id == 2);
    tc_snapshots_free(&chosen);
}
END_TEST

START_TEST(clones_share_a_list_also_after_the_first_is_deleted)
{
    static const char *const lists[] = {"[1,2,3]", "[2,1,3]", "[3,2,1]", "[1,2,3,3]"};
    const tc_subject *subjects[TC_COUNT(lists)];
    tc_arena arena = {0};

    for (size_t i = 0; i < TC_COUNT(lists); i++) {
        int64_t id = resume(&spec, false, false);

        add(id, "a", lists[i]);
        OK(tc_snapshot_finish(store, id, NULL, NULL, &err));
        OK(tc_subject_find(&subjects[i], store, id, "a", &arena, &err));
        OK(tc_snapshot_delete(store, id - 1, &err));
    }
    ck_assert_int_eq(subjects[0]->list_id, subjects[1]->list_id);
    ck_assert_int_eq(subjects[0]->list_id, subjects[2]->list_id);
    ck_assert_int_ne(subjects[0]->list_id, subjects[3]->list_id);
    ck_assert_int_eq(subjects[0]->definition_ids[0], subjects[2]->definition_ids[2]);
    tc_arena_free(&arena);
}
END_TEST

START_TEST(labels_are_replaced_and_removed_by_fingerprint)
{
    tc_labels labels = {0};
    bool removed = false;

    OK(tc_label_put(store, &(tc_label){"b", TC_VERDICT_TRUE, .reason = "first"}, &err));
    OK(tc_label_put(store, &(tc_label){"a", TC_VERDICT_UNSURE, .reason = NULL}, &err));
    OK(tc_label_put(store, &(tc_label){"b", TC_VERDICT_FALSE, .reason = "second"}, &err));
    OK(tc_label_remove(&removed, store, "a", &err));
    ck_assert(removed);
    OK(tc_label_remove(&removed, store, "a", &err));
    ck_assert(!removed);
    OK(tc_store_commit(store, &err));
    reopen();
    OK(tc_labels_read(&labels, store, &err));
    ck_assert(labels.count == 1 && !tc_labels_find(&labels, "a"));
    ck_assert(tc_labels_find(&labels, "b")->verdict == TC_VERDICT_FALSE);
    ck_assert_str_eq(tc_labels_find(&labels, "b")->reason, "second");
    tc_labels_free(&labels);
}
END_TEST

Suite *store_suite(void);
Suite *store_suite(void)
{
    Suite *suite = suite_create("store");
    TCase *tests = tcase_create("store");

    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_harvest_resumes_from_its_last_commit);
    tcase_add_test(tests, other_parameters_or_a_restart_begin_anew);
    tcase_add_test(tests, one_source_is_harvested_by_one_process_at_a_time);
    tcase_add_test(tests, an_unfinished_snapshot_is_never_whole_and_a_finished_one_never_changes);
    tcase_add_test(tests, a_source_means_its_newest_complete_snapshot);
    tcase_add_test(tests, clones_share_a_list_also_after_the_first_is_deleted);
    tcase_add_test(tests, labels_are_replaced_and_removed_by_fingerprint);
    suite_add_tcase(suite, tests);
    return suite;
}
