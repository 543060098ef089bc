/* base/buf.h, array.h, arena.h, map.h and hash.h. */
#include <check.h>
#include <stdalign.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/buf.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/random.h"

START_TEST(a_buffer_stays_terminated_as_it_grows_and_shrinks)
{
    tc_buf buf = {0};

    for (int width = 1; width < 300; width++) {
        tc_buf_free(&buf);
        tc_buf_printf(&buf, "<%*d", width, 7);
        ck_assert(buf.len == (size_t)width + 1 && strlen(buf.data) == buf.len);
    }
    tc_buf_consume(&buf, buf.len - 2);
    tc_buf_truncate(&buf, 99);
    tc_buf_repeat(&buf, '!', 2);
    ck_assert_str_eq(buf.data, " 7!!");
    tc_buf_consume(&buf, 99);
    ck_assert_str_eq(buf.data, "");
    tc_buf_free(&buf);
}

START_TEST(a_buffer_remembers_a_failure)
{
    tc_buf buf = {0};

    ck_assert_str_eq(tc_buf_text(&buf), "");
    tc_buf_puts(&buf, "kept");
    tc_buf_repeat(&buf, 'x', SIZE_MAX - 1);
    tc_buf_puts(&buf, "lost");
    ck_assert_str_eq(tc_buf_text(&buf), "kept");
    ck_assert_int_eq(tc_buf_status(&buf, NULL), TC_ENOMEM);
    tc_buf_free(&buf);
}

START_TEST(an_array_keeps_old_items_and_zeroes_new_ones)
{
    size_t *items = NULL, cap = 0;

    for (size_t i = 0; i < 100; i++) {
        if (!TC_RESERVE(items, cap, i + 1))
            abort();
        ck_assert(items[i] == 0 && items[i / 2] == (i ? i / 2 + 1 : 0));
        items[i] = i + 1;
    }
    free(items);
}

START_TEST(an_arena_aligns_zeroes_and_does_not_move)
{
    tc_arena arena = {0};

    for (int round = 0; round < 2; round++) {
        tc_str first = tc_arena_str(&arena, TC_STR("a\0b"));

        for (size_t size = 1; size < 1000000U >> (8 * round); size = size * 3 + 1) {
            char *bytes = tc_arena_alloc(&arena, size);

            ck_assert((uintptr_t)bytes % alignof(max_align_t) == 0 && !bytes[0] &&
                      !bytes[size - 1]);
            memset(bytes, 1, size);
        }
        ck_assert_mem_eq(first.ptr, "a\0b", 4);
        tc_arena_reset(&arena);
    }
    ck_assert(*(char *)tc_arena_alloc(&arena, 1) == 0);
    ck_assert(!arena.failed && !tc_arena_alloc(&arena, SIZE_MAX - 8) && arena.failed);
    tc_arena_free(&arena);
}

START_TEST(a_map_agrees_with_an_array)
{
    enum { KEYS = 5000 };
    tc_random random = {1};
    tc_map map = {0};

    for (size_t puts = KEYS; puts > 0; puts /= 4) {
        size_t counts[KEYS] = {0};

        for (size_t i = 0; i < puts; i++) {
            size_t key = tc_random_below(&random, KEYS), before = map.count;
            bool added;
            tc_map_entry *entry = tc_map_put(&map, (tc_str){(char *)&key, sizeof key}, &added);

            if (added != (counts[key]++ == 0) || (added && entry != &map.entries[before]))
                ck_abort_msg("putting %zu", key);
            entry->value++;
        }
        for (size_t key = 0; key < KEYS; key++) {
            const tc_map_entry *entry = tc_map_find(&map, (tc_str){(char *)&key, sizeof key});

            if ((entry ? entry->value : 0) != counts[key])
                ck_abort_msg("finding %zu", key);
        }
        tc_map_clear(&map);
    }
    ck_assert(tc_map_put(&map, (tc_str){0}, NULL) && tc_map_find(&map, TC_STR("")));
    tc_map_free(&map);
}

START_TEST(sha256_gives_the_standard_vector)
{
    char hex[TC_SHA256_HEX_SIZE];

    tc_sha256_hex(hex, TC_STR("abc"));
    ck_assert_str_eq(hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

Suite *containers_suite(void)
{
    Suite *suite = suite_create("containers");
    TCase *tests = tcase_create("containers");

    tcase_add_test(tests, a_buffer_stays_terminated_as_it_grows_and_shrinks);
    tcase_add_test(tests, a_buffer_remembers_a_failure);
    tcase_add_test(tests, an_array_keeps_old_items_and_zeroes_new_ones);
    tcase_add_test(tests, an_arena_aligns_zeroes_and_does_not_move);
    tcase_add_test(tests, a_map_agrees_with_an_array);
    tcase_add_test(tests, sha256_gives_the_standard_vector);
    suite_add_tcase(suite, tests);
    return suite;
}
