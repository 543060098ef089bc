/* Splitting a definition into segments, and writing them in the layout of packed.h. */
#include "base/json/json.h"
#include "scanner/definition/fields.h"
#include "scanner/definition/packed.h"

/* How the keys of an object are to be read. */
typedef enum {
    KEYWORDS,    /* a schema or the annotations: known keys are fixed words */
    PARAMETERS,  /* the value of "properties" */
    DEFINITIONS, /* schemas under names of the author's choice */
    DATA,
    ARGUMENTS, /* a prompt's */
} key_kind;

typedef struct {
    key_kind keys;
    tc_role role; /* of the strings met here */
} reading;

typedef struct {
    size_t at, len;
} span;

typedef struct {
    tc_buf segments, locations, path;
    size_t shared; /* how much of the path has stood since the last segment */
    tc_fields kind, field;
    unsigned traits, depth;
    bool too_deep;
    span name, description;
} packer;

#define WORD(text)             \
    {                          \
        text, sizeof(text) - 1 \
    }

/* Commonest first. */
static const tc_str keywords[] = {
    WORD("type"),
    WORD("description"),
    WORD("properties"),
    WORD("required"),
    WORD("title"),
    WORD("default"),
    WORD("items"),
    WORD("enum"),
    WORD("additionalProperties"),
    WORD("$schema"),
    WORD("anyOf"),
    WORD("minimum"),
    WORD("maximum"),
    WORD("format"),
    WORD("minLength"),
    WORD("maxLength"),
    WORD("pattern"),
    WORD("const"),
    WORD("examples"),
    WORD("example"),
    WORD("readOnlyHint"),
    WORD("destructiveHint"),
    WORD("idempotentHint"),
    WORD("openWorldHint"),
    WORD("$ref"),
    WORD("$defs"),
    WORD("definitions"),
    WORD("oneOf"),
    WORD("allOf"),
    WORD("not"),
    WORD("minItems"),
    WORD("maxItems"),
    WORD("uniqueItems"),
    WORD("prefixItems"),
    WORD("exclusiveMinimum"),
    WORD("exclusiveMaximum"),
    WORD("multipleOf"),
    WORD("nullable"),
    WORD("propertyNames"),
    WORD("patternProperties"),
    WORD("minProperties"),
    WORD("maxProperties"),
    WORD("if"),
    WORD("then"),
    WORD("else"),
    WORD("deprecated"),
    WORD("readOnly"),
    WORD("writeOnly"),
    WORD("$id"),
    WORD("$comment"),
};

static const tc_str fixed_values[] = {
    WORD("string"),
    WORD("object"),
    WORD("number"),
    WORD("integer"),
    WORD("boolean"),
    WORD("array"),
    WORD("null"),
    WORD("http://json-schema.org/draft-07/schema#"),
    WORD("https://json-schema.org/draft/2020-12/schema"),
};

static bool is_among(tc_str text, const tc_str *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (tc_str_equal(text, words[i]))
            return true;
    return false;
}

static void put_number(tc_buf *out, size_t value)
{
    for (; value >= 0x80; value >>= 7)
        tc_buf_putc(out, (char)(value | 0x80));
    tc_buf_putc(out, (char)value);
}

static void put_location(packer *p, const tc_segment *segment)
{
    tc_str added = tc_str_slice(tc_buf_str(&p->path), p->shared, p->path.len);
    tc_str tail = tc_implied_tail(segment);
    bool implied = added.len >= tail.len &&
                   tc_str_equal(tc_str_slice(added, added.len - tail.len, added.len), tail);

    if (implied)
        added.len -= tail.len;
    put_number(&p->locations, p->shared);
    put_number(&p->locations, added.len << 1 | implied);
    tc_buf_put(&p->locations, added);
    p->shared = p->path.len;
}

static span put_segment(packer *p, tc_role role, tc_str text)
{
    if (text.len == 0)
        return (span){0};
    put_location(p, &(tc_segment){.text = text, .field = p->field, .role = role});
    tc_buf_putc(&p->segments, (char)(role | tc_field_slot(p->field) << 4));
    put_number(&p->segments, text.len);

    span place = {p->segments.len, text.len};

    tc_buf_put(&p->segments, text);
    return place;
}

static void leave(packer *p, size_t path_len)
{
    tc_buf_truncate(&p->path, path_len);
    if (p->shared > path_len)
        p->shared = path_len;
}

