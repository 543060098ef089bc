/*
 * A Python variable's value at one place, given the statements that come before it. In
 *
 *   text = DEFAULT
 *   try:
 *       text = read("prompt.md")
 *   except OSError:
 *       text = "Be helpful."
 *   if verbose:
 *       text += " Explain."
 *
 * the last assignment that is sure to have run decides, and one that may have run makes the value
 * either. `try` is taken to succeed if its result is known, and what `except` gives is then noted
 * as passed over. Agents are built this way; a server's tools seldom are, and are read without it.
 */
#include "harvest/extract/core/evaluate/evaluate.h"

typedef enum { RUNS, MAY_RUN, RUNS_ON_ERROR, DOES_NOT_RUN } chance;

typedef struct {
    tc_eval *eval;
    const tc_binding *binding;
    const tc_node *use; /* or NULL, for the value in the end */
} question;

bool tc_flow_decides(const tc_eval *eval, const tc_binding *binding)
{
    return eval->follows_flow && binding->assignments && (binding->reassigned || binding->writes);
}

static const tc_scope *function_of(tc_scope *scope)
{
    return tc_scope_of_kind(scope, TC_NODE_FUNCTION);
}

static bool holds(const tc_branch *branch, uint32_t order)
{
    return order >= branch->first && order < branch->end;
}

static bool is_beside_use(const question *q, const tc_write *write)
{
    return q->use && function_of(q->use->scope) == function_of(write->scope);
}

/* Whether the write is part of making the variable: in its own function, or in its constructor. */
static bool is_at_home(const question *q, const tc_write *write)
{
    const tc_scope *function = function_of(write->scope);
    const tc_node *owner = q->binding->scope->owner;

    return function == function_of(q->binding->scope) ||
           (tc_node_is(owner, TC_NODE_CLASS) && function &&
            function->owner == tc_constructor_of(owner));
}

static chance chance_of_branch(tc_eval *eval, const tc_branch *branch, const tc_frame *frame)
{
    const tc_value *condition;

    switch (branch->kind) {
    case TC_BRANCH_IF:
    case TC_BRANCH_ELSE:
        condition = tc_evaluate(eval, branch->node, frame);
        if (!tc_value_known(condition))
            return MAY_RUN;
        return tc_value_true(condition, TC_LANGUAGE_PYTHON) == (branch->kind == TC_BRANCH_IF)
                   ? RUNS
                   : DOES_NOT_RUN;
    case TC_BRANCH_EACH:
        return tc_frame_for(frame, branch->node->scope) ? RUNS : MAY_RUN;
    case TC_BRANCH_TRY:
        return RUNS;
    case TC_BRANCH_EXCEPT:
        return RUNS_ON_ERROR;
    default:
        return MAY_RUN;
    }
}

/* Whether a write has run by the time of the use, given that the one at `since` has. */
static chance chance_of(const question *q, const tc_write *write, uint32_t since,
                        const tc_frame *frame)
{
    bool beside = is_beside_use(q, write), later = beside && write->order >= q->use->order;
    chance worst = beside || is_at_home(q, write) ? RUNS : MAY_RUN;

    for (const tc_branch *branch = write->branch; branch && worst != DOES_NOT_RUN;
         branch = branch->parent) {
        bool shared = (beside && holds(branch, q->use->order)) || holds(branch, since);
        chance its;

        if (later && shared && branch->kind == TC_BRANCH_EACH && !holds(branch, since))
            return MAY_RUN; /* on an earlier round */
        its = later || shared ? RUNS : chance_of_branch(q->eval, branch, frame);
        worst = its > worst ? its : worst;
    }
    return later ? DOES_NOT_RUN : worst;
}

static const tc_value *after_write(const question *q, const tc_write *write, uint32_t since,
                                   const tc_value *value, const tc_frame *frame)
{
    chance runs = chance_of(q, write, since, frame);

    if (runs == DOES_NOT_RUN)
        return value;
    return tc_after_write(q->eval, write, runs == RUNS ? TC_WRITTEN_BEFORE : TC_WRITTEN_MAYBE,
                          value, frame);
}

