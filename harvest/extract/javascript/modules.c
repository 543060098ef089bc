#include "harvest/extract/core/words.h"
#include "harvest/extract/javascript/lower.h"

static tc_str field_text(const tc_lowering *lowering, TSNode source, const char *field)
{
    return tc_source_text(lowering, tc_source_field(source, field));
}

static tc_node *imported_module(tc_lowering *lowering, TSNode statement)
{
    tc_node *specifier = tc_lower_optional(lowering, statement, "source");

    return specifier ? tc_node_import(lowering, specifier->text) : NULL;
}

/* Binds the names in `{a, b as c}`, taking them from a module or, with none, from this file. */
static void bind_specifiers(tc_lowering *lowering, tc_scope *scope, TSNode clause, tc_node *module)
{
    tc_children specifiers = tc_source_children(lowering, clause);

    for (uint32_t i = 0; i < specifiers.count; i++) {
        tc_str name = field_text(lowering, specifiers.items[i], "name");
        tc_str alias = field_text(lowering, specifiers.items[i], "alias");

        tc_declare(lowering, scope, alias.len ? alias : name,
                   module ? tc_node_member(lowering, module, name)
                          : tc_node_leaf(lowering, TC_NODE_NAME, name));
    }
}

tc_node *tc_javascript_import(tc_lowering *lowering, TSNode source)
{
    tc_node *module = imported_module(lowering, source);
    TSNode clause = tc_source_first(lowering, source);
    tc_children parts = {0};

    if (module && tc_source_is(clause, "import_clause"))
        parts = tc_source_children(lowering, clause);
    for (uint32_t i = 0; i < parts.count; i++) {
        TSNode part = parts.items[i];

        if (tc_source_is(part, "named_imports"))
            bind_specifiers(lowering, lowering->scope, part, module);
        else if (tc_source_is(part, "namespace_import"))
            tc_declare(lowering, lowering->scope,
                       tc_source_text(lowering, tc_source_first(lowering, part)), module);
        else
            tc_declare(lowering, lowering->scope, tc_source_text(lowering, part),
                       tc_node_member(lowering, module, TC_STR("default")));
    }
    return tc_lower_skip(lowering, source);
}

tc_node *tc_javascript_export(tc_lowering *lowering, TSNode source)
{
    tc_node *module = imported_module(lowering, source), *value = NULL;
    tc_children parts = tc_source_children(lowering, source);
    tc_scope *exports = lowering->module->exports;
    size_t declared = lowering->module->names.count;
    bool everything = module != NULL;

    for (uint32_t i = 0; i < parts.count; i++) {
        TSNode part = parts.items[i];

        if (tc_source_is(part, "export_clause")) {
            bind_specifiers(lowering, exports, part, module);
            everything = false;
        } else if (tc_source_is(part, "namespace_export")) {
            tc_declare(lowering, exports, tc_source_text(lowering, tc_source_first(lowering, part)),
                       module);
            everything = false;
        } else if (!module) {
            value = tc_lower(lowering, part);
        }
    }
    for (; value && declared < lowering->module->names.count; declared++) {
        tc_binding *binding = lowering->module->bindings[declared];

        binding->exported = binding->scope == lowering->module->top;
    }
    if (everything)
        tc_nodes_add(lowering, &lowering->module->star_imports, module);
    if (value && tc_str_starts(tc_source_text(lowering, source), "export default"))
        tc_declare(lowering, exports, TC_STR("default"), value);
    return tc_lower_skip(lowering, source);
}

static bool is_name(const tc_node *node, const char *name)
{
    return tc_node_is(node, TC_NODE_NAME) && tc_str_is(node->text, name);
}

static bool is_module_exports(const tc_node *node)
{
    return node->kind == TC_NODE_MEMBER && is_name(node->left, "module") &&
           tc_str_is(node->text, "exports");
}

