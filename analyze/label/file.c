#include "analyze/label/file.h"

#include "base/array.h"
#include "base/clock.h"
#include "base/io/reader.h"
#include "base/json/json.h"
#include "scanner/match/finding.h"

bool tc_is_fingerprint(tc_str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!text.ptr[i] || !strchr("0123456789abcdef", text.ptr[i]))
            return false;
    return text.len == TC_FINGERPRINT_SIZE - 1;
}

tc_status tc_label_check(const tc_label *label, tc_error *err)
{
    const char *const texts[] = {label->reason, label->code, label->labelled_by};

    if (!tc_is_fingerprint(tc_str_of(label->fingerprint)))
        return tc_fail(err, TC_EINPUT, "a fingerprint is %d hexadecimal digits, in lower case",
                       TC_FINGERPRINT_SIZE - 1);
    for (size_t i = 0; i < TC_COUNT(texts); i++)
        if (tc_str_of(texts[i]).len > TC_MAX_LABEL_TEXT_BYTES)
            return tc_fail(err, TC_ELIMIT, "a reason, code or name may hold %d bytes at most",
                           TC_MAX_LABEL_TEXT_BYTES);
    return TC_OK;
}

static tc_status read_text(const char **out, const json_t *line, const char *key, tc_arena *arena,
                           tc_error *err)
{
    const json_t *value = json_object_get(line, key);
    tc_str text = tc_json_str(value);

    if (value && !json_is_null(value) && (!text.ptr || strlen(text.ptr) != text.len))
        return tc_fail(err, TC_EINPUT, "'%s' must be text", key);
    *out = text.len ? tc_arena_str(arena, text).ptr : NULL;
    return TC_OK;
}

static tc_status read_label(tc_label *label, const json_t *line, tc_arena *arena, tc_error *err)
{
    const json_t *verdict = json_object_get(line, "verdict");
    char time[TC_TIME_SIZE];
    int64_t seconds;

    if (read_text(&label->fingerprint, line, "fingerprint", arena, err) != TC_OK ||
        read_text(&label->reason, line, "reason", arena, err) != TC_OK ||
        read_text(&label->code, line, "code", arena, err) != TC_OK ||
        read_text(&label->labelled_by, line, "labelled_by", arena, err) != TC_OK ||
        read_text(&label->labelled_at, line, "labelled_at", arena, err) != TC_OK)
        return TC_EINPUT;
    if (json_is_boolean(verdict))
        label->verdict = json_is_true(verdict) ? TC_VERDICT_TRUE : TC_VERDICT_FALSE;
    else if (!tc_verdict_parse(&label->verdict, tc_json_str(verdict)))
        return tc_fail(err, TC_EINPUT, "'verdict' must be \"true\", \"false\" or \"unsure\"");
    if (label->labelled_at) {
        if (!tc_time_parse(&seconds, tc_str_of(label->labelled_at)))
            return tc_fail(err, TC_EINPUT, "'labelled_at' must be a date such as 2026-01-04");
        tc_time_format(time, seconds);
        label->labelled_at = tc_arena_text(arena, time);
    }
    return arena->failed ? tc_fail_memory(err) : tc_label_check(label, err);
}

/* One with no date is older than any that has one. */
static bool is_newer(const tc_label *a, const tc_label *b)
{
    return a->labelled_at && (!b->labelled_at || strcmp(a->labelled_at, b->labelled_at) > 0);
}

static tc_status add_line(tc_labels *list, tc_str text, tc_error *err)
{
    tc_label label = {0};
    json_t *line = NULL;
    tc_status status = tc_json_parse(&line, text, 0, NULL, err);
    tc_map_entry *entry;
    bool is_new = false;

    if (status == TC_EINPUT || (status == TC_OK && !json_is_object(line)))
        status = tc_fail(err, TC_EINPUT, "%s; write one label a line (JSON Lines)",
                         status == TC_OK ? "this is not an object" : err->text);
    if (status == TC_OK)
        status = read_label(&label, line, &list->arena, err);
    json_decref(line);
    if (status != TC_OK)
        return status;
    if (!TC_RESERVE(list->items, list->cap, list->count + 1) ||
        !(entry = tc_map_put(&list->index, tc_str_of(label.fingerprint), &is_new)))
        return tc_fail_memory(err);
    if (is_new)
        entry->value = list->count++;
    else if (list->items[entry->value].verdict != label.verdict)
        return tc_fail(err, TC_EINPUT, "an earlier line gives %s another verdict",
                       label.fingerprint);
    if (is_new || !is_newer(&list->items[entry->value], &label))
        list->items[entry->value] = label;
    return TC_OK;
}