static bool has_type(const json_t *schema, const char *name)
{
    const json_t *type = json_object_get(schema, "type");

    tc_json_each(item, type)
        if (tc_str_is(tc_json_str(item), name))
            return true;
    return tc_str_is(tc_json_str(type), name);
}

/*
 * JSON Schema leaves every object open unless told otherwise, so that alone says nothing. An
 * object counts when it asks for extra properties, or is a parameter that names none at all.
 */
static bool is_open_object(const json_t *schema, bool nested)
{
    const json_t *extra = json_object_get(schema, "additionalProperties");

    if (extra)
        return json_is_true(extra) || json_is_object(extra);
    return nested && has_type(schema, "object") && !json_object_get(schema, "properties");
}

static bool is_free_text(const json_t *schema)
{
    static const char *const bounds[] = {"enum", "const", "pattern", "format", "maxLength"};

    if (!has_type(schema, "string"))
        return false;
    for (size_t i = 0; i < TC_COUNT(bounds); i++)
        if (json_object_get(schema, bounds[i]))
            return false;
    return true;
}

static void note_traits(packer *p, const json_t *schema)
{
    if (p->field == TC_FIELD_INPUT_SCHEMA && is_open_object(schema, p->depth > 1))
        p->traits |= TC_TRAIT_OPEN_INPUT;
    if (p->field == TC_FIELD_OUTPUT_SCHEMA && is_free_text(schema))
        p->traits |= TC_TRAIT_FREE_TEXT_OUTPUT;
}

static reading reading_under(tc_str key, const json_t *value, reading outer)
{
    static const struct {
        tc_str key;
        reading inside;
    } special[] = {
        {WORD("properties"), {PARAMETERS, TC_ROLE_VALUE}},
        {WORD("$defs"), {DEFINITIONS, TC_ROLE_VALUE}},
        {WORD("definitions"), {DEFINITIONS, TC_ROLE_VALUE}},
        {WORD("enum"), {DATA, TC_ROLE_ENUM}},
        {WORD("const"), {DATA, TC_ROLE_ENUM}},
        {WORD("default"), {DATA, TC_ROLE_DEFAULT}},
        {WORD("examples"), {DATA, TC_ROLE_EXAMPLE}},
        {WORD("example"), {DATA, TC_ROLE_EXAMPLE}},
    };

    if (json_is_string(value) && tc_str_is(key, "description"))
        return (reading){DATA, TC_ROLE_DESCRIPTION};
    if (json_is_string(value) && tc_str_is(key, "title"))
        return (reading){DATA, TC_ROLE_TITLE};
    if (outer.keys == ARGUMENTS)
        return (reading){DATA, tc_str_is(key, "name") ? TC_ROLE_PARAMETER : TC_ROLE_VALUE};
    if (outer.keys == DATA)
        return outer;
    for (size_t i = 0; outer.keys == KEYWORDS && i < TC_COUNT(special); i++)
        if (tc_str_equal(key, special[i].key))
            return special[i].inside;
    return (reading){KEYWORDS, TC_ROLE_VALUE};
}

/* Whether "required" only repeats names that are segments already. */
static bool repeats_parameters(const json_t *required, const json_t *schema)
{
    const json_t *properties = json_object_get(schema, "properties");

    tc_json_each(item, required) {
        tc_str name = tc_json_str(item);

        if (!name.ptr || !json_object_getn(properties, name.ptr, name.len))
            return false;
    }
    return json_is_array(required);
}

static void walk(packer *p, const json_t *value, reading how);

static void walk_object(packer *p, const json_t *object, reading how)
{
    size_t path_len = p->path.len;

    if (how.keys == KEYWORDS)
        note_traits(p, object);
    tc_json_each_member(key, member, object) {
        bool fixed = how.keys == KEYWORDS && is_among(key, keywords, TC_COUNT(keywords));

        if (fixed && tc_str_is(key, "required") && repeats_parameters(member, object))
            continue;
        tc_buf_putc(&p->path, '.');
        tc_buf_put(&p->path, tc_location_key(key));
        if (!fixed)
            put_segment(p, how.keys == PARAMETERS ? TC_ROLE_PARAMETER : TC_ROLE_KEY, key);
        walk(p, member, reading_under(key, member, how));
        leave(p, path_len);
    }
}

static void walk_array(packer *p, const json_t *array, reading how)
{
    size_t path_len = p->path.len;

    for (size_t i = 0; i < json_array_size(array); i++) {
        tc_buf_printf(&p->path, "[%zu]", i);
        walk(p, json_array_get(array, i), how);
        leave(p, path_len);
    }
}

