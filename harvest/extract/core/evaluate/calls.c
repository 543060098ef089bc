/* Following a call into a function of the project, and reading what the call gave it. */
#include "harvest/extract/core/library/library.h"
#include "harvest/extract/core/words.h"

const tc_frame *tc_frame_keep(tc_eval *eval, tc_frame frame)
{
    tc_frame *kept = tc_eval_allocate(eval, sizeof *kept);

    if (kept)
        *kept = frame;
    return kept;
}

const tc_value *tc_argument(tc_eval *eval, const tc_value *arguments, const char *keyword,
                            size_t place)
{
    const tc_value *given = tc_value_find(eval, arguments, tc_str_of(keyword));

    return given ? given : tc_value_at(eval, arguments, place);
}

static bool names_parameter(const tc_node *function, tc_str key)
{
    for (uint32_t i = 0; i < function->count; i++)
        if (tc_str_equal(function->items[i]->text, key))
            return true;
    return false;
}

static const tc_value *remaining_arguments(tc_eval *eval, const tc_node *parameter, size_t place,
                                           const tc_frame *call, const tc_value *arguments)
{
    bool keywords = parameter->flags & TC_NODE_KEYWORDS;
    tc_builder rest = {.value = {.kind = keywords ? TC_VALUE_OBJECT : TC_VALUE_LIST}};

    rest.value.node = call->call;
    for (size_t i = keywords ? 0 : place; i < arguments->count; i++) {
        tc_item item = arguments->items[i];

        if (arguments->open && i >= arguments->sure)
            tc_builder_open(&rest, arguments);
        if (keywords ? item.key.ptr && !names_parameter(parameter->parent, item.key)
                     : !item.key.ptr)
            tc_builder_put(eval, &rest, item.key, tc_value_through(eval, item.value, call->call));
    }
    if (arguments->open || arguments->kind != TC_VALUE_LIST)
        tc_builder_open(&rest, arguments);
    return tc_value_keep(eval, rest.value);
}

static const tc_value *parameter_value(tc_eval *eval, const tc_node *parameter,
                                       const tc_frame *call, const tc_value *arguments,
                                       const tc_frame *frame)
{
    const tc_node *function = parameter->parent;
    const tc_value *value;
    size_t place = 0;

    while (function->items[place] != parameter)
        place++;
    if (!tc_eval_spend(eval, place + arguments->count))
        return &tc_unknown;
    if (parameter->flags & (TC_NODE_VARIADIC | TC_NODE_KEYWORDS))
        return remaining_arguments(eval, parameter, place, call, arguments);
    if (!(value = tc_value_find(eval, arguments, parameter->text))) {
        bool keyword_only = false;

        for (size_t i = 0; i < place; i++)
            keyword_only |= function->items[i]->flags & TC_NODE_VARIADIC;
        value = tc_value_at(eval, arguments, keyword_only ? SIZE_MAX : place);
    }
    if (value->kind == TC_VALUE_UNDEFINED && parameter->left)
        value = tc_evaluate(eval, parameter->left, frame);
    value = tc_value_through(eval, value, call->call);
    if (tc_node_is(call->call, TC_NODE_CALL) &&
        call->call->left->kind == TC_NODE_CALL) /* @decorator(...) */
        value = tc_value_through(eval, value, call->call->left);
    return value;
}

/* Later assumptions may have settled more of the list than was known when this one was made. */
static const tc_value *assumed_element(tc_eval *eval, const tc_frame *assumed)
{
    const tc_value *elements;

    if (assumed->settled || assumed == eval->assumptions)
        return assumed->element;
    elements = tc_evaluate_elements(eval, assumed->call, NULL);
    return elements->count == assumed->of ? elements->items[assumed->index].value
                                          : assumed->element;
}

static const tc_value *assumed_arguments(tc_eval *eval, const tc_frame *assumed)
{
    tc_builder arguments = {.value.kind = TC_VALUE_LIST};

    if (assumed->arguments && (assumed->settled || assumed == eval->assumptions))
        return assumed->arguments;
    if (!assumed->element)
        return tc_evaluate_items(eval, assumed->call, NULL);
    tc_builder_add(eval, &arguments, assumed_element(eval, assumed));
    tc_builder_open(&arguments, &tc_unknown);
    return tc_value_keep(eval, arguments.value);
}

const tc_frame *tc_frame_for(const tc_frame *frame, const tc_scope *scope)
{
    while (frame && frame->scope != scope)
        frame = frame->parent;
    return frame;
}

static const tc_value *unsettled(tc_eval *eval, const tc_scope *scope)
{
    return tc_value_keep(eval, (tc_value){.needs = scope});
}

/* Its methods are known at once, and its fields once a literal of its type is assumed. */
static const tc_value *go_receiver(tc_eval *eval, const tc_value *type)
{
    const tc_scope *fields = type->kind == TC_VALUE_CLASS ? type->node->scope : NULL;
    const tc_frame *assumed = tc_frame_for(eval->assumptions, fields);

    if (assumed)
        return tc_evaluate(eval, assumed->call, NULL);
    return tc_value_keep(
        eval, (tc_value){.kind = TC_VALUE_OBJECT, .open = true, .base = type, .needs = fields});
}

