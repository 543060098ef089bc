/* Reading a member of an object, a module, a function, a class or an instance. */
#include "harvest/extract/core/words.h"
#include "harvest/extract/go/go.h"
#include "harvest/extract/javascript/javascript.h"
#include "harvest/extract/python/python.h"

const tc_node *tc_constructor_of(const tc_node *class)
{
    bool python = tc_node_language(class) == TC_LANGUAGE_PYTHON;
    const tc_binding *binding =
        tc_scope_own(class->scope, python ? TC_STR("__init__") : TC_STR("constructor"));

    return binding && tc_node_is(binding->value, TC_NODE_FUNCTION) ? binding->value : NULL;
}

/* A method remembers its receiver, and a getter is called. */
const tc_value *tc_received(tc_eval *eval, const tc_value *member, const tc_value *self)
{
    tc_value method = *member;

    if (member->kind != TC_VALUE_FUNCTION || !(member->node->flags & TC_NODE_METHOD) ||
        member->base)
        return member;
    method.base = self;
    member = tc_value_keep(eval, method);
    return method.node->flags & TC_NODE_GETTER ? tc_call(eval, member, &tc_empty_list, NULL)
                                               : member;
}

/* A dataclass or a pydantic model takes its fields as arguments. */
static const tc_value *field_argument(tc_eval *eval, const tc_node *class,
                                      const tc_value *arguments, tc_str key)
{
    const tc_value *given = tc_value_find(eval, arguments, key);
    bool inherits =
        class->left->count && !tc_str_is(tc_node_name(class->left->items[0]), "NamedTuple");

    for (uint32_t i = 0; !given && !inherits && i < class->count; i++)
        if (tc_str_equal(class->items[i]->text, key))
            given = tc_value_at(eval, arguments, i);
    return given && given->kind != TC_VALUE_UNDEFINED ? given : NULL;
}

/* What a helper or base class for tools, whose code is absent, was given as this member; or NULL.
 */
static const tc_value *given_to_absent(tc_eval *eval, const tc_value *arguments, tc_str key)
{
    const tc_value *given = tc_value_find(eval, arguments, key);

    for (size_t i = 0; !given && i < arguments->count; i++) {
        const tc_value *options = arguments->items[i].value;

        if (options->kind == TC_VALUE_OBJECT && !arguments->items[i].key.ptr &&
            tc_value_find(eval, options, TC_STR("description")) &&
            tc_value_find(eval, options, key))
            given = tc_member(eval, options, key);
    }
    return given;
}

/* super("name", "A description", ...) */
static const tc_value *given_to_base(tc_eval *eval, const tc_value *arguments, tc_str key)
{
    const tc_value *given = given_to_absent(eval, arguments, key);
    const tc_value *name = tc_value_at(eval, arguments, 0), *text = tc_value_at(eval, arguments, 1);

    if (given || name->kind != TC_VALUE_STRING || tc_str_contains(name->text, " ") ||
        (text->kind == TC_VALUE_STRING && !tc_str_contains(text->text, " ")))
        return given;
    if (tc_str_is(key, "name"))
        return name;
    if (!tc_str_is(key, "description") || text->kind != TC_VALUE_STRING)
        return NULL;
    /* Of two texts in a row, either may be the title. */
    return tc_value_at(eval, arguments, 2)->kind == TC_VALUE_STRING
               ? tc_value_either(eval, text, tc_value_at(eval, arguments, 2))
               : text;
}

const tc_frame *tc_construction_frame(tc_eval *eval, const tc_value *class, const tc_value *self,
                                      const tc_value *arguments)
{
    const tc_node *constructor = tc_constructor_of(class->node);
    const tc_frame *frame = tc_frame_keep(
        eval, (tc_frame){.scope = class->node->scope, .self = self, .parent = class->frame});

    if (!frame || !constructor || !arguments)
        return frame;
    return tc_frame_keep(eval, (tc_frame){.scope = constructor->scope,
                                          .call = arguments->node,
                                          .arguments = arguments,
                                          .parent = frame});
}

/* Looks in a class and then in its bases; NULL if none has the member. */
static const tc_value *class_member(tc_eval *eval, const tc_value *class, const tc_value *self,
                                    const tc_value *arguments, tc_str key)
{
    const tc_node *node = class->node, *constructor = tc_constructor_of(node);
    tc_binding *binding = tc_scope_own(node->scope, key);
    const tc_value *found = NULL;
    const tc_frame *frame = tc_construction_frame(eval, class, self, arguments);

    if (!frame)
        return &tc_unknown;
    if (!constructor && arguments && binding && tc_node_language(node) == TC_LANGUAGE_PYTHON &&
        (found = field_argument(eval, node, arguments, key)))
        return tc_value_through(eval, found, arguments->node);
    if (binding && (binding->value || binding->reassigned))
        return tc_received(
            eval, tc_python_attribute(eval, node, key, tc_evaluate_binding(eval, binding, frame)),
            self);
    if (!tc_eval_enter(eval))
        return &tc_unknown;
    if (constructor && node->scope->super_call)
        arguments = tc_evaluate_items(eval, node->scope->super_call, frame);
    else if (constructor)
        arguments = NULL;
    for (uint32_t i = 0; !found && i < node->left->count; i++) {
        const tc_value *base = tc_evaluate(eval, node->left->items[i], class->frame);

        if (base->kind == TC_VALUE_CLASS)
            found = class_member(eval, base, self, arguments, key);
        else if (arguments && node->scope->super_call &&
                 tc_mentions(tc_node_name(node->left->items[i]), "tool"))
            found = given_to_base(eval, arguments, key);
    }
    return tc_eval_leave(eval, found);
}