static void walk(packer *p, const json_t *value, reading how)
{
    tc_str text = tc_json_str(value);

    if (text.ptr) {
        if (how.keys != KEYWORDS || !is_among(text, fixed_values, TC_COUNT(fixed_values)))
            put_segment(p, how.role, text);
        return;
    }
    if (p->depth > TC_JSON_MAX_DEPTH) {
        p->too_deep = true;
        return;
    }
    p->depth++;
    if (json_is_object(value))
        walk_object(p, value, how);
    else if (json_is_array(value))
        walk_array(p, value, how);
    p->depth--;
}

static void walk_member(packer *p, const json_t *definition, tc_str key, const json_t *value)
{
    const tc_fields text_fields = TC_FIELD_NAME | TC_FIELD_DESCRIPTION | TC_FIELD_TITLE;
    tc_str text = tc_json_str(value);
    bool is_arguments = p->kind == TC_FIELD_PROMPTS && tc_str_is(key, "arguments");
    size_t path_len = p->path.len;

    p->field = is_arguments ? TC_FIELD_INPUT_SCHEMA
                            : tc_field_named(key) & ~(tc_fields)TC_FIELDS_OF_SERVER;
    tc_buf_put(&p->path, tc_location_key(key));
    if (!p->field)
        put_segment(p, TC_ROLE_KEY, key);
    if (text.ptr && (p->field & text_fields)) {
        span place = put_segment(p, TC_ROLE_TEXT, text);

        /* Of a repeated key, every value is a segment, and the one that lookup finds is shown. */
        if (value == json_object_get(definition, "name"))
            p->name = place;
        if (value == json_object_get(definition, "description"))
            p->description = place;
    } else if (is_arguments) {
        walk(p, value, (reading){ARGUMENTS, TC_ROLE_VALUE});
    } else {
        walk(p, value, (reading){p->field == TC_FIELD_META ? DATA : KEYWORDS, TC_ROLE_VALUE});
    }
    leave(p, path_len);
}

const char *const tc_hint_names[] = {"readOnlyHint", "destructiveHint", "idempotentHint",
                                     "openWorldHint", NULL};

static unsigned hint_byte(const json_t *annotations)
{
    unsigned byte = 0;

    for (unsigned i = 0; i < TC_HINT_COUNT; i++) {
        const json_t *hint = json_object_get(annotations, tc_hint_names[i]);

        if (json_is_boolean(hint))
            byte |= (json_is_true(hint) ? 0x11U : 0x01U) << i;
    }
    return byte;
}

static void put_packed(tc_buf *out, const packer *p, const json_t *definition, tc_fields present)
{
    tc_buf_putc(out, TC_TOOL_PACK_VERSION);
    tc_buf_putc(out, (char)present);
    tc_buf_putc(out, (char)hint_byte(json_object_get(definition, "annotations")));
    tc_buf_putc(out, (char)p->traits);
    put_number(out, p->name.at);
    put_number(out, p->name.len);
    put_number(out, p->description.at);
    put_number(out, p->description.len);
    put_number(out, p->segments.len);
    tc_buf_put(out, tc_buf_str(&p->segments));
    tc_buf_put(out, tc_buf_str(&p->locations));
    out->failed |= p->segments.failed || p->locations.failed || p->path.failed;
}

tc_status tc_tool_pack(tc_buf *out, const json_t *definition, tc_error *err)
{
    return tc_definition_pack(out, definition, 0, err);
}

tc_status tc_definition_pack(tc_buf *out, const json_t *definition, tc_fields kind, tc_error *err)
{
    packer p = {.kind = kind};
    tc_fields present = 0;

    if (kind) {
        tc_buf_printf(&p.path, "%s.", tc_field_name(kind));
        tc_buf_put(&p.path, tc_location_key(tc_json_get_str(definition, "name")));
        tc_buf_putc(&p.path, '.');
    }
    if (!json_is_object(definition))
        walk(&p, definition, (reading){DATA, TC_ROLE_VALUE});
    tc_json_each_member(key, value, definition) {
        walk_member(&p, definition, key, value);
        if (tc_json_has_content(value))
            present |= p.field;
    }
    if (!p.too_deep)
        put_packed(out, &p, definition, present);
    tc_buf_free(&p.segments);
    tc_buf_free(&p.locations);
    tc_buf_free(&p.path);
    if (p.too_deep)
        return tc_fail(err, TC_ELIMIT, "a definition is nested over %d deep", TC_JSON_MAX_DEPTH);
    return tc_buf_status(out, err);
}