static const tc_value *evaluate_this(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_scope *members = tc_scope_of_kind(node->scope, TC_NODE_CLASS);

    for (; frame; frame = frame->parent)
        if (frame->self)
            return frame->self;
    eval->open_reads++;
    if (node->type)
        return go_receiver(eval, tc_evaluate(eval, node->type, NULL));
    frame = tc_frame_for(eval->assumptions, members);
    return frame ? frame->self : unsettled(eval, members);
}

const tc_value *tc_evaluate_variable(tc_eval *eval, const tc_node *node, const tc_frame *frame)
{
    const tc_frame *given = tc_frame_for(frame, node->scope);

    eval->variations++;
    if (node->kind == TC_NODE_THIS)
        return evaluate_this(eval, node, frame);
    if (given)
        return node->kind == TC_NODE_ELEMENT
                   ? given->element
                   : parameter_value(eval, node, given, given->arguments, frame);
    eval->open_reads++;
    if (!(given = tc_frame_for(eval->assumptions, node->scope)))
        return unsettled(eval, node->scope);
    if (node->kind == TC_NODE_ELEMENT)
        return assumed_element(eval, given);
    return parameter_value(eval, node, given, assumed_arguments(eval, given), frame);
}

static const tc_value *run(tc_eval *eval, const tc_node *statement, const tc_frame *frame);

/* An UNKNOWN that stands for all that the frame's function returns. */
static const tc_value *any_return(tc_eval *eval, const tc_value *cause, const tc_frame *frame)
{
    while (frame->scope->owner->kind == TC_NODE_LOOP)
        frame = frame->parent;
    return tc_value_traced(eval, tc_value_because(eval, cause), frame->scope->owner, frame);
}

static const tc_value *run_try(tc_eval *eval, const tc_node *statement, const tc_frame *frame)
{
    const tc_value *result = run(eval, statement->left, frame);

    if (!result)
        result = run(eval, statement->right, frame);
    if (result && result->kind == TC_VALUE_UNKNOWN)
        return any_return(eval, result, frame);
    for (uint32_t i = 0; i < statement->count; i++)
        if (statement->items[i]->kind == TC_NODE_BLOCK &&
            (!result || result->kind == TC_VALUE_STRING))
            tc_pass_over(eval, run(eval, statement->items[i], frame));
    return result;
}

/* What a statement returns; NULL if it goes on to the next. */
static const tc_value *run(tc_eval *eval, const tc_node *statement, const tc_frame *frame)
{
    const tc_value *result = NULL, *rounds;

    if (!statement || !frame)
        return NULL;
    if (statement->kind == TC_NODE_RETURN)
        return tc_value_traced(eval, tc_evaluate(eval, statement->left, frame), statement, frame);
    if (!tc_eval_enter(eval))
        return &tc_unknown;
    if (statement->kind == TC_NODE_BLOCK) {
        for (uint32_t i = 0; !result && i < statement->count; i++)
            result = run(eval, statement->items[i], frame);
    } else if (statement->kind == TC_NODE_CHOICE) {
        const tc_value *condition = tc_evaluate(eval, statement->condition, frame);
        bool holds = tc_value_true(condition, tc_node_language(statement));

        result = tc_value_known(condition)
                     ? run(eval, holds ? statement->left : statement->right, frame)
                     : any_return(eval, condition, frame);
    } else if (statement->kind == TC_NODE_TRY && eval->follows_flow) {
        result = run_try(eval, statement, frame);
    } else if (statement->kind == TC_NODE_LOOP && statement->count && eval->follows_flow &&
               (rounds = tc_rounds_of(eval, statement, frame))) {
        for (size_t i = 0; !result && i < rounds->count && eval->steps_left; i++)
            result =
                run(eval, statement->items[0], tc_round(eval, statement->scope, rounds, i, frame));
    } else {
        result = any_return(eval, &tc_unknown, frame);
    }
    return tc_eval_leave(eval, result);
}

static const tc_value *call_function(tc_eval *eval, const tc_value *function,
                                     const tc_value *arguments, const tc_node *site)
{
    const tc_frame *frame = tc_frame_keep(eval, (tc_frame){.scope = function->node->scope,
                                                           .call = site,
                                                           .arguments = arguments,
                                                           .self = function->base,
                                                           .parent = function->frame});
    const tc_value *result;

    if (!frame || eval->calls >= TC_EVAL_MAX_CALLS)
        return &tc_unknown;
    eval->calls++;
    result = run(eval, function->node->left, frame);
    eval->calls--;
    return result ? result : &tc_unknown; /* a generator, or a function run for its effects */
}

