#include "harvest/extract/core/sites/reading.h"

#include "base/json/json.h"
#include "harvest/extract/core/evaluate/sketch.h"
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/core/words.h"
#include "scanner/definition/fields.h"

enum { JSON_VALUE_BYTES = 96 }; /* about what jansson spends on one */

bool tc_is_foreign_package(tc_str specifier, tc_language language)
{
    tc_str first = {0}, rest = specifier;

    tc_str_split(&rest, language == TC_LANGUAGE_PYTHON ? '.' : '/', &first);
    if ((tc_mentions(specifier, "mcp") && !tc_str_starts(specifier, "google.adk")) ||
        tc_str_starts(specifier, "."))
        return false;
    return tc_mentions(
               specifier,
               "langchain langgraph llamaindex llama_index genkit cloudwego/eino "
               "google.adk google/adk go-openai openai-go anthropic-sdk-go /genai ollama/api") ||
           tc_word_in(first, "ai @ai-sdk openai @openai anthropic @anthropic-ai @mastra vscode "
                             "pydantic_ai smolagents crewai crewai_tools autogen agno haystack "
                             "semantic_kernel strands dspy");
}

tc_affinity tc_affinity_of(const tc_module *module)
{
    tc_affinity affinity = {0};

    for (size_t i = 0; i < module->imports.count; i++) {
        tc_str specifier = module->imports.items[i]->text;

        affinity.mcp |= tc_mentions(specifier, "mcp modelcontextprotocol claude-agent-sdk");
        affinity.foreign |= tc_is_foreign_package(specifier, module->language);
        affinity.fastmcp |= tc_str_starts(specifier, "fastmcp");
        affinity.python_sdk |= tc_str_starts(specifier, "mcp.server");
    }
    affinity.foreign &= !affinity.mcp;
    return affinity;
}

bool tc_reading_trusted(const tc_reading *reading)
{
    return !reading->affinity.foreign && reading->eval->project->speaks_mcp;
}

/* Pays for JSON from the file's budget, since shared constants can multiply without limit. */
static bool afford(tc_reading *reading, size_t bytes)
{
    tc_eval *eval = reading->eval;

    bytes += JSON_VALUE_BYTES;
    if (!tc_eval_spend(eval, bytes + TC_EVAL_SPARE_BYTES > eval->bytes_left
                                 ? SIZE_MAX
                                 : bytes / JSON_VALUE_BYTES)) {
        tc_reading_doubt(reading, &tc_unknown);
        return false;
    }
    eval->bytes_left -= bytes;
    return true;
}

static json_t *checked(tc_reading *reading, json_t *made)
{
    reading->eval->project->out_of_memory |= made == NULL;
    return made;
}

bool tc_reading_begin(tc_reading *reading, tc_rank rank, const tc_value *name)
{
    tc_str text = name->text;

    reading->rank = rank;
    reading->name = name;
    if (name->kind != TC_VALUE_STRING)
        return false;
    if (text.len == 0 || text.len > TC_TOOL_NAME_MAX_BYTES ||
        (rank == TC_RANK_LOOSE && memchr(text.ptr, ' ', text.len))) {
        reading->name = &tc_unknown;
        return false;
    }
    reading->definition = checked(reading, json_object());
    tc_reading_set(reading, TC_FIELD_NAME, checked(reading, tc_json_string(text)));
    return reading->definition != NULL;
}

json_t *tc_reading_doubt(tc_reading *reading, const tc_value *cause)
{
    reading->unknown |= reading->field;
    if (cause->needs && (!reading->needs || reading->field == TC_FIELD_DESCRIPTION))
        reading->needs = cause->needs;
    return NULL;
}

void tc_reading_doubt_missing(tc_reading *reading, tc_fields fields)
{
    for (tc_fields field = 1; field <= fields; field <<= 1)
        if ((fields & field) && !json_object_get(reading->definition, tc_field_name(field))) {
            reading->suspected |= field & ~reading->unknown;
            reading->unknown |= field;
        }
}

bool tc_reading_enter(tc_reading *reading)
{
    if (reading->depth >= TC_SCHEMA_MAX_DEPTH)
        tc_reading_doubt(reading, &tc_unknown);
    if (reading->depth >= TC_SCHEMA_MAX_DEPTH || !afford(reading, 0))
        return false;
    reading->depth++;
    return true;
}

json_t *tc_reading_leave(tc_reading *reading, json_t *result)
{
    reading->depth--;
    return result;
}

void tc_reading_put(tc_reading *reading, json_t *object, tc_str key, json_t *member)
{
    json_t *valid = member && json_is_object(object) && afford(reading, key.len)
                        ? checked(reading, tc_json_string_or_empty(key))
                        : NULL;

    key = tc_json_str(valid);
    if (valid && json_object_setn_nocheck(object, key.ptr, key.len, member) != 0)
        checked(reading, NULL);
    json_decref(valid);
    json_decref(member);
}

