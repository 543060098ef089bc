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
    tc_scope *scope; /* of the use; or NULL, for the value in the end */
    uint32_t order;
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
    return q->scope && function_of(q->scope) == function_of(write->scope);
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

/* The frame of a loop that is being followed round by round, or NULL. */
static const tc_frame *round_of(const tc_frame *frame, const tc_scope *loop)
{
    frame = tc_frame_for(frame, loop);
    return frame && frame->arguments ? frame : NULL;
}

const tc_frame *tc_round(tc_eval *eval, const tc_scope *loop, const tc_value *elements,
                         size_t index, const tc_frame *outer)
{
    return tc_frame_keep(eval, (tc_frame){.scope = loop,
                                          .arguments = elements,
                                          .element = elements->items[index].value,
                                          .index = index,
                                          .parent = outer});
}

const tc_value *tc_rounds_of(tc_eval *eval, const tc_node *loop, const tc_frame *frame)
{
    const tc_value *elements =
        loop->flags & TC_NODE_JUMPS ? &tc_unknown : tc_evaluate_elements(eval, loop, frame);

    return elements->kind == TC_VALUE_LIST && !elements->open ? elements : NULL;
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
        if (tc_frame_for(frame, branch->node->scope))
            return RUNS;
        condition = tc_rounds_of(eval, branch->node, frame);
        return condition && condition->count == 0 ? DOES_NOT_RUN : MAY_RUN;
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
    bool beside = is_beside_use(q, write), later = beside && write->order >= q->order;
    chance worst = beside || is_at_home(q, write) ? RUNS : MAY_RUN;

    for (const tc_branch *branch = write->branch; branch && worst != DOES_NOT_RUN;
         branch = branch->parent) {
        bool shared = (beside && holds(branch, q->order)) || holds(branch, since);
        chance its;

        if (later && shared && branch->kind == TC_BRANCH_EACH && !holds(branch, since) &&
            !round_of(frame, branch->node->scope))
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

/* The elements of the loop that a write stands in and the use does not; or NULL. */
static const tc_value *rounds_before(const question *q, const tc_write *write,
                                     const tc_frame *frame)
{
    if (!tc_node_is(write->scope->owner, TC_NODE_LOOP) || tc_frame_for(frame, write->scope) ||
        q->scope == write->scope || (is_beside_use(q, write) && write->order >= q->order))
        return NULL;
    return tc_rounds_of(q->eval, write->scope->owner, frame);
}

static const tc_value *value_after(const question *q, const tc_write *assignment,
                                   const tc_frame *frame)
{
    tc_eval *eval = q->eval;
    const tc_value *value =
        assignment->value ? tc_evaluate(eval, assignment->value, frame) : &tc_unknown;

    for (const tc_write *write = q->binding->writes, *end; write && tc_eval_spend(eval, 1);
         write = end) {
        const tc_value *rounds;

        end = write->next;
        if (write->order < assignment->order && is_at_home(q, write))
            continue;
        if (!(rounds = rounds_before(q, write, frame))) {
            value = after_write(q, write, assignment->order, value, frame);
            continue;
        }
        while (end && end->scope == write->scope)
            end = end->next;
        for (size_t i = 0; i < rounds->count; i++)
            for (const tc_write *each = write; each != end && tc_eval_spend(eval, 1);
                 each = each->next)
                value = after_write(q, each, assignment->order, value,
                                    tc_round(eval, write->scope, rounds, i, frame));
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

static const tc_value *choose(const question *q, const tc_frame *frame);

static const tc_branch *loop_around(const tc_write *write)
{
    const tc_branch *branch = write->branch;

    while (branch->kind != TC_BRANCH_EACH)
        branch = branch->parent;
    return branch;
}

/* The value at the end of one round of the loop that a write stands in. */
static const tc_value *after_round(const question *q, const tc_write *write, const tc_value *rounds,
                                   size_t index, const tc_frame *outer)
{
    if (!tc_eval_enter(q->eval))
        return &tc_unknown;
    return tc_eval_leave(
        q->eval, choose(&(question){q->eval, q->binding, write->scope, loop_around(write)->end},
                        tc_round(q->eval, write->scope, rounds, index, outer)));
}

/* The value that an earlier round of a loop leaves, if that decides before `write` does; or NULL.
 */
static const tc_value *from_loop(const question *q, const tc_write *write, const tc_frame *frame)
{
    const tc_frame *round =
        q->scope && tc_node_is(q->scope->owner, TC_NODE_LOOP) ? round_of(frame, q->scope) : NULL;
    const tc_value *rounds;
    tc_write entry; /* as if it stood before the loop */

    if (round && round->index > 0 && write->order < q->scope->owner->order)
        for (const tc_write *each = q->binding->assignments; each != write; each = each->next)
            if (each->scope == q->scope)
                return after_round(q, each, round->arguments, round->index - 1, round->parent);
    rounds = rounds_before(q, write, frame);
    if (!rounds || rounds->count == 0)
        return NULL;
    entry = *write;
    entry.branch = loop_around(write)->parent;
    return chance_of(q, &entry, 0, frame) == RUNS
               ? after_round(q, write, rounds, rounds->count - 1, frame)
               : NULL;
}

/* What stood before a `try` stands after it, if that fails. */
static bool replaces_on_success(const tc_write *write)
{
    return write->branch && write->branch->kind == TC_BRANCH_TRY && !extends(write) &&
           write->next && write->next->value && write->next->branch != write->branch;
}

static const tc_value *choose(const question *q, const tc_frame *frame)
{
    const tc_value *value = NULL, *on_error = NULL;
    tc_eval *eval = q->eval;

    for (const tc_write *write = q->binding->assignments; write && tc_eval_spend(eval, 1);
         write = write->next) {
        const tc_value *given = from_loop(q, write, frame);
        chance runs = given ? RUNS : chance_of(q, write, 0, frame);
        bool grows = runs == MAY_RUN && extends(write);

        if (runs == DOES_NOT_RUN)
            continue;
        if (!given)
            given = value_after(q, write, frame);
        if (runs == RUNS_ON_ERROR)
            on_error = tc_value_either(eval, on_error, given);
        else
            value = value || grows ? tc_value_either(eval, given, value) : given;
        if (runs == RUNS && replaces_on_success(write))
            on_error =
                tc_value_either(eval, on_error, tc_evaluate(eval, write->next->value, frame));
        if (runs == RUNS || (grows && !tc_node_is(write->scope->owner, TC_NODE_LOOP)))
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
    value =
        choose(&(question){eval, binding, use ? use->scope : NULL, use ? use->order : 0}, frame);
    binding->evaluating -= from_afar;
    return value;
}