/* functools.partial(f, a, k=1)(b) is f(a, b, k=1). */
static const tc_value *call_partial(tc_eval *eval, const tc_value *partial,
                                    const tc_value *arguments, const tc_node *site)
{
    tc_builder all = {.value = {.kind = TC_VALUE_LIST, .node = arguments->node}};
    const tc_value *lists[] = {partial, arguments};

    if (partial->open || arguments->open || !tc_eval_enter(eval))
        return &tc_unknown;
    for (int keyed = 0; keyed < 2; keyed++)
        for (size_t list = 0; list < TC_COUNT(lists); list++)
            for (size_t i = list == 0; i < lists[list]->count; i++)
                if ((lists[list]->items[i].key.ptr != NULL) == keyed)
                    tc_builder_put(eval, &all, lists[list]->items[i].key,
                                   lists[list]->items[i].value);
    return tc_eval_leave(
        eval, tc_call(eval, tc_value_at(eval, partial, 0), tc_value_keep(eval, all.value), site));
}

const tc_value *tc_call(tc_eval *eval, const tc_value *callee, const tc_value *arguments,
                        const tc_node *site)
{
    tc_value result = *arguments;

    if (arguments->kind != TC_VALUE_LIST)
        return &tc_unknown;
    if (callee->kind == TC_VALUE_FUNCTION)
        return call_function(eval, callee, arguments, site);
    if (callee->kind == TC_VALUE_CLASS)
        return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_INSTANCE,
                                              .node = callee->node,
                                              .frame = callee->frame,
                                              .base = arguments});
    if (callee->kind == TC_VALUE_APPLIED && tc_str_is(tc_value_callee(callee), "partial"))
        return call_partial(eval, callee, arguments, site);
    if (callee->kind == TC_VALUE_UNKNOWN || tc_value_known(callee))
        return tc_value_because(eval, callee);
    result.kind = TC_VALUE_APPLIED;
    result.base = callee;
    return tc_value_keep(eval, result);
}

/* t("KEY", "text") and _("text") give the text unless a translation is installed. */
static const tc_value *untranslated(tc_eval *eval, tc_str name, const tc_value *arguments)
{
    const tc_value *key = tc_value_at(eval, arguments, 0), *text = tc_value_at(eval, arguments, 1);

    if (key->kind != TC_VALUE_STRING)
        return NULL;
    if (arguments->count == 1 && tc_word_in(name, "_ gettext gettext_lazy"))
        return key;
    if (arguments->count == 2 && !tc_str_contains(key->text, " ") &&
        tc_word_in(name, "t T tr translate") && (text->kind == TC_VALUE_STRING || text->needs))
        return text;
    return NULL;
}

/* A function from outside the project may be one whose meaning we know. */
static const tc_value *call_outside(tc_builtin *call, const tc_value *callee, const tc_node *site)
{
    const tc_value *result;

    if (callee->kind == TC_VALUE_SYMBOL) {
        call->name = callee->text;
        call->receiver = callee->base ? callee->base : &tc_undefined;
        if ((result = tc_builtin_function(call)))
            return result;
    }
    return tc_call(call->eval, callee, call->arguments, site);
}

static bool converts(const tc_node *call, const tc_value *callee)
{
    /* []byte(x) and Struct(x) keep the value. */
    return call->left->kind == TC_NODE_UNARY ||
           (tc_node_language(call) == TC_LANGUAGE_GO && callee->kind == TC_VALUE_CLASS);
}

const tc_value *tc_evaluate_call(tc_eval *eval, const tc_node *call, const tc_frame *frame)
{
    tc_builtin builtin = {eval, tc_node_language(call), tc_node_name(call->left), NULL, NULL};
    bool method = call->left->kind == TC_NODE_MEMBER;
    const tc_value *head = tc_evaluate(eval, method ? call->left->left : call->left, frame);
    const tc_value *callee = NULL, *result;
    tc_str name = builtin.name;

    if (method)
        builtin.receiver = head;
    else
        callee = head;
    /* Most calls in a program are on things that we know nothing about. */
    if (head->kind == TC_VALUE_UNKNOWN &&
        !tc_word_in(name, "t T tr translate _ gettext gettext_lazy tool"))
        return head;
    builtin.arguments = tc_evaluate_items(eval, call, frame);
    if (builtin.arguments->kind != TC_VALUE_LIST)
        return &tc_unknown;
    if (method && (result = tc_builtin_method(&builtin)))
        return result;
    /* A helper may return `server.tool(...)` for a server that is only its parameter. */
    if (method && head->kind == TC_VALUE_UNKNOWN && tc_str_is(name, "tool"))
        callee = tc_value_keep(
            eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = name, .base = builtin.receiver});
    else if (method && head->kind == TC_VALUE_APPLIED && tc_str_is(tc_value_callee(head), "super"))
        callee = tc_inherited(eval, call, evaluate_this(eval, call->left, frame), name);
    else if (method)
        callee = tc_member(eval, head, name);
    if (converts(call, callee))
        return tc_value_at(eval, builtin.arguments, 0);
    result = call_outside(&builtin, callee, call);
    /* A Go option is a closure, which says less than its name does. */
    if (builtin.language == TC_LANGUAGE_GO && result->kind == TC_VALUE_FUNCTION &&
        (tc_str_starts(name, "With") || tc_word_in(name, "Description Required Enum")))
        return tc_call(eval, tc_value_keep(eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = name}),
                       builtin.arguments, call);
    if (!tc_value_known(result) && (callee = untranslated(eval, name, builtin.arguments)))
        return callee;
    return result;
}