tc_status tc_label_file_read(tc_labels *out, const char *path, tc_error *err)
{
    tc_reader *reader = NULL;
    tc_status status = tc_reader_open(&reader, path, err);
    tc_str line;

    while (status == TC_OK && (status = tc_reader_line(reader, &line, err)) == TC_OK && line.ptr)
        if (tc_str_trim(line).len && (status = add_line(out, line, err)) != TC_OK)
            tc_error_prefix(err, "%s:%zu", tc_reader_name(reader), tc_reader_line_number(reader));
    tc_reader_close(reader);
    return status;
}

void tc_label_file_put(tc_buf *out, const tc_labels *labels)
{
    for (size_t i = 0; i < labels->count; i++) {
        const tc_label *label = &labels->items[i];
        json_t *line = json_pack(
            "{s:o, s:s, s:o, s:o, s:o, s:o}", "fingerprint", tc_json_text(label->fingerprint),
            "verdict", tc_verdict_name(label->verdict), "code", tc_json_text(label->code), "reason",
            tc_json_text(label->reason), "labelled_by", tc_json_text(label->labelled_by),
            "labelled_at", tc_json_text(label->labelled_at));

        out->failed |= !line;
        tc_json_write(out, line, TC_JSON_INERT);
        tc_buf_putc(out, '\n');
        json_decref(line);
    }
}

static bool say_the_same(const tc_label *a, const tc_label *b)
{
    return a->verdict == b->verdict && tc_str_equal(tc_str_of(a->reason), tc_str_of(b->reason));
}

static tc_status merge_one(tc_label_merge *counts, tc_store *store, tc_label label,
                           const tc_label *stored, tc_error *err)
{
    if (!label.labelled_by)
        return tc_fail(err, TC_EINPUT, "%s has no 'labelled_by': add it, or give --by",
                       label.fingerprint);
    if (stored && !say_the_same(stored, &label) && is_newer(stored, &label)) {
        counts->kept++;
        return TC_OK;
    }
    if (stored && say_the_same(stored, &label) && !is_newer(&label, stored)) {
        counts->unchanged++;
        return TC_OK;
    }
    if (stored && !label.code)
        label.code = stored->code;
    ++*(stored ? &counts->replaced : &counts->added);
    return tc_label_put(store, &label, err);
}

tc_status tc_labels_merge(tc_label_merge *out, tc_store *store, const tc_labels *labels,
                          const char *by, tc_error *err)
{
    tc_labels stored = {0};
    tc_status status = tc_labels_read(&stored, store, err);

    *out = (tc_label_merge){0};
    for (size_t i = 0; status == TC_OK && i < labels->count; i++) {
        tc_label label = labels->items[i];

        if (!label.labelled_by)
            label.labelled_by = by;
        status = merge_one(out, store, label, tc_labels_find(&stored, label.fingerprint), err);
    }
    tc_labels_free(&stored);
    if (status == TC_OK)
        return tc_store_commit(store, err);
    tc_store_rollback(store);
    return status;
}

tc_status tc_label_record(tc_store *store, tc_label label, tc_error *err)
{
    char now[TC_TIME_SIZE];
    tc_status status;

    tc_time_now(now);
    label.labelled_at = now;
    status = tc_label_put(store, &label, err);
    return status == TC_OK ? tc_store_commit(store, err) : status;
}

size_t tc_labels_at_risk(const tc_labels *in_file, const tc_labels *stored)
{
    size_t count = 0;

    for (size_t i = 0; i < in_file->count; i++) {
        const tc_label *theirs = &in_file->items[i];
        const tc_label *ours = tc_labels_find(stored, theirs->fingerprint);

        count += !ours ||
                 (!say_the_same(ours, theirs) && (is_newer(theirs, ours) || !ours->labelled_at));
    }
    return count;
}