/* The elements of the loop that a write stands alone in and the use does not; or NULL. */
static const tc_value *rounds_of(const question *q, const tc_write *write, const tc_frame *frame)
{
    const tc_value *elements;

    if (!tc_node_is(write->scope->owner, TC_NODE_LOOP) || tc_frame_for(frame, write->scope) ||
        (q->use && q->use->scope == write->scope) ||
        (write->next && write->next->scope == write->scope))
        return NULL;
    elements = tc_evaluate_elements(q->eval, write->scope->owner, frame);
    return elements->kind == TC_VALUE_LIST && !elements->open ? elements : NULL;
}

static const tc_value *value_after(const question *q, const tc_write *assignment,
                                   const tc_frame *frame)
{
    tc_eval *eval = q->eval;
    const tc_value *value =
        assignment->value ? tc_evaluate(eval, assignment->value, frame) : &tc_unknown;

    for (const tc_write *write = q->binding->writes; write && tc_eval_spend(eval, 1);
         write = write->next) {
        const tc_value *rounds;

        if (write->order < assignment->order && is_at_home(q, write))
            continue;
        if (!(rounds = rounds_of(q, write, frame)))
            value = after_write(q, write, assignment->order, value, frame);
        for (size_t i = 0; rounds && i < rounds->count; i++)
            value = after_write(q, write, assignment->order, value,
                                tc_frame_keep(eval, (tc_frame){.scope = write->scope,
                                                               .element = rounds->items[i].value,
                                                               .parent = frame}));
    }
    return value;
}

/* `x += more` holds all that x held. */
static bool extends(const tc_write *write)
{
    return tc_node_is(write->value, TC_NODE_BINARY) && write->value->left == write->target;
}

void tc_pass_over(tc_eval *eval, const tc_value *other)
{
    if (other)
        eval->passed_over = tc_value_either(eval, eval->passed_over, other);
}

static const tc_value *choose(const question *q, const tc_frame *frame)
{
    const tc_value *value = NULL, *on_error = NULL;
    tc_eval *eval = q->eval;

    for (const tc_write *write = q->binding->assignments; write && tc_eval_spend(eval, 1);
         write = write->next) {
        chance runs = chance_of(q, write, 0, frame);
        const tc_value *given = runs == DOES_NOT_RUN ? NULL : value_after(q, write, frame);

        if (runs == RUNS_ON_ERROR)
            on_error = tc_value_either(eval, on_error, given);
        else if (given)
            value = value || (runs == MAY_RUN && extends(write))
                        ? tc_value_either(eval, given, value)
                        : given;
        /* What stood before a `try` stands after it, if that fails. */
        if (runs == RUNS && write->next && write->branch && write->branch->kind == TC_BRANCH_TRY &&
            !extends(write) && write->next->value && write->next->branch != write->branch)
            on_error =
                tc_value_either(eval, on_error, tc_evaluate(eval, write->next->value, frame));
        if (runs == RUNS || (runs == MAY_RUN && extends(write)))
            break;
    }
    if (!value || (value->kind == TC_VALUE_UNKNOWN && on_error))
        return tc_value_either(eval, value, on_error);
    if (value->kind == TC_VALUE_STRING)
        tc_pass_over(eval, on_error);
    return value;
}

const tc_value *tc_evaluate_flow(tc_eval *eval, tc_binding *binding, const tc_node *use,
                                 const tc_frame *frame)
{
    bool from_afar = !use || function_of(use->scope) != function_of(binding->scope);
    enum { MAX_REENTRIES = 4 };
    const tc_value *value;

    eval->variations += binding->scope->varies;
    if (from_afar && binding->evaluating >= MAX_REENTRIES)
        return &tc_unknown;
    binding->evaluating += from_afar;
    value = choose(&(question){eval, binding, use}, frame);
    binding->evaluating -= from_afar;
    return value;
}