static bool is_keyword_object(const tc_value *value)
{
    return value->kind == TC_VALUE_APPLIED &&
           tc_word_in(tc_value_callee(value), "ToolAnnotations ToolAnnotation PromptArgument");
}

/* Of a description that is not known, the literals that can reach it are kept. */
static json_t *member_json(tc_reading *reading, tc_str key, const tc_value *value)
{
    if (!tc_value_known(value) && tc_str_is(key, "description") && !is_keyword_object(value)) {
        const tc_value *text = tc_sketch(reading->eval, value);

        tc_reading_doubt(reading, value);
        return text ? tc_reading_json(reading, text) : NULL;
    }
    return tc_reading_json(reading, value);
}

void tc_reading_put_value(tc_reading *reading, json_t *object, const char *key,
                          const tc_value *value)
{
    tc_reading_put(reading, object, tc_str_of(key), member_json(reading, tc_str_of(key), value));
}

void tc_reading_set(tc_reading *reading, tc_fields field, json_t *value)
{
    if (value && json_object_set_new(reading->definition, tc_field_name(field), value) != 0)
        checked(reading, NULL);
}

json_t *tc_schema_new(tc_reading *reading, const char *type)
{
    if (type && strcmp(type, "object") == 0)
        return checked(reading, json_pack("{s:s,s:{}}", "type", type, "properties"));
    return checked(reading, json_pack("{s:s*}", "type", type));
}

void tc_schema_merge(tc_reading *reading, json_t *schema, json_t *more)
{
    if (schema && json_is_object(more) && json_object_update(schema, more) != 0)
        checked(reading, NULL);
    json_decref(more);
}

json_t *tc_schema_repeated(tc_reading *reading, const tc_node *class)
{
    const tc_trail *met = reading->outputs;
    tc_trail *first;
    json_t *schema;

    if (reading->field != TC_FIELD_OUTPUT_SCHEMA)
        return NULL;
    while (met && met->node != class && tc_eval_spend(reading->eval, 1))
        met = met->next;
    if (!met && (first = tc_eval_allocate(reading->eval, sizeof *first))) {
        *first = (tc_trail){class, reading->outputs};
        reading->outputs = first;
        return NULL;
    }
    schema = tc_schema_new(reading, "object");
    tc_reading_put_value(reading, schema, "title", tc_value_string(reading->eval, class->text));
    return schema;
}

void tc_schema_add(tc_reading *reading, json_t *schema, tc_str name, json_t *property,
                   bool required)
{
    tc_reading_put(reading, json_object_get(schema, "properties"), name,
                   property ? property : tc_schema_new(reading, NULL));
    if (!required)
        return;
    if (!json_object_get(schema, "required"))
        tc_reading_put(reading, schema, TC_STR("required"), checked(reading, json_array()));
    if (json_array_append_new(json_object_get(schema, "required"), tc_json_string(name)) != 0)
        tc_reading_doubt(reading, &tc_unknown);
}

/* Go's structs and Python's keywords spell the protocol's keys in their own way. */
static tc_str protocol_key(tc_str key)
{
    tc_str rest = TC_STR("title readOnlyHint destructiveHint idempotentHint openWorldHint type "
                         "description properties required items enum default format pattern "
                         "minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength "
                         "minItems maxItems uniqueItems additionalProperties anyOf oneOf allOf "
                         "const examples name");

    for (tc_str word; tc_str_split(&rest, ' ', &word);)
        if (tc_spells(key, word))
            return word;
    return tc_str_is(key, "Types") ? TC_STR("type") : key;
}

/* json.RawMessage(`...`) and the like. */
static json_t *embedded_json(tc_reading *reading, const tc_value *text)
{
    json_t *parsed = NULL;

    if (!afford(reading, 8 * text->text.len) ||
        tc_json_parse(&parsed, text->text, 0, NULL, NULL) != TC_OK)
        return tc_reading_doubt(reading, text);
    return parsed;
}

static json_t *object_json(tc_reading *reading, const tc_value *value)
{
    bool go_struct = value->kind == TC_VALUE_OBJECT && value->base;
    bool respell = go_struct || (reading->field == TC_FIELD_ANNOTATIONS && reading->depth == 1);
    json_t *object = checked(reading, json_object());

    for (size_t i = 0; i < value->count && afford(reading, 0); i++) {
        tc_item item = value->items[i];
        tc_str key = respell ? protocol_key(item.key) : item.key;
        json_t *member = NULL;

        if (go_struct && tc_str_is(key, "default") && item.value->kind == TC_VALUE_STRING &&
            tc_str_is(tc_value_callee(value->base), "Schema"))
            member = embedded_json(reading, item.value);
        else if (!respell || item.value->kind != TC_VALUE_NULL)
            member = member_json(reading, key, item.value);
        if (!item.key.ptr)
            tc_reading_doubt(reading, value);
        else if (!member)
            json_object_deln(object, key.ptr, key.len); /* it hides an earlier one all the same */
        tc_reading_put(reading, item.key.ptr ? object : NULL, key, member);
    }
    return object;
}

