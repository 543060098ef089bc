#include "base/io/reader.h"
#include "base/json/json.h"
#include "base/text.h"
#include "scanner/definition/listing.h"

static tc_status parse(json_t **out, tc_listing *listing, tc_str bytes, tc_error *err)
{
    tc_json_place place = {0};
    tc_buf text = {0};

    if (bytes.len > TC_MAX_DOCUMENT_BYTES)
        return tc_fail(err, TC_ELIMIT, "the JSON text is over %zu bytes", TC_MAX_DOCUMENT_BYTES);
    if (tc_text_decode(&text, bytes))
        tc_gap_add(&listing->gaps, TC_GUESSED_TEXT);

    tc_status status = tc_buf_status(&text, err);

    if (status == TC_OK &&
        (status = tc_json_parse(out, tc_buf_str(&text), 0, &place, err)) != TC_OK)
        tc_error_prefix(err, "line %zu, column %zu", place.line, place.column);
    tc_buf_free(&text);
    return status;
}

tc_status tc_listing_read(tc_listing *listing, tc_str bytes, tc_error *err)
{
    json_t *root = NULL;
    tc_status status = parse(&root, listing, bytes, err);

    if (status == TC_OK)
        status = tc_listing_add(listing, root, err);
    if (status == TC_OK && !listing->tools && !listing->others && listing->instructions.len == 0)
        status =
            tc_fail(err, TC_EINPUT, "expected a tools/list result, an array of tools or one tool");
    if (status == TC_OK)
        status = tc_listing_end(listing, err);
    json_decref(root);
    return status;
}
