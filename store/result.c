#include "store/result.h"

#include "base/clock.h"
#include "store/query.h"

tc_status tc_result_keep(tc_store *store, const char *command, const json_t *result, tc_error *err)
{
    char now[TC_TIME_SIZE];
    tc_buf text = {0};
    tc_status status;

    tc_time_now(now);
    tc_json_write(&text, result, 0);
    if ((status = tc_buf_status(&text, err)) == TC_OK)
        status = tc_change(store, err, "INSERT OR REPLACE INTO result VALUES (?, ?, ?)",
                           tc_sql_text(command), tc_sql_text(now), tc_sql_str(tc_buf_str(&text)));
    tc_buf_free(&text);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

tc_status tc_result_read(json_t **out, tc_store *store, const char *command, tc_error *err)
{
    tc_query query = tc_select(store, "SELECT made_at, json FROM result WHERE command = ?",
                               tc_sql_text(command));
    tc_status status = TC_OK;

    *out = NULL;
    if (tc_query_row(&query)) {
        if (tc_json_parse(out, tc_column_str(&query, 1), 0, NULL, err) != TC_OK)
            status = tc_store_damaged(store, "a kept result is not JSON", err);
        else if (!(*out = tc_json_with(*out, "made_at", tc_json_string(tc_column_str(&query, 0)))))
            status = tc_fail_memory(err);
    }
    return tc_query_end_with(&query, status, err);
}
