#include "harvest/extract/core/evaluate/value.h"

enum { BYTES_PER_STEP = 64 };

const tc_value tc_unknown = {.kind = TC_VALUE_UNKNOWN};
const tc_value tc_undefined = {.kind = TC_VALUE_UNDEFINED};
const tc_value tc_empty_list = {.kind = TC_VALUE_LIST};
const tc_value tc_open_list = {.kind = TC_VALUE_LIST, .open = true};
const tc_value tc_null = {.kind = TC_VALUE_NULL};

void tc_eval_restart(tc_eval *eval)
{
    tc_arena_reset(&eval->arena);
    eval->generation++;
    eval->passed_over = NULL;
    eval->steps_left = TC_EVAL_FILE_STEPS;
    eval->bytes_left = TC_EVAL_FILE_BYTES;
}

bool tc_eval_spend(tc_eval *eval, size_t steps)
{
    bool enough = steps <= eval->steps_left;

    eval->steps_left = enough ? eval->steps_left - steps : 0;
    eval->exhausted |= !enough;
    return enough;
}

size_t tc_eval_hold_back(size_t *budget, size_t share)
{
    size_t held = *budget > share ? *budget - share : 0;

    *budget -= held;
    return held;
}

void *tc_eval_allocate(tc_eval *eval, size_t size)
{
    void *memory;

    /* Evaluation stops a little early, so that it can still build what it has worked out. */
    tc_eval_spend(eval, size + TC_EVAL_SPARE_BYTES > eval->bytes_left ? SIZE_MAX
                                                                      : 1 + size / BYTES_PER_STEP);
    if (size > eval->bytes_left)
        return NULL;
    eval->bytes_left -= size;
    if (!(memory = tc_arena_alloc(&eval->arena, size)))
        eval->project->out_of_memory = true;
    return memory;
}

const tc_value *tc_value_keep(tc_eval *eval, tc_value value)
{
    tc_value *kept = tc_eval_allocate(eval, sizeof *kept);

    if (!kept)
        return &tc_unknown;
    *kept = value;
    return kept;
}

const tc_value *tc_value_string(tc_eval *eval, tc_str text)
{
    return tc_value_keep(eval,
                         (tc_value){.kind = TC_VALUE_STRING, .text = text.ptr ? text : TC_STR("")});
}

const tc_value *tc_value_take(tc_eval *eval, tc_buf *text)
{
    size_t len = text->len;
    char *copy = NULL;

    eval->project->out_of_memory |= text->failed;
    if (len > TC_EVAL_MAX_TEXT)
        tc_eval_spend(eval, len / BYTES_PER_STEP);
    else if (!text->failed && (copy = tc_eval_allocate(eval, len + 1)))
        memcpy(copy, tc_buf_text(text), len);
    tc_buf_free(text);
    return copy ? tc_value_string(eval, (tc_str){copy, len}) : &tc_unknown;
}

const tc_value *tc_value_number(tc_eval *eval, double number)
{
    return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_NUMBER, .number = number});
}

const tc_value *tc_value_boolean(bool truth)
{
    static const tc_value booleans[] = {{.kind = TC_VALUE_BOOLEAN, .number = 0},
                                        {.kind = TC_VALUE_BOOLEAN, .number = 1}};

    return &booleans[truth];
}

const tc_value *tc_value_because(tc_eval *eval, const tc_value *cause)
{
    if (cause->kind == TC_VALUE_UNKNOWN)
        return cause;
    return cause->needs ? tc_value_keep(eval, (tc_value){.needs = cause->needs}) : &tc_unknown;
}

const tc_value *tc_value_either(tc_eval *eval, const tc_value *one, const tc_value *other)
{
    const tc_scope *needs = one ? one->needs : NULL;

    return tc_value_keep(eval, (tc_value){.needs = !needs && other ? other->needs : needs,
                                          .either = {one ? one : other, one ? other : NULL}});
}

const tc_value *tc_value_traced(tc_eval *eval, const tc_value *value, const tc_node *origin,
                                const tc_frame *frame)
{
    if (value->kind != TC_VALUE_UNKNOWN)
        return value;
    return tc_value_keep(eval, (tc_value){.needs = value->needs, .origin = origin, .frame = frame});
}

const tc_value *tc_value_through(tc_eval *eval, const tc_value *value, const tc_node *node)
{
    tc_value copy = *value;
    tc_trail *step;

    if (!node || (value->kind != TC_VALUE_STRING && value->kind != TC_VALUE_FUNCTION))
        return value;
    if (!(step = tc_eval_allocate(eval, sizeof *step)))
        return &tc_unknown;
    *step = (tc_trail){node, value->trail};
    copy.trail = step;
    return tc_value_keep(eval, copy);
}

const tc_value *tc_value_from(tc_eval *eval, const tc_value *value, const tc_value *source)
{
    tc_value copy = *value;

    if (!source->trail || value->kind != TC_VALUE_STRING)
        return value;
    copy.trail = source->trail;
    return tc_value_keep(eval, copy);
}

bool tc_value_true(const tc_value *value, tc_language language)
{
    switch (value->kind) {
    case TC_VALUE_BOOLEAN:
    case TC_VALUE_NUMBER:
        return value->number != 0;
    case TC_VALUE_STRING:
        return value->text.len > 0;
    case TC_VALUE_LIST:
    case TC_VALUE_OBJECT:
        return language != TC_LANGUAGE_PYTHON || value->count > 0 || value->open;
    default:
        return !tc_value_absent(value);
    }
}

