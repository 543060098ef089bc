/* Import: a refused file stores nothing, and an accepted one exports to a file that rebuilds it. */
#include "harvest/import/import.h"
#include "store/subject.h"
#include "tests/fuzz/fuzz.h"

static void export_snapshot(tc_buf *out, tc_store *store, const tc_snapshot *snapshot)
{
    const tc_subject *subject;
    tc_cursor *cursor;
    tc_arena arena = {0};
    size_t count = 0;

    REQUIRE(tc_cursor_open(&cursor, store, snapshot->id, NULL, NULL) == TC_OK);
    for (;; count++) {
        REQUIRE(tc_cursor_next(cursor, &subject, &arena, NULL) == TC_OK);
        if (!subject)
            break;
        REQUIRE(tc_subject_line(out, store, snapshot, subject, count == 0, NULL) == TC_OK);
    }
    REQUIRE(count == snapshot->subjects);
    tc_cursor_close(cursor);
    tc_arena_free(&arena);
}

/* Imports into a new store, and appends its export and the facts that rates rest on. */
static tc_status import(tc_buf *exported, tc_buf *facts, tc_str file, bool skip_bad, tc_error *err)
{
    tc_imported imported = {0};
    tc_snapshots all = {0};
    tc_store *store;
    tc_status status;

    REQUIRE(tc_store_open_scratch(&store, NULL) == TC_OK);
    status = tc_import_path(&imported, store, fuzz_file(file),
                            &(tc_import_options){.skip_bad = skip_bad}, err);
    REQUIRE(tc_snapshots_all(&all, store, NULL) == TC_OK);
    REQUIRE(status == TC_OK || all.count == 0);
    for (size_t i = 0; i < all.count; i++) {
        const tc_snapshot *it = &all.items[i];

        REQUIRE(it->finished);
        if (it->subjects == 0)
            continue;
        export_snapshot(exported, store, it);
        tc_buf_printf(facts, "%s %s %s %s %zu %zu %zu %x %x %d\n", it->source, it->series,
                      tc_unit_name(it->unit), it->digest, it->subjects, it->definitions,
                      it->repeats, it->supplied, it->selected_on, it->complete);
    }
    tc_snapshots_free(&all);
    tc_imported_free(&imported);
    tc_store_close(store);
    return status;
}

void fuzz_one(tc_str input)
{
    tc_buf first = {0}, second = {0}, facts = {0}, facts_again = {0};
    tc_error err = {{0}};

    if (fuzz_accepted(import(&first, &facts, input, input.len % 2, &err), &err) && first.len) {
        if (import(&second, &facts_again, tc_buf_str(&first), false, &err) != TC_OK)
            fuzz_fail(__FILE__, __LINE__, err.text);
        fuzz_require_same(tc_buf_str(&facts), tc_buf_str(&facts_again));
    }
    tc_buf_free(&first);
    tc_buf_free(&second);
    tc_buf_free(&facts);
    tc_buf_free(&facts_again);
}
