#include "analyze/money/guard/list.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fnmatch.h>
#include <pcre2.h>
#include <stdlib.h>

#include "analyze/money/guard/file.h"
#include "base/array.h"
#include "base/json/json.h"
#include "base/map.h"

struct tc_guard_list {
    tc_guard_match match;
    tc_map entries; /* folded, for a substring match */
    tc_str *stems;  /* for a substring match: sorted, and none begins with another */
    size_t stem_count;
    pcre2_code **patterns; /* one an entry */
    size_t pattern_cap;
    pcre2_match_data *found;
    tc_buf scratch;
};

const char *tc_guard_match_name(tc_guard_match match)
{
    static const char *const names[] = {"substring", "exact", "glob", "regex"};

    return names[match];
}

void tc_put_guard_folded(tc_buf *out, tc_str text)
{
    size_t start = out->len;

    tc_buf_put(out, text);
    for (size_t i = start; i < out->len; i++)
        if (out->data[i] >= 'A' && out->data[i] <= 'Z')
            out->data[i] += 'a' - 'A';
}

void tc_put_guard_entry(tc_buf *out, tc_str name)
{
    size_t start = out->len;
    bool plain = name.len > 0 && tc_str_trim(name).len == name.len && !strchr("{[", name.ptr[0]);

    /* Whatever JSON leaves unescaped is safe on a line of its own, but for these marks. */
    tc_json_write_str(out, name, TC_JSON_INERT);
    if (plain && !out->failed && out->len - start == name.len + 2 &&
        !strpbrk(out->data + start, ",;#")) {
        tc_buf_truncate(out, start);
        tc_buf_put(out, name);
    }
}

static tc_status compile(pcre2_code **out, tc_str pattern, tc_error *err)
{
    PCRE2_UCHAR cause[160];
    PCRE2_SIZE offset;
    int code;

    *out = pcre2_compile((PCRE2_SPTR)pattern.ptr, pattern.len, PCRE2_UTF | PCRE2_MATCH_INVALID_UTF,
                         &code, &offset, NULL);
    if (*out) {
        pcre2_jit_compile(*out, PCRE2_JIT_COMPLETE); /* without JIT it is only slower */
        return TC_OK;
    }
    pcre2_get_error_message(code, cause, sizeof cause);
    return tc_fail(err, TC_EINPUT, "bad regex at byte %zu: %s", (size_t)offset, (char *)cause);
}

static tc_status add_entry(tc_str entry, void *context, tc_error *err)
{
    tc_guard_list *list = context;
    size_t place = list->entries.count;
    bool added;

    if (entry.len == 0 && list->match != TC_MATCH_EXACT)
        return TC_OK; /* it would catch everything */
    if (list->match == TC_MATCH_SUBSTRING) {
        tc_buf_clear(&list->scratch);
        tc_put_guard_folded(&list->scratch, entry);
        entry = tc_buf_str(&list->scratch);
    }
    if (list->scratch.failed || !TC_RESERVE(list->patterns, list->pattern_cap, place + 1) ||
        !tc_map_put(&list->entries, entry, &added))
        return tc_fail_memory(err);
    if (list->entries.count > TC_MAX_GUARD_ENTRIES)
        return tc_fail(err, TC_ELIMIT, "a guard list may have at most %d entries",
                       TC_MAX_GUARD_ENTRIES);
    return added && list->match == TC_MATCH_REGEX ? compile(&list->patterns[place], entry, err)
                                                  : TC_OK;
}

static bool begins_with(tc_str text, tc_str start)
{
    return tc_str_equal(tc_str_slice(text, 0, start.len), start);
}

/* With "buy" listed, "buy_now" adds nothing. Without such entries one binary search is enough. */
static bool sort_stems(tc_guard_list *list)
{
    tc_str *stems = list->stems = calloc(list->entries.count, sizeof *stems);

    if (!stems)
        return false;
    for (size_t i = 0; i < list->entries.count; i++)
        stems[i] = list->entries.entries[i].key;
    tc_sort(stems, list->entries.count, sizeof *stems, tc_str_order);
    for (size_t i = 0; i < list->entries.count; i++)
        if (i == 0 || !begins_with(stems[i], stems[list->stem_count - 1]))
            stems[list->stem_count++] = stems[i];
    return true;
}