bool tc_javascript_module_assignment(tc_lowering *lowering, const tc_node *target, tc_node *value)
{
    tc_str name = target->text;

    if (is_module_exports(target))
        name = TC_STR("=");
    else if (target->kind != TC_NODE_MEMBER ||
             (!is_name(target->left, "exports") && !is_module_exports(target->left)))
        return false;
    if (value->kind != TC_NODE_UNDEFINED)
        tc_declare(lowering, lowering->module->exports, name, value);
    return true;
}

/*
 * A compiled enum is `(function (E) { E["A"] = "a"; })(E || (E = {}))`. Its writes go to the
 * parameter, so the object that is assigned to the variable gets them as members.
 */
static void fill_enum(tc_lowering *lowering, const tc_node *call)
{
    const tc_node *function = call->left, *argument = call->items[0];
    tc_node *object = argument->right;

    if (function->count != 1 || argument->kind != TC_NODE_BINARY ||
        !tc_str_is(argument->text, "||") || object->kind != TC_NODE_OBJECT || object->count)
        return;
    for (tc_write *write = lowering->module->last_write; write && write->order >= function->order;
         write = write->earlier) {
        tc_node *target = write->target;

        if (write->value == object) {
            write->branch = NULL;
        } else if (write->scope != function->scope) {
            break;
        } else if (write->value && target && target->left &&
                   tc_str_equal(target->left->text, function->items[0]->text)) {
            tc_node_append(lowering, object,
                           target->kind == TC_NODE_INDEX
                               ? tc_node_new(lowering, TC_NODE_PAIR, target->right, write->value)
                               : tc_node_pair(lowering, target->text, write->value));
        }
    }
    for (uint32_t low = 0, high = object->count; low + 1 < high; low++) {
        tc_node *last = object->items[--high];

        object->items[high] = object->items[low];
        object->items[low] = last;
    }
}

/* Object.defineProperty(exports, "name", {get() { return value }}) is a re-export. */
static void export_getter(tc_lowering *lowering, const tc_node *call)
{
    const tc_node *descriptor = call->items[2];

    for (uint32_t i = 0; descriptor->kind == TC_NODE_OBJECT && i < descriptor->count; i++) {
        tc_node *getter = descriptor->items[i]->right;

        if (tc_node_is(getter, TC_NODE_FUNCTION) && tc_str_is(getter->text, "get"))
            tc_declare(lowering, lowering->module->exports, call->items[1]->text,
                       tc_node_new(lowering, TC_NODE_CALL, getter, NULL));
    }
}

tc_node *tc_javascript_module_call(tc_lowering *lowering, tc_node *call)
{
    tc_str callee = tc_node_name(call->left);
    tc_node *first = call->count ? call->items[0] : NULL;
    tc_binding *binding;

    if (!first)
        return call;
    if (first->kind == TC_NODE_STRING && tc_word_in(callee, "require import __require"))
        return tc_node_import(lowering, first->text);
    if (first->kind == TC_NODE_IMPORT && tc_word_in(callee, "__importDefault __importStar __toESM "
                                                            "_interopRequireDefault"))
        return first;
    if (first->kind == TC_NODE_IMPORT && tc_str_is(callee, "__exportStar"))
        tc_nodes_add(lowering, &lowering->module->star_imports, first);
    else if (first->kind == TC_NODE_NAME && tc_str_starts(callee, "__export") &&
             (binding = tc_scope_find(lowering->scope, first->text)))
        binding->opaque = true;
    else if (call->count == 3 && tc_str_is(callee, "defineProperty") && is_name(first, "exports"))
        export_getter(lowering, call);
    else if (call->count == 3 && tc_str_starts(callee, "__publicField") &&
             first->kind == TC_NODE_THIS && call->items[1]->kind == TC_NODE_STRING)
        tc_note_write(lowering, tc_node_member(lowering, first, call->items[1]->text),
                      call->items[2]);
    else if (call->left->kind == TC_NODE_FUNCTION)
        fill_enum(lowering, call);
    return call;
}