const tc_value *tc_inherited(tc_eval *eval, const tc_node *site, const tc_value *self, tc_str key)
{
    const tc_scope *members = tc_scope_of_kind(site->scope, TC_NODE_CLASS);
    const tc_value *found = NULL;

    if (self->kind != TC_VALUE_INSTANCE || !members)
        return tc_value_because(eval, self);
    for (uint32_t i = 0; !found && i < members->owner->left->count; i++) {
        const tc_value *base = tc_evaluate(eval, members->owner->left->items[i], NULL);

        if (base->kind == TC_VALUE_CLASS)
            found = class_member(eval, base, self, NULL, key);
    }
    return found ? found : &tc_unknown;
}

static const tc_value *symbol(tc_eval *eval, const tc_value *base, tc_str key)
{
    tc_str callee = tc_value_callee(base);
    const tc_value *given = NULL;

    /* Tool(name="x").name: a class from outside is taken to keep its keyword arguments. */
    if (base->kind == TC_VALUE_APPLIED && callee.len && callee.ptr[0] >= 'A' &&
        callee.ptr[0] <= 'Z')
        given = tc_value_find(eval, base, key);
    if (!given && base->kind == TC_VALUE_APPLIED && tc_names_tool_maker(callee))
        given = given_to_absent(eval, base, key);
    if (given)
        return tc_value_through(eval, given, base->node);
    if (tc_str_is(key, "options") && tc_str_is(callee, "enum") &&
        tc_value_at(eval, base, 0)->kind == TC_VALUE_LIST)
        return tc_value_at(eval, base, 0); /* of a zod enum */
    if (tc_str_is(key, "shape") && (given = tc_zod_shape(eval, base)))
        return given;
    if (base->kind == TC_VALUE_SYMBOL && !base->base && tc_str_is(key, "default"))
        return base;
    return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_SYMBOL, .base = base, .text = key});
}

static const tc_value *definition_member(tc_eval *eval, const tc_value *object, tc_str key)
{
    if (tc_str_is(key, "__doc__"))
        return tc_docstring_of(eval, object->node);
    if (tc_str_is(key, "__name__") && object->kind != TC_VALUE_INSTANCE && object->node->text.len)
        return tc_value_from(eval, tc_value_string(eval, object->node->text), object);
    return NULL;
}

static const tc_value *instance_member(tc_eval *eval, const tc_value *object, tc_str key)
{
    const tc_value *arguments = object->kind == TC_VALUE_INSTANCE ? object->base : NULL;
    const tc_value *found = definition_member(eval, object, key);

    if (!found && tc_word_in(key, "constructor __class__") && object->kind == TC_VALUE_INSTANCE)
        return tc_value_keep(
            eval, (tc_value){.kind = TC_VALUE_CLASS, .node = object->node, .frame = object->frame});
    if (!found)
        found = class_member(eval, object, object, arguments, key);
    if (found)
        return tc_value_through(eval, found, object->node);
    /* It may be inherited from outside the project, as a pydantic model's schema() is. */
    if (object->node->left->count || tc_node_language(object->node) == TC_LANGUAGE_PYTHON)
        return symbol(eval, object, key);
    return object->kind == TC_VALUE_INSTANCE ? &tc_undefined : &tc_unknown;
}

const tc_value *tc_member(tc_eval *eval, const tc_value *object, tc_str key)
{
    const tc_value *found = NULL;

    if (object->kind == TC_VALUE_UNKNOWN)
        return object;
    if (!tc_value_known(object))
        return symbol(eval, object, key);
    if (object->kind >= TC_VALUE_OBJECT && (found = tc_value_find(eval, object, key)))
        return tc_value_through(eval, tc_received(eval, found, object), object->node);
    switch (object->kind) {
    case TC_VALUE_UNDEFINED:
    case TC_VALUE_NULL:
        return &tc_undefined; /* as after ?. */
    case TC_VALUE_OBJECT:
        if (object->base && object->base->kind == TC_VALUE_CLASS)
            found = tc_go_struct_member(eval, object, key);
        if (!found && !object->open)
            found = &tc_undefined;
        break;
    case TC_VALUE_LIST:
        if (tc_str_is(key, "length") && !object->open)
            found = tc_value_number(eval, (double)object->count);
        break;
    case TC_VALUE_STRING:
    case TC_VALUE_NUMBER:
        if (tc_str_is(key, "value")) /* of a Python enum's member */
            found = object;
        else if (object->is_path)
            found = tc_python_path_member(eval, object, key);
        break;
    case TC_VALUE_FUNCTION:
        found = definition_member(eval, object, key);
        break;
    case TC_VALUE_CLASS:
    case TC_VALUE_INSTANCE:
        return instance_member(eval, object, key);
    case TC_VALUE_MODULE:
        /* A name that the module lacks may come from a file that we do not have. */
        found = tc_module_member(eval, object, key);
        return found ? found : symbol(eval, object, key);
    default:
        break;
    }
    return found ? found : tc_value_because(eval, object);
}
