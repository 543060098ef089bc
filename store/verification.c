#include "store/verification.h"

#include "base/json/json.h"
#include "store/query.h"
#include "store/subject.h"

tc_status tc_exchange_put(tc_store *store, const tc_exchange *exchange, const char *endpoint,
                          const json_t *reply, tc_error *err)
{
    tc_buf asked = {0}, answered = {0};
    tc_status status;

    tc_json_write(&asked, exchange->request, 0);
    tc_json_write(&answered, reply, 0);
    if (asked.failed || answered.failed)
        status = tc_fail_memory(err);
    else
        status =
            tc_change(store, err, "INSERT OR IGNORE INTO exchange VALUES (NULL, ?, ?, ?, ?, ?)",
                      tc_sql_digest(&exchange->hash), tc_sql_text(endpoint),
                      tc_sql_int((int64_t)exchange->trial), tc_sql_str(tc_buf_str(&answered)),
                      tc_sql_str(tc_buf_str(&asked)));
    tc_buf_free(&asked);
    tc_buf_free(&answered);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

tc_status tc_exchange_get(json_t **reply, tc_buf *endpoint, tc_store *store,
                          const tc_exchange *exchange, tc_error *err)
{
    tc_query query = tc_select(store,
                               "SELECT reply, endpoint FROM exchange"
                               " WHERE hash = ? AND ? IN ('', endpoint) ORDER BY id DESC",
                               tc_sql_digest(&exchange->hash), tc_sql_text(tc_buf_text(endpoint)));
    tc_status status = TC_OK;

    *reply = NULL;
    if (tc_query_row(&query)) {
        status = tc_stored_json(reply, store, tc_column_str(&query, 0), err);
        if (endpoint->len == 0)
            tc_buf_put(endpoint, tc_column_str(&query, 1));
    }
    return tc_query_end_with(&query, status, err);
}

tc_status tc_verification_put(tc_store *store, const json_t *result, tc_error *err)
{
    const char *tool = tc_json_get_text(result, "tool");
    tc_buf text = {0};
    tc_status status;

    tc_json_write(&text, result, 0);
    if ((status = tc_buf_status(&text, err)) == TC_OK)
        status = tc_change(store, err, "INSERT OR REPLACE INTO verification VALUES (?, ?, ?, ?)",
                           tc_sql_str(tc_json_get_str(result, "id")),
                           tc_sql_str(tc_json_get_str(result, "server")),
                           tc_sql_text(tool ? tool : ""), tc_sql_str(tc_buf_str(&text)));
    tc_buf_free(&text);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

tc_status tc_verifications_read(json_t **out, tc_store *store, tc_error *err)
{
    tc_query query =
        tc_query_open(store, "SELECT result FROM verification ORDER BY server, tool, id", NULL);
    json_t *all = json_array(), *result = NULL;
    tc_status status = TC_OK;

    while (status == TC_OK && tc_query_row(&query))
        if ((status = tc_stored_json(&result, store, tc_column_str(&query, 0), err)) == TC_OK)
            all = tc_json_push(all, result);
    if ((status = tc_query_end_with(&query, status, err)) == TC_OK && !all)
        status = tc_fail_memory(err);
    if (status == TC_OK)
        *out = all;
    else
        json_decref(all);
    return status;
}
