/* Growth for plain arrays kept as `T *items; size_t count, cap;`. */
#ifndef TC_ARRAY_H
#define TC_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

/* items_at is the address of the array's pointer. New elements are zeroed. */
bool tc_array_grow(void *items_at, size_t *cap, size_t need, size_t item_size);

/* Makes room for `need` elements; false, with the array unchanged, when memory runs out. */
#define TC_RESERVE(items, cap, need) \
    ((need) <= (cap) || tc_array_grow(&(items), &(cap), (need), sizeof(__typeof__(*(items)))))

/* Appends a value, which is evaluated only if there is room. False when memory runs out. */
#define TC_APPEND(items, count, cap, ...) \
    (TC_RESERVE(items, cap, (count) + 1) && ((items)[count] = (__VA_ARGS__), ++(count)))
/* The same for a struct whose members have those three names. */
#define TC_PUSH(list, ...) TC_APPEND((list)->items, (list)->count, (list)->cap, __VA_ARGS__)

/* qsort that accepts an empty array at NULL. */
void tc_sort(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *));

/* -1, 0 or 1, for comparators. */
#define TC_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