/* Only numbers that all three languages print alike. */
static bool print_number(tc_buf *out, const tc_value *value, tc_language language)
{
    double size = value->number < 0 ? -value->number : value->number;
    bool whole;

    if (!(size < 1e15))
        return false;
    whole = (double)(long long)size == size;
    if (whole && !(language == TC_LANGUAGE_PYTHON && value->text.len))
        tc_buf_printf(out, "%lld", (long long)value->number);
    else if (whole)
        tc_buf_printf(out, "%.1f", value->number);
    else if (value->text.len && size >= 1e-4 && size < 1e6 && value->text.len < 16)
        tc_buf_printf(out, "%.15g", value->number);
    else
        return false;
    return true;
}

bool tc_value_print(tc_buf *out, const tc_value *value, tc_language language)
{
    static const char *const booleans[2][2] = {{"false", "true"}, {"False", "True"}};

    if (out->len > TC_EVAL_MAX_TEXT)
        return false;
    if (value->kind == TC_VALUE_STRING)
        tc_buf_put(out, value->text);
    else if (value->kind == TC_VALUE_BOOLEAN)
        tc_buf_puts(out, booleans[language == TC_LANGUAGE_PYTHON][value->number != 0]);
    else if (value->kind == TC_VALUE_NULL && language == TC_LANGUAGE_PYTHON)
        tc_buf_puts(out, "None");
    else
        return value->kind == TC_VALUE_NUMBER && print_number(out, value, language);
    return true;
}

const tc_value *tc_value_find(tc_eval *eval, const tc_value *value, tc_str key)
{
    if (!tc_eval_spend(eval, value->count / 8))
        return &tc_unknown;
    for (size_t i = value->count; i-- > 0;)
        if (value->items[i].key.ptr && tc_str_equal(value->items[i].key, key))
            return value->items[i].value;
    return NULL;
}

const tc_value *tc_value_at(tc_eval *eval, const tc_value *list, size_t index)
{
    /* Arguments with keys come after those without, so an item's place is its index. */
    if (index < list->count && !list->items[index].key.ptr && (!list->open || index < list->sure))
        return list->items[index].value;
    return list->open || list->kind == TC_VALUE_UNKNOWN ? tc_value_because(eval, list)
                                                        : &tc_undefined;
}

tc_str tc_value_callee(const tc_value *value)
{
    while (value->kind == TC_VALUE_APPLIED || value->kind == TC_VALUE_SUBSCRIPTED) {
        bool called = value->kind == TC_VALUE_APPLIED;

        value = value->base;
        if (!called || value->kind != TC_VALUE_SUBSCRIPTED)
            break;
    }
    return value->kind == TC_VALUE_SYMBOL ? value->text : TC_STR("");
}

tc_str tc_value_root(const tc_value *value)
{
    while (!tc_value_known(value) && value->base)
        value = value->base;
    return value->kind == TC_VALUE_SYMBOL ? value->text : TC_STR("");
}

void tc_builder_open(tc_builder *builder, const tc_value *cause)
{
    if (!builder->value.open)
        builder->value.sure = (uint32_t)builder->value.count;
    builder->value.open = true;
    builder->value.unseen |= cause->kind != TC_VALUE_LIST || cause->unseen || !cause->open;
    if (!builder->value.needs)
        builder->value.needs = cause->needs;
}

void tc_builder_put(tc_eval *eval, tc_builder *builder, tc_str key, const tc_value *value)
{
    size_t count = builder->value.count;

    if (count >= builder->cap) {
        size_t cap = count ? 2 * count : 2;
        tc_item *room = tc_eval_allocate(eval, cap * sizeof *room);

        if (!room) {
            tc_builder_open(builder, &tc_unknown);
            return;
        }
        if (count)
            memcpy(room, builder->value.items, count * sizeof *room);
        builder->value.items = builder->room = room;
        builder->cap = cap;
    }
    builder->room[builder->value.count++] = (tc_item){key, value};
}

void tc_builder_add(tc_eval *eval, tc_builder *builder, const tc_value *value)
{
    tc_builder_put(eval, builder, (tc_str){0}, value);
}

void tc_builder_spread(tc_eval *eval, tc_builder *builder, const tc_value *source, bool keyed)
{
    bool fits = source->kind == (keyed ? TC_VALUE_OBJECT : TC_VALUE_LIST) &&
                builder->value.count + source->count <= TC_EVAL_MAX_ITEMS;

    if (keyed && (tc_value_absent(source) || source->kind == TC_VALUE_BOOLEAN))
        return;
    builder->value.unseen |= !fits;
    if (!fits || source->unseen) {
        const tc_value *lacking = !fits               ? source
                                  : source->either[0] ? source->either[0]
                                                      : &tc_unknown;

        builder->value.either[0] = tc_value_either(eval, builder->value.either[0], lacking);
    }
    if (!fits || source->open || !tc_eval_spend(eval, source->count / 8))
        tc_builder_open(builder, source);
    for (size_t i = 0; fits && i < source->count && eval->steps_left; i++)
        tc_builder_put(eval, builder, source->items[i].key,
                       keyed ? tc_value_through(eval, source->items[i].value, source->node)
                             : source->items[i].value);
}