tc_status tc_guard_list_load(tc_guard_list **out, const char *path, tc_guard_match match,
                             tc_error *err)
{
    tc_guard_list *list = calloc(1, sizeof *list);
    tc_status status;

    if (!list)
        return tc_fail_memory(err);
    list->match = match;
    status = tc_guard_file_read(path, match >= TC_MATCH_GLOB, add_entry, list, err);
    if (status == TC_OK && list->entries.count == 0)
        status = tc_fail(err, TC_EINPUT, "%s: the guard list has no names", path);
    if (status == TC_OK && (!sort_stems(list) || !(list->found = pcre2_match_data_create(1, NULL))))
        status = tc_fail_memory(err);
    if (status == TC_OK)
        *out = list;
    else
        tc_guard_list_free(list);
    return status;
}

void tc_guard_list_free(tc_guard_list *list)
{
    if (!list)
        return;
    for (size_t i = 0; i < list->entries.count; i++)
        pcre2_code_free(list->patterns[i]);
    pcre2_match_data_free(list->found);
    free(list->patterns);
    free(list->stems);
    tc_map_free(&list->entries);
    tc_buf_free(&list->scratch);
    free(list);
}

size_t tc_guard_list_size(const tc_guard_list *list)
{
    return list->entries.count;
}

tc_guard_match tc_guard_list_match(const tc_guard_list *list)
{
    return list->match;
}

static int compare_start(const void *text, const void *stem)
{
    const tc_str *start = stem;

    return tc_str_compare(tc_str_slice(*(const tc_str *)text, 0, start->len), *start);
}

static bool has_stem(const tc_guard_list *list, tc_str folded)
{
    for (size_t i = 0; i < folded.len; i++) {
        tc_str rest = tc_str_slice(folded, i, folded.len);

        if (bsearch(&rest, list->stems, list->stem_count, sizeof *list->stems, compare_start))
            return true;
    }
    return false;
}

static bool fits_glob(const tc_guard_list *list, const char *name)
{
    for (size_t i = 0; i < list->entries.count; i++)
        if (fnmatch(list->entries.entries[i].key.ptr, name, 0) == 0)
            return true;
    return false;
}

static tc_status fits_regex(bool *out, tc_guard_list *list, tc_str name, tc_error *err)
{
    *out = false;
    for (size_t i = 0; i < list->entries.count && !*out; i++) {
        int result =
            pcre2_match(list->patterns[i], (PCRE2_SPTR)name.ptr, name.len, 0, 0, list->found, NULL);

        if (result < 0 && result != PCRE2_ERROR_NOMATCH)
            return tc_fail(err, TC_ELIMIT, "the guard's regex '%.100s' takes too long on '%.100s'",
                           list->entries.entries[i].key.ptr, name.ptr);
        *out = result >= 0;
    }
    return TC_OK;
}

tc_status tc_guard_list_catches(bool *out, tc_guard_list *list, tc_str name, tc_error *err)
{
    tc_buf_clear(&list->scratch);
    if (list->match == TC_MATCH_SUBSTRING)
        tc_put_guard_folded(&list->scratch, name);
    else
        tc_buf_put(&list->scratch, name); /* for its terminator */
    if (list->scratch.failed)
        return tc_fail_memory(err);
    name = tc_buf_str(&list->scratch);
    if (list->match == TC_MATCH_REGEX)
        return fits_regex(out, list, name, err);
    if (list->match == TC_MATCH_SUBSTRING)
        *out = has_stem(list, name);
    else if (list->match == TC_MATCH_GLOB)
        *out = fits_glob(list, name.ptr);
    else
        *out = tc_map_find(&list->entries, name) != NULL;
    return TC_OK;
}
