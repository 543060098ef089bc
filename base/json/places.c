#include "base/json/places.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/array.h"

void tc_json_places_add(tc_json_places *places, const json_t *value, tc_json_place place)
{
    if (json_is_boolean(value) || json_is_null(value))
        return;
    if (!TC_PUSH(places, (tc_json_placed){value, place}))
        places->failed = true;
}

static void remember(const json_t *value, size_t offset, void *places)
{
    tc_json_places_add(places, value, (tc_json_place){.offset = offset});
}

static int by_offset(const void *left, const void *right)
{
    const tc_json_placed *a = left, *b = right;

    return TC_COMPARE(a->place.offset, b->place.offset);
}

static int by_address(const void *left, const void *right)
{
    const tc_json_placed *a = left, *b = right;

    return TC_COMPARE((uintptr_t)a->value, (uintptr_t)b->value);
}

void tc_json_place_advance(tc_json_place *place, tc_str text, size_t offset)
{
    for (; place->offset < offset && place->offset < text.len; place->offset++) {
        unsigned char c = (unsigned char)text.ptr[place->offset];

        if (c == '\n') {
            place->line++;
            place->column = 1;
        } else if ((c & 0xC0) != 0x80) {
            place->column++;
        }
    }
}

tc_status tc_json_places_parse(tc_json_places *out, tc_str text, unsigned flags, tc_error *err)
{
    tc_json_place stop = {0}, place = {0, 1, 1};
    tc_status status = tc_json_parse_seen(&out->root, text, flags, remember, out, &stop, err);

    if (status != TC_OK)
        return tc_fail_at(err, status, "line %zu, column %zu", stop.line, stop.column);
    tc_sort(out->items, out->count, sizeof *out->items, by_offset);
    for (size_t i = 0; i < out->count; i++) {
        tc_json_place_advance(&place, text, out->items[i].place.offset);
        out->items[i].place = place;
    }
    return tc_json_places_finish(out, err);
}

tc_status tc_json_places_finish(tc_json_places *places, tc_error *err)
{
    tc_sort(places->items, places->count, sizeof *places->items, by_address);
    return places->failed || !places->root ? tc_fail_memory(err) : TC_OK;
}

tc_json_place tc_json_places_find(const tc_json_places *places, const json_t *value)
{
    const tc_json_placed key = {.value = value}, *found = NULL;

    if (places->count > 0)
        found = bsearch(&key, places->items, places->count, sizeof key, by_address);
    return found ? found->place : (tc_json_place){0};
}

void tc_json_places_free(tc_json_places *places)
{
    json_decref(places->root);
    free(places->items);
    *places = (tc_json_places){0};
}
