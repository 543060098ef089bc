/* Running tree-sitter on one file. ../project/trial.c makes sure that it can be. */
#include <stdlib.h>

#include "harvest/extract/core/frontend.h"

static void index_rules(tc_lowering *lowering, const TSLanguage *grammar)
{
    lowering->rule_count = ts_language_symbol_count(grammar);
    lowering->rules =
        tc_lower_allocate(lowering, &lowering->scratch, lowering->rule_count * sizeof(void *));
    for (const tc_lower_rule *rule = tc_frontends[lowering->module->language].rules; rule->types;
         rule++) {
        tc_str rest = tc_str_of(rule->types), type;

        while (tc_str_split(&rest, ' ', &type)) {
            TSSymbol symbol =
                ts_language_symbol_for_name(grammar, type.ptr, (uint32_t)type.len, true);

            if (symbol && symbol < lowering->rule_count)
                lowering->rules[symbol] = rule;
        }
    }
}

static tc_status lower_file(tc_lowering *lowering, const TSTree *tree)
{
    tc_module *module = lowering->module;

    switch (setjmp(lowering->escape)) {
    case TC_OK:
        break;
    case TC_ELIMIT:
        return TC_ELIMIT;
    default:
        return TC_ENOMEM;
    }
    index_rules(lowering, ts_tree_language(tree));
    tc_scope_enter(lowering, NULL);
    module->exports = lowering->scope;
    lowering->scope = NULL;
    tc_scope_enter(lowering, NULL);
    module->top = lowering->scope;
    tc_lower_statements(lowering, ts_tree_root_node(tree));
    tc_match_writes(lowering);
    return TC_OK;
}

tc_status tc_source_parse(TSTree **out, tc_language language, tc_str text, tc_error *err)
{
    TSParser *parser;

    if (text.len > TC_SOURCE_MAX_BYTES)
        return tc_fail(err, TC_ELIMIT, "larger than %d MiB", TC_SOURCE_MAX_BYTES >> 20);
    parser = ts_parser_new();
    ts_parser_set_language(parser, tc_frontends[language].grammar());
    *out = ts_parser_parse_string(parser, NULL, text.ptr, (uint32_t)text.len);
    ts_parser_delete(parser);
    return *out ? TC_OK : tc_fail(err, TC_EIO, "the tree-sitter library does not fit the grammars");
}

static tc_status parse(tc_module *module, tc_error *err)
{
    tc_lowering lowering = {.module = module};
    TSTree *tree = NULL;
    tc_status status = tc_source_parse(&tree, module->language, module->text, err);

    if (status == TC_OK) {
        module->has_errors = ts_node_has_error(ts_tree_root_node(tree));
        lowering.cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
        if ((status = lower_file(&lowering, tree)) == TC_ELIMIT)
            tc_error_set(err, "more than %d syntax nodes", TC_SOURCE_MAX_NODES);
        else if (status != TC_OK)
            status = tc_fail_memory(err);
        ts_tree_cursor_delete(&lowering.cursor);
        ts_tree_delete(tree);
    }
    tc_arena_free(&lowering.scratch);
    tc_buf_free(&lowering.text);
    return status;
}

tc_status tc_module_parse(tc_module **out, const char *path, tc_str text, tc_error *err)
{
    tc_module *module;
    tc_status status;

    if (!(module = calloc(1, sizeof *module)))
        return tc_fail_memory(err);
    module->language = tc_language_of(path);
    module->path = tc_arena_text(&module->arena, path);
    module->text = tc_arena_str(&module->arena, text);
    status = module->arena.failed ? tc_fail_memory(err) : parse(module, err);
    if (status == TC_OK)
        *out = module;
    else
        tc_module_free(module);
    return status;
}