static json_t *list_json(tc_reading *reading, const tc_value *value)
{
    json_t *list = checked(reading, json_array());

    for (size_t i = 0; i < (value->open ? value->sure : value->count) && afford(reading, 0); i++) {
        json_t *item = tc_reading_json(reading, value->items[i].value);

        if (item && json_array_append_new(list, item) != 0)
            checked(reading, NULL);
    }
    return list;
}

static json_t *number_json(tc_reading *reading, double number)
{
    if (number > -1e18 && number < 1e18 && (double)(json_int_t)number == number)
        return checked(reading, json_integer((json_int_t)number));
    return number - number == 0 ? checked(reading, json_real(number))
                                : tc_reading_doubt(reading, &tc_unknown);
}

json_t *tc_reading_json(tc_reading *reading, const tc_value *value)
{
    if (value->open)
        tc_reading_doubt(reading, value);
    if (value->kind == TC_VALUE_UNDEFINED || !afford(reading, value->text.len))
        return NULL;
    if (value->kind == TC_VALUE_NULL)
        return json_null();
    if (value->kind == TC_VALUE_BOOLEAN)
        return json_boolean(value->number != 0);
    if (value->kind == TC_VALUE_NUMBER)
        return number_json(reading, value->number);
    if (value->kind == TC_VALUE_STRING)
        return checked(reading, tc_json_string(value->text));
    if (value->kind != TC_VALUE_LIST && value->kind != TC_VALUE_OBJECT && !is_keyword_object(value))
        return tc_reading_doubt(reading, value);
    if (!tc_reading_enter(reading))
        return NULL;
    return tc_reading_leave(reading, value->kind == TC_VALUE_LIST ? list_json(reading, value)
                                                                  : object_json(reading, value));
}

static json_t *schema_json(tc_reading *reading, const tc_value *value)
{
    if (value->kind == TC_VALUE_STRING)
        return embedded_json(reading, value);
    return tc_frontends[tc_node_language(reading->site)].schema(reading, value);
}

void tc_reading_field(tc_reading *reading, tc_fields field, const tc_value *value)
{
    bool text = field & (TC_FIELD_DESCRIPTION | TC_FIELD_TITLE);
    json_t *json;

    reading->field = field;
    if (tc_value_absent(value))
        return;
    if (field & (TC_FIELD_INPUT_SCHEMA | TC_FIELD_OUTPUT_SCHEMA))
        json = schema_json(reading, value);
    else
        json = member_json(reading, tc_str_of(tc_field_name(field)), value);
    if (text ? !json_is_string(json) : !json_is_object(json)) {
        json_decref(json);
        json = tc_reading_doubt(reading, value);
    }
    tc_reading_set(reading, field, json);
}

const tc_value *tc_reading_member(tc_reading *reading, const tc_value *object, const char *keys)
{
    const tc_value *missing = &tc_undefined;
    tc_value keywords = *object;

    if (object->kind == TC_VALUE_LIST ||
        (object->kind == TC_VALUE_APPLIED && object->count && object->items[0].key.ptr)) {
        keywords.kind = TC_VALUE_OBJECT;
        keywords.base = NULL;
        object = tc_value_keep(reading->eval, keywords);
    }
    if (!tc_value_known(object))
        return tc_value_because(reading->eval, object);
    for (tc_str rest = tc_str_of(keys), key; tc_str_split(&rest, ' ', &key);) {
        const tc_value *member = tc_member(reading->eval, object, key);
        bool maybe = member->kind == TC_VALUE_UNKNOWN && object->open &&
                     !tc_value_find(reading->eval, object, key);

        if (member->kind == TC_VALUE_FUNCTION)
            return tc_value_from(reading->eval,
                                 tc_call(reading->eval, member, &tc_empty_list, object->node),
                                 member);
        if (maybe || (member->kind == TC_VALUE_SYMBOL && member->base == object))
            missing = tc_value_because(reading->eval, member);
        else if (!tc_value_absent(member))
            return member;
    }
    return missing;
}

void tc_reading_members(tc_reading *reading, const tc_value *object, tc_fields fields)
{
    static const struct {
        tc_fields field;
        const char *keys;
    } members[] = {
        {TC_FIELD_TITLE, "title Title"},
        {TC_FIELD_DESCRIPTION, "description Description toolDescription tool_description "
                               "getDescription get_description GetDescription"},
        {TC_FIELD_INPUT_SCHEMA, "inputSchema input_schema RawInputSchema InputSchema parameters "
                                "Parameters schema Schema paramsSchema argsShape getInputSchema"},
        {TC_FIELD_OUTPUT_SCHEMA, "outputSchema output_schema RawOutputSchema OutputSchema"},
        {TC_FIELD_ANNOTATIONS, "annotations Annotations"},
        {TC_FIELD_META, "_meta meta Meta"},
    };

    for (size_t i = 0; i < TC_COUNT(members); i++)
        if (fields & members[i].field)
            tc_reading_field(reading, members[i].field,
                             tc_reading_member(reading, object, members[i].keys));
}
