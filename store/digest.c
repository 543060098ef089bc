/*
 * The digest that stamps a result. A snapshot's own covers what its subjects served. This adds all
 * else that can change a figure, and is the same as that where there is nothing to add.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/buf.h"
#include "store/query.h"
#include "store/snapshot.h"

static tc_status put_subjects(tc_buf *facts, const tc_snapshot *snapshot, bool with_sides,
                              tc_error *err)
{
    enum { COLUMNS = 4 };
    tc_query query = tc_select(
        snapshot->store,
        "SELECT o.name, hex(o.unknown),"
        " iif(o.set_aside IS 'attack', (SELECT json_extract(provenance, '$.poisoned_tools',"
        "  '$.category', '$.target') FROM detail WHERE id = o.detail_id), ''),"
        " iif(?2, coalesce((SELECT side FROM side WHERE name = ifnull(o.side_name, o.name)),"
        "  o.side_given, o.side_key & 1), '')"
        " FROM observation o WHERE o.snapshot_id = ?1"
        " AND (?2 OR o.unknown IS NOT NULL OR o.set_aside IS 'attack') ORDER BY o.name",
        tc_sql_int(snapshot->id), tc_sql_int(with_sides));

    while (tc_query_row(&query)) {
        for (int column = 0; column < COLUMNS; column++) {
            tc_buf_put(facts, tc_column_str(&query, column));
            tc_buf_putc(facts, '\0');
        }
    }
    return tc_query_end_with(&query, tc_buf_status(facts, err), err);
}

static tc_status digest_one(char out[TC_SHA256_HEX_SIZE], const tc_snapshot *snapshot,
                            bool with_sides, tc_error *err)
{
    tc_buf facts = {0};

    tc_buf_puts(&facts, snapshot->digest);

    const size_t plain = facts.len;

    if (snapshot->live || snapshot->declared || snapshot->selected_on)
        tc_buf_printf(&facts, " %d %u %u ", snapshot->live, snapshot->supplied,
                      snapshot->selected_on);
    tc_buf_puts(&facts, snapshot->invented ? " invented " : "");
    tc_buf_puts(&facts, snapshot->complete ? "" : " incomplete ");
    tc_buf_puts(&facts, snapshot->unit == TC_UNIT_FILE ? " files " : "");

    tc_status status = put_subjects(&facts, snapshot, with_sides, err);

    if (facts.len == plain)
        snprintf(out, TC_SHA256_HEX_SIZE, "%s", snapshot->digest);
    else
        tc_sha256_hex(out, tc_buf_str(&facts));
    tc_buf_free(&facts);
    return status;
}

static int compare_hex_digests(const void *a, const void *b)
{
    return memcmp(a, b, TC_SHA256_HEX_SIZE);
}

tc_status tc_snapshots_digest(char out[65], const tc_snapshots *list, bool with_sides,
                              tc_error *err)
{
    char *digests = calloc(list->count + 1, TC_SHA256_HEX_SIZE);
    tc_status status = TC_OK;

    if (!digests)
        return tc_fail_memory(err);
    for (size_t i = 0; status == TC_OK && i < list->count; i++)
        status = digest_one(digests + i * TC_SHA256_HEX_SIZE, &list->items[i], with_sides, err);
    tc_sort(digests, list->count, TC_SHA256_HEX_SIZE, compare_hex_digests);
    if (list->count == 1)
        memcpy(out, digests, TC_SHA256_HEX_SIZE);
    else
        tc_sha256_hex(out, (tc_str){digests, list->count * TC_SHA256_HEX_SIZE});
    free(digests);
    return status;
}
