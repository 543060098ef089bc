/* From a name to its value: through scopes, later writes, imports and Go's packages. */
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/go/go.h"

static bool takes_members(const tc_value *value)
{
    return value->kind == TC_VALUE_OBJECT || value->kind >= TC_VALUE_FUNCTION;
}

static bool is_root(const tc_node *target)
{
    return target->kind == TC_NODE_NAME ||
           (target->kind == TC_NODE_MEMBER && target->left->kind == TC_NODE_THIS);
}

typedef struct {
    tc_eval *eval;
    const tc_write *write;
    const tc_frame *frame;
    bool certain; /* it happens whenever the declaration does */
} change;

static const tc_value *appended(const change *c, const tc_value *old)
{
    static const tc_value in_doubt = {.kind = TC_VALUE_LIST, .open = true};
    tc_builder list = {.value = *old};

    if (old->kind != TC_VALUE_LIST && old->kind != TC_VALUE_OBJECT)
        return old;
    if (!c->write->value || old->kind == TC_VALUE_OBJECT)
        return &tc_unknown;
    /* The list is left open, since we do not know whether it is read before or after. */
    tc_builder_open(&list, &in_doubt);
    tc_builder_spread(c->eval, &list, tc_evaluate(c->eval, c->write->value, c->frame), false);
    return tc_value_keep(c->eval, list.value);
}

/* `old` after the write, where path[0] is the step from `old` towards the target. */
static const tc_value *changed(const change *c, const tc_value *old, const tc_node **path,
                               size_t steps)
{
    tc_builder copy = {.value = *old};
    const tc_value *key, *member;

    if (steps == 0)
        return appended(c, old);
    if (!takes_members(old))
        return &tc_unknown;
    key = path[0]->kind == TC_NODE_MEMBER ? tc_value_string(c->eval, path[0]->text)
                                          : tc_evaluate(c->eval, path[0]->right, c->frame);
    if (key->kind != TC_VALUE_STRING) {
        tc_builder_open(&copy, key);
        return tc_value_keep(c->eval, copy.value);
    }
    member = tc_value_find(c->eval, old, key->text);
    if (steps > 1 || c->write->appends) {
        if (!member && old->kind != TC_VALUE_OBJECT)
            return old;
        member = member ? changed(c, member, path + 1, steps - 1) : &tc_unknown;
    } else if (!member && c->certain && c->write->value && old->kind != TC_VALUE_INSTANCE &&
               old->kind != TC_VALUE_MODULE &&
               !(old->kind == TC_VALUE_CLASS && tc_scope_own(old->node->scope, key->text))) {
        member = tc_evaluate(c->eval, c->write->value, c->frame);
    } else {
        member = &tc_unknown;
    }
    tc_builder_put(c->eval, &copy, key->text, member);
    return tc_value_keep(c->eval, copy.value);
}

static const tc_value *after_writes(tc_eval *eval, const tc_binding *binding, const tc_value *value,
                                    const tc_frame *frame)
{
    enum { MAX_STEPS = 8 };

    for (const tc_write *write = binding->writes; write && tc_value_known(value);
         write = write->next) {
        change c = {eval, write, frame, !write->branch || write->branch == binding->branch};
        const tc_node *path[MAX_STEPS], *target = write->target;
        size_t first = MAX_STEPS;

        for (; !is_root(target) && first > 0; target = target->left)
            path[--first] = target;
        if (!is_root(target) || !tc_eval_spend(eval, 1))
            return &tc_unknown;
        value = changed(&c, value, path + first, MAX_STEPS - first);
    }
    return value;
}

static const tc_value *remembered(tc_eval *eval, const tc_memo *memo, const tc_frame *frame)
{
    if (memo->generation != eval->generation)
        return NULL;
    if (!memo->varies)
        return memo->value;
    if (memo->frame != frame || memo->era != eval->era)
        return NULL;
    eval->variations++;
    eval->open_reads += memo->open;
    return memo->value;
}

