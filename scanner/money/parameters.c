#include "scanner/money/parameters.h"

typedef struct {
    const json_t *root;
    tc_parameter_visit *visit;
    void *context;
    tc_buf pointer;
    const json_t *open[TC_MAX_SCHEMA_DEPTH]; /* the schemas being walked */
    size_t depth, nodes;
    bool whole;
} walk;

bool tc_pointer_next(tc_str *rest, tc_buf *key)
{
    size_t at = 1;

    if (rest->len == 0)
        return false;
    tc_buf_clear(key);
    for (; at < rest->len && rest->ptr[at] != '/'; at++) {
        if (rest->ptr[at] == '~' && at + 1 < rest->len)
            tc_buf_putc(key, rest->ptr[++at] == '1' ? '/' : '~');
        else
            tc_buf_putc(key, rest->ptr[at]);
    }
    *rest = tc_str_slice(*rest, at, rest->len);
    return true;
}

static const json_t *resolve(const json_t *root, tc_str reference)
{
    tc_str rest = tc_str_slice(reference, 1, reference.len);
    const json_t *at = tc_str_starts(reference, "#") ? root : NULL;
    tc_buf key = {0};

    while (at && tc_pointer_next(&rest, &key))
        at = json_object_get(at, tc_buf_text(&key));
    tc_buf_free(&key);
    return at;
}

static bool is_required(const json_t *schema, tc_str name)
{
    const json_t *names = json_object_get(schema, "required");

    for (size_t i = 0; i < json_array_size(names) && i < TC_MAX_SCHEMA_NODES; i++)
        if (tc_str_equal(tc_json_str(json_array_get(names, i)), name))
            return true;
    return false;
}

static void walk_schema(walk *run, const tc_parameter *of, const json_t *schema);

static void walk_below(walk *run, tc_str key, const tc_parameter *of, const json_t *schema)
{
    size_t start = run->pointer.len;

    tc_buf_putc(&run->pointer, '/');
    for (const char *c = key.ptr; c < key.ptr + key.len; c++) {
        if (*c == '~' || *c == '/')
            tc_buf_puts(&run->pointer, *c == '~' ? "~0" : "~1");
        else
            tc_buf_putc(&run->pointer, *c);
    }
    walk_schema(run, of, schema);
    tc_buf_truncate(&run->pointer, start);
}

/* Returns how many schemas lie within this one. */
static size_t walk_parts(walk *run, const tc_parameter *of, const json_t *schema)
{
    static const char *const variants[] = {"allOf", "anyOf", "oneOf"};
    json_t *properties = json_object_get(schema, "properties"), *part;
    const json_t *items = json_object_get(schema, "items");
    tc_str reference = tc_json_get_str(schema, "$ref");
    size_t count = json_object_size(properties), i;
    const char *key;

    json_object_foreach(properties, key, part) {
        tc_str name = tc_json_key(key, strlen(key));

        if (run->nodes < TC_MAX_SCHEMA_NODES + 1)
            walk_below(
                run, name,
                &(tc_parameter){name, .parent = of,
                                .required = (!of || of->required) && is_required(schema, name)},
                part);
    }
    for (const char *const *variant = variants; variant < variants + TC_COUNT(variants);
         variant++) {
        json_array_foreach(json_object_get(schema, *variant), i, part)
            walk_schema(run, of, part);
        count += i;
    }
    if (reference.ptr)
        walk_schema(run, of, resolve(run->root, reference));
    if (json_is_object(items))
        walk_below(run, TC_STR("*"), of, items);
    return count + (reference.ptr != NULL) + json_is_object(items);
}

static void walk_schema(walk *run, const tc_parameter *of, const json_t *schema)
{
    tc_parameter here = of ? *of : (tc_parameter){0};
    bool loops = false;

    for (size_t i = 0; i < run->depth; i++)
        loops |= run->open[i] == schema;
    if (!schema || loops || run->depth == TC_MAX_SCHEMA_DEPTH ||
        ++run->nodes > TC_MAX_SCHEMA_NODES) {
        run->whole = false;
        return;
    }
    here.schema = schema;
    if (here.description.len == 0)
        here.description = tc_json_get_str(schema, "description");
    run->open[run->depth++] = schema;
    if (walk_parts(run, of ? &here : NULL, schema) == 0 && of &&
        !tc_str_is(tc_json_get_str(schema, "type"), "null"))
        run->visit(&here, tc_buf_str(&run->pointer), run->context);
    run->depth--;
}

bool tc_parameters_each(const json_t *schema, tc_parameter_visit *visit, void *context)
{
    walk run = {schema, visit, context, .whole = true};

    walk_schema(&run, NULL, schema);
    run.whole &= !run.pointer.failed;
    tc_buf_free(&run.pointer);
    return run.whole;
}

tc_str tc_parameter_type(const tc_parameter *parameter)
{
    const json_t *type = json_object_get(parameter->schema, "type");

    if (json_is_array(type))
        type = json_array_get(type, tc_str_is(tc_json_str(json_array_get(type, 0)), "null"));
    return tc_json_str(type);
}

const json_t *tc_parameter_value(const tc_parameter *parameter, size_t index)
{
    const json_t *only = json_object_get(parameter->schema, "const");

    if (only)
        return index == 0 ? only : NULL;
    return json_array_get(json_object_get(parameter->schema, "enum"), index);
}
