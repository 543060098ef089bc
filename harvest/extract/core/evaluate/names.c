/* From a name to its value: through scopes, imports and Go's packages. */
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/go/go.h"
#include "harvest/extract/python/python.h"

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

    if (tc_flow_decides(eval, binding))
        return tc_evaluate_flow(eval, binding, NULL, frame);
    if (binding->reassigned || !binding->value)
        return tc_value_keep(eval, (tc_value){.variable = binding, .frame = frame});
    if (outermost)
        frame = NULL;
    if ((value = remembered(eval, &binding->memo, frame)))
        return value;
    /* A function's variable is met again when the function is called for its own argument. */
    if (binding->evaluating >= (binding->scope->varies && !binding->writes ? MAX_REENTRIES : 1)) {
        eval->variations++;
        eval->open_reads++;
        return tc_value_keep(eval, (tc_value){.variable = binding, .frame = frame});
    }
    binding->evaluating++;
    eval->exhausted = false;
    value = tc_after_writes(eval, binding, tc_evaluate(eval, binding->value, frame), frame);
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

const tc_value *tc_module_member(tc_eval *eval, const tc_value *module, tc_str name)
{
    /* Only Python's modules are named outside code, in an agent's configuration. */
    return tc_frontends[module->node ? tc_node_language(module->node) : TC_LANGUAGE_PYTHON].member(
        eval, module, name);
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
            found = tc_module_member(eval, other, name);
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
    if (binding && tc_flow_decides(eval, binding))
        return tc_evaluate_flow(eval, binding, name, frame);
    if (binding && !binding->opaque)
        return tc_evaluate_binding(eval, binding, frame);
    if (module->language == TC_LANGUAGE_PYTHON &&
        (found = tc_python_module_fact(eval, module, name->text)))
        return found;
    if (module->language >= TC_LANGUAGE_PYTHON)
        found = tc_star_member(eval, module, name->text);
    else if (tc_str_is(name->text, "exports"))
        found = tc_module_value(eval, (tc_import){.module = name->scope->module}, name);
    return found ? found
                 : tc_value_keep(eval, (tc_value){.kind = TC_VALUE_SYMBOL, .text = name->text});
}
