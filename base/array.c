#include "base/array.h"

#include <stdlib.h>
#include <string.h>

bool tc_array_grow(void *items_at, size_t *cap, size_t need, size_t item_size)
{
    size_t grown = *cap + *cap / 2 + 8;
    char *items;

    if (need <= *cap)
        return true;
    if (grown < need)
        grown = need;
    memcpy(&items, items_at, sizeof items);
    items = reallocarray(items, grown, item_size);
    if (!items)
        return false;
    memset(items + *cap * item_size, 0, (grown - *cap) * item_size);
    memcpy(items_at, &items, sizeof items);
    *cap = grown;
    return true;
}

void tc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, item_size, compare);
}
