#include "analyze/money/guard/list.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <fnmatch.h>
#include <pcre2.h>
#include <stdlib.h>

#include "analyze/money/guard/file.h"
#include "base/array.h"
#include "base/io/reader.h"
#include "base/json/json.h"
#include "base/text.h"
#include "scanner/prefilter/atoms.h"

/* An entry is tried only on names that hold one of its keys: the end of a literal that it needs. */
enum { MAX_KEY_BYTES = 16 };

typedef struct {
    size_t entry, next; /* the next is a place in `links` plus one, or 0 */
    size_t count;       /* of the links from here on */
} key_link;

typedef struct {
    pcre2_code *pattern;
    size_t tried; /* the number of the last name that it was tried on */
} entry_state;

struct tc_guard_list {
    tc_guard_match match;
    tc_map entries; /* folded, for a substring match */
    entry_state *states;
    size_t state_cap, names;
    tc_map keys;          /* folded; each with its first link. The empty key is in every name */
    unsigned key_lengths; /* a bit each */
    key_link *links;
    size_t link_count, link_cap, most_alike;
    pcre2_match_data *found;
    tc_buf name, folded;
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

static tc_str key_of(tc_str literal)
{
    size_t start = literal.len > MAX_KEY_BYTES ? literal.len - MAX_KEY_BYTES : 0;

    return literal.ptr ? tc_str_slice(literal, start, literal.len) : TC_STR("");
}

static size_t count_under(const tc_guard_list *list, tc_str literal)
{
    const tc_map_entry *first = tc_map_find(&list->keys, key_of(literal));

    return first ? list->links[first->value - 1].count : 0;
}

/* Files the newest entry under a literal, which is folded. */
static bool add_key(tc_guard_list *list, tc_str literal)
{
    const size_t count = count_under(list, literal) + 1;
    tc_map_entry *first;

    if (!TC_RESERVE(list->links, list->link_cap, list->link_count + 1) ||
        !(first = tc_map_put(&list->keys, key_of(literal), NULL)))
        return false;
    list->links[list->link_count++] = (key_link){list->entries.count - 1, first->value, count};
    first->value = list->link_count;
    list->key_lengths |= 1U << first->key.len;
    list->most_alike = count > list->most_alike ? count : list->most_alike;
    return true;
}

/* Of inputs that are all needed, the literal with fewest entries; else the rarest. */
static tc_gate_id least_used(const tc_guard_list *list, const tc_circuit *circuit,
                             const tc_circuit_gate *gate)
{
    const tc_gate_id *inputs = circuit->inputs + gate->first_input;
    tc_gate_id best = inputs[0];
    size_t fewest = SIZE_MAX;

    for (uint32_t i = 0; i < gate->input_count; i++) {
        tc_str literal = circuit->gates[inputs[i]].literal;

        if (literal.len > 0 && count_under(list, literal) < fewest) {
            best = inputs[i];
            fewest = count_under(list, literal);
        }
    }
    return best;
}

/* If k of n inputs are needed, so is one of any n - k + 1. */
static bool add_gate_keys(tc_guard_list *list, const tc_circuit *circuit, tc_gate_id id)
{
    const tc_circuit_gate *gate = &circuit->gates[id];

    if (id == TC_GATE_NON_ASCII) /* such a name is tried against every regex */
        return true;
    if (gate->input_count == 0)
        return add_key(list, gate->literal);
    if (gate->needed == gate->input_count)
        return add_gate_keys(list, circuit, least_used(list, circuit, gate));
    for (uint32_t i = 0; i + gate->needed <= gate->input_count; i++)
        if (!add_gate_keys(list, circuit, circuit->inputs[gate->first_input + i]))
            return false;
    return true;
}

/* Its longest run of plain characters before any bracket or escape. */
static tc_str glob_literal(tc_str glob)
{
    tc_str longest = {glob.ptr, 0};

    for (size_t start = 0, at = 0; at <= glob.len; at++) {
        if (at < glob.len && !strchr("*?[\\", glob.ptr[at]))
            continue;
        if (at - start > longest.len)
            longest = tc_str_slice(glob, start, at);
        if (at < glob.len && !strchr("*?", glob.ptr[at]))
            break;
        start = at + 1;
    }
    return longest;
}

static tc_status index_entry(tc_guard_list *list, tc_str entry, tc_error *err)
{
    tc_str folded = tc_buf_str(&list->folded);
    tc_circuit circuit;
    tc_status status;
    bool added;

    if (list->match == TC_MATCH_REGEX) {
        if ((status = compile(&list->states[list->entries.count - 1].pattern, entry, err)) != TC_OK)
            return status;
        added = tc_circuit_init(&circuit);
        if (added) {
            tc_gate_id gate = tc_pattern_gate(&circuit, entry);

            added = !circuit.failed && add_gate_keys(list, &circuit, gate);
        }
        tc_circuit_free(&circuit);
    } else {
        added = add_key(list, list->match == TC_MATCH_GLOB ? glob_literal(folded) : folded);
    }
    if (list->match != TC_MATCH_SUBSTRING && list->most_alike > TC_MAX_LIKE_PATTERNS)
        return tc_fail(err, TC_ELIMIT,
                       "a guard list may have at most %d patterns that no literal part tells apart",
                       TC_MAX_LIKE_PATTERNS);
    return added ? TC_OK : tc_fail_memory(err);
}

static tc_status add_entry(tc_str entry, void *context, tc_error *err)
{
    tc_guard_list *list = context;
    bool added;

    if (entry.len == 0 && list->match != TC_MATCH_EXACT)
        return TC_OK; /* it would catch everything */
    tc_buf_clear(&list->folded);
    tc_put_guard_folded(&list->folded, entry);
    if (list->match == TC_MATCH_SUBSTRING)
        entry = tc_buf_str(&list->folded);
    if (list->folded.failed ||
        !TC_RESERVE(list->states, list->state_cap, list->entries.count + 1) ||
        !tc_map_put(&list->entries, entry, &added))
        return tc_fail_memory(err);
    if (list->entries.count > TC_MAX_GUARD_ENTRIES)
        return tc_fail(err, TC_ELIMIT, "a guard list may have at most %d entries",
                       TC_MAX_GUARD_ENTRIES);
    return added && list->match != TC_MATCH_EXACT ? index_entry(list, entry, err) : TC_OK;
}

tc_status tc_guard_list_load(tc_guard_list **out, const char *path, tc_guard_match match,
                             tc_error *err)
{
    tc_guard_list *list = calloc(1, sizeof *list);
    tc_buf text = {0};
    tc_status status = list ? tc_read_text(&text, path, err) : tc_fail_memory(err);

    if (status != TC_OK)
        goto done;
    if (match == TC_MATCH_DEFAULT)
        match = tc_guard_file_is_exact(tc_buf_str(&text)) ? TC_MATCH_EXACT : TC_MATCH_SUBSTRING;
    list->match = match;
    status = tc_guard_file_read(tc_buf_str(&text), tc_input_name(path), match >= TC_MATCH_GLOB,
                                add_entry, list, err);
    if (status == TC_OK && list->entries.count == 0)
        status = tc_fail(err, TC_EINPUT, "%s: the guard list has no names", tc_input_name(path));
    if (status == TC_OK && !(list->found = pcre2_match_data_create(1, NULL)))
        status = tc_fail_memory(err);
done:
    tc_buf_free(&text);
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
        pcre2_code_free(list->states[i].pattern);
    pcre2_match_data_free(list->found);
    free(list->states);
    free(list->links);
    tc_map_free(&list->entries);
    tc_map_free(&list->keys);
    tc_buf_free(&list->name);
    tc_buf_free(&list->folded);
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

/* Tries one entry on the current name, unless it has been tried. */
static tc_status try_entry(bool *out, tc_guard_list *list, size_t place, tc_error *err)
{
    const tc_str entry = list->entries.entries[place].key, name = tc_buf_str(&list->name);
    entry_state *state = &list->states[place];
    int result;

    if (state->tried == list->names)
        return TC_OK;
    state->tried = list->names;
    if (list->match != TC_MATCH_REGEX) {
        *out = list->match == TC_MATCH_GLOB
                   ? fnmatch(entry.ptr, name.ptr, 0) == 0
                   : memmem(tc_buf_text(&list->folded), name.len, entry.ptr, entry.len) != NULL;
        return TC_OK;
    }
    result = pcre2_match(state->pattern, (PCRE2_SPTR)name.ptr, name.len, 0, 0, list->found, NULL);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        return tc_fail(err, TC_ELIMIT, "the guard's regex '%.100s' takes too long on '%.100s'",
                       entry.ptr, name.ptr);
    *out = result >= 0;
    return TC_OK;
}

static tc_status try_key(bool *out, tc_guard_list *list, tc_str key, tc_error *err)
{
    const tc_map_entry *first =
        list->key_lengths >> key.len & 1 ? tc_map_find(&list->keys, key) : NULL;
    tc_status status = TC_OK;

    for (size_t at = first ? first->value : 0; at && !*out && status == TC_OK;
         at = list->links[at - 1].next)
        status = try_entry(out, list, list->links[at - 1].entry, err);
    return status;
}

tc_status tc_guard_list_catches(bool *out, tc_guard_list *list, tc_str name, tc_error *err)
{
    const bool every = list->match == TC_MATCH_REGEX && !tc_text_is_ascii(name);
    tc_status status;

    *out = list->match == TC_MATCH_EXACT && tc_map_find(&list->entries, name);
    if (list->match == TC_MATCH_EXACT)
        return TC_OK;
    list->names++;
    tc_buf_clear(&list->name);
    tc_buf_put(&list->name, name); /* for its terminator */
    tc_buf_clear(&list->folded);
    tc_put_guard_folded(&list->folded, name);
    if (list->name.failed || list->folded.failed)
        return tc_fail_memory(err);
    status = try_key(out, list, TC_STR(""), err);
    for (size_t i = 0; every && i < list->entries.count && !*out && status == TC_OK; i++)
        status = try_entry(out, list, i, err);
    for (size_t at = 0; at < name.len && !*out; at++)
        for (size_t len = 1; len <= MAX_KEY_BYTES && at + len <= name.len && status == TC_OK; len++)
            status = try_key(out, list, (tc_str){list->folded.data + at, len}, err);
    return status;
}