const tc_value *tc_evaluate_binding(tc_eval *eval, tc_binding *binding, const tc_frame *frame)
{
    enum { MAX_REENTRIES = 3 };
    bool outermost = binding->value && !binding->value->scope->varies && !binding->writes;
    size_t variations = eval->variations, open_reads = eval->open_reads;
    bool was_exhausted = eval->exhausted;
    const tc_value *value;

    if (binding->reassigned || !binding->value)
        return &tc_unknown;
    if (outermost)
        frame = NULL;
    if ((value = remembered(eval, &binding->memo, frame)))
        return value;
    /* A function's variable is met again when the function is called for its own argument. */
    if (binding->evaluating >= (binding->scope->varies && !binding->writes ? MAX_REENTRIES : 1)) {
        eval->variations++;
        eval->open_reads++;
        return &tc_unknown;
    }
    binding->evaluating++;
    eval->exhausted = false;
    value = after_writes(eval, binding, tc_evaluate(eval, binding->value, frame), frame);
    binding->evaluating--;
    /* Outside any function, the only frames that it can have read are those of its own calls. */
    if (outermost && eval->open_reads == open_reads)
        eval->variations = variations;
    if (!eval->exhausted)
        binding->memo = (tc_memo){.value = value,
                                  .generation = eval->generation,
                                  .varies = eval->variations != variations,
                                  .open = eval->open_reads != open_reads,
                                  .frame = frame,
                                  .era = eval->era};
    eval->exhausted |= was_exhausted;
    return value;
}

const tc_value *tc_module_value(tc_eval *eval, tc_import import, const tc_node *node)
{
    return tc_value_keep(eval, (tc_value){.kind = TC_VALUE_MODULE,
                                          .module = import.module,
                                          .text = import.directory,
                                          .node = node});
}

const tc_value *tc_evaluate_import(tc_eval *eval, const tc_node *import)
{
    enum { LOOKUP_STEPS = 20 };
    tc_import found;

    if (!tc_eval_spend(eval, LOOKUP_STEPS))
        return &tc_unknown;
    if (tc_project_import(&found, eval->project, import->scope->module, import->text))
        return tc_module_value(eval, found, import);
    return tc_value_keep(eval,
                         (tc_value){.kind = TC_VALUE_SYMBOL, .text = import->text, .node = import});
}

const tc_value *tc_star_member(tc_eval *eval, const tc_module *module, tc_str name)
{
    const tc_value *found = NULL;

    if (eval->calls >= TC_EVAL_MAX_CALLS)
        return NULL;
    eval->calls++;
    for (size_t i = module->star_imports.count; !found && i-- > 0 && eval->steps_left;) {
        const tc_value *other = tc_evaluate_import(eval, module->star_imports.items[i]);

        if (other->kind == TC_VALUE_MODULE && other->module != module)
            found = tc_frontends[tc_node_language(other->node)].member(eval, other, name);
    }
    eval->calls--;
    return found;
}

const tc_value *tc_evaluate_name(tc_eval *eval, const tc_node *name, const tc_frame *frame)
{
    const tc_module *module = name->scope->module;
    tc_binding *binding = tc_scope_find(name->scope, name->text);
    const tc_value *found = NULL;

    if (module->language == TC_LANGUAGE_GO &&
        (!binding ||
         (binding->scope == module->top && !tc_node_is(binding->value, TC_NODE_IMPORT))))
        found = tc_go_package_member(eval, module, name->text);
    if (found)
        return found;
    if (binding && !binding->opaque)
        return tc_evaluate_binding(eval, binding, frame);
    if (module->language >= TC_LANGUAGE_PYTHON)
        found = tc_star_member(eval, module, name->text);
    else if (tc_str_is(name->text, "exports"))
        found = tc_module_value(eval, (tc_import){.module = name->scope->module}, name);
    return found ? found
                 : tc_value_keep(eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = name->text});
}
