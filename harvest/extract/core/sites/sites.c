#include "harvest/extract/core/sites/sites.h"

#include "base/array.h"
#include "harvest/extract/core/frontend.h"
#include "harvest/extract/core/words.h"
#include "scanner/definition/fields.h"

enum { MAX_PLACES = 16, MAX_ALTERNATIVES = 64 };

typedef struct {
    tc_founds *founds;
    tc_eval *eval;
    tc_affinity affinity;
    const tc_node *site;
    bool assigned;                     /* the site is what is assigned to a server's instructions */
    const tc_node *places[MAX_PLACES]; /* of the assumptions that the name needed */
    size_t place_count;
    bool unresolved, cut_short;
} search;

/* One reading may use only part of the file's budget, so that it cannot starve the other sites. */
static tc_reading read_site(search *s)
{
    tc_reading reading = {.eval = s->eval, .site = s->site, .affinity = s->affinity};
    const tc_frontend *frontend = &tc_frontends[tc_node_language(s->site)];
    tc_eval *eval = s->eval;
    size_t steps_held = tc_eval_hold_back(&eval->steps_left, TC_EVAL_SITE_STEPS);
    size_t bytes_held = tc_eval_hold_back(&eval->bytes_left, TC_EVAL_SITE_BYTES);
    eval->exhausted = false;
    if (s->assigned)
        tc_read_instructions(&reading, tc_evaluate(eval, s->site, NULL));
    else
        frontend->read(&reading);
    if (!reading.rank && !s->assigned && s->site->kind == TC_NODE_CALL)
        frontend->read_other(&reading);
    if (!reading.rank && !s->assigned)
        tc_read_other_shape(&reading);
    if (eval->steps_left == 0) {
        /* What was read as the budget ran out may be missing parts, and say nothing of it. */
        s->cut_short = true;
        if (reading.definition)
            reading.rank = TC_RANK_LOOSE; /* so that it replaces no other finding */
        for (tc_fields field = TC_FIELD_TITLE; field <= TC_FIELD_META; field <<= 1)
            json_object_del(reading.definition, tc_field_name(field));
        tc_reading_doubt_missing(&reading, TC_FIELDS_OF_TOOL);
    }
    eval->bytes_left += bytes_held;
    eval->steps_left = eval->bytes_left < TC_EVAL_SPARE_BYTES ? 0 : eval->steps_left + steps_held;
    return reading;
}

/* A field that depends on how the site is reached is known if it comes out the same every way. */
typedef struct {
    search *s;
    json_t *definition; /* of the first way */
    tc_fields unknown;  /* in some way, or different between two */
    size_t ways;
} agreement;

static void weigh_way(const tc_node *place, void *context)
{
    agreement *a = context;
    tc_reading reading;

    if (a->ways > MAX_ALTERNATIVES ||
        (place && tc_node_set_aside(place) && !tc_node_set_aside(a->s->site)))
        return;
    reading = read_site(a->s);
    if (!reading.needs || !tc_contexts_each(a->s->eval, reading.needs, weigh_way, a)) {
        if (a->ways++ == 0)
            a->definition = json_incref(reading.definition);
        a->unknown |= reading.definition ? reading.unknown : TC_FIELDS_ALL;
        for (tc_fields field = TC_FIELD_NAME; field <= TC_FIELD_META; field <<= 1) {
            json_t *first = json_object_get(a->definition, tc_field_name(field));
            json_t *now = json_object_get(reading.definition, tc_field_name(field));

            if (first != now && !json_equal(first, now))
                a->unknown |= field;
        }
    }
    json_decref(reading.definition);
}

static void settle_fields(search *s, tc_reading *reading)
{
    agreement a = {.s = s};

    tc_contexts_each(s->eval, reading->needs, weigh_way, &a);
    for (tc_fields field = TC_FIELD_NAME;
         a.ways && a.ways <= MAX_ALTERNATIVES && field <= TC_FIELD_META; field <<= 1) {
        const char *key = tc_field_name(field);

        if (!(reading->unknown & field) || ((a.unknown & field) && a.ways > 1))
            continue;
        json_object_del(reading->definition, key);
        tc_reading_set(reading, field, json_incref(json_object_get(a.definition, key)));
        reading->unknown &= ~field | a.unknown;
    }
    json_decref(a.definition);
}

static void record(search *s, const tc_reading *reading)
{
    tc_founds *founds = s->founds;
    tc_found found = {.kind = reading->kind,
                      .unknown = reading->unknown,
                      .suspected = reading->suspected,
                      .rank = reading->rank,
                      .site = s->site};
    size_t steps = 0;

    /* It belongs where its name was written: the last of our places that the trail leads back to.
     */
    for (const tc_trail *step = reading->name->trail; step; step = step->next) {
        if (steps < TC_FOUND_TRAIL && (steps == 0 || found.trail[steps - 1] != step->node))
            found.trail[steps++] = step->node;
        for (size_t i = 0; i < s->place_count; i++)
            if (s->places[i] == step->node)
                found.place = step->node;
    }
    if (!found.place)
        found.place = s->place_count ? s->places[s->place_count - 1] : s->site;
    if (!TC_RESERVE(founds->items, founds->cap, founds->count + 1)) {
        s->eval->project->out_of_memory = true;
        return;
    }
    found.definition = json_incref(reading->definition);
    found.order = founds->count;
    founds->items[founds->count++] = found;
}

static void add_gap(const search *s, const char *what)
{
    tc_gap_add(&s->eval->project->files[s->site->scope->module->file].gaps, "line %u: %s",
               (unsigned)s->site->line, what);
}

static void search_site(const tc_node *place, void *context)
{
    search *s = context;
    size_t place_count = s->place_count;
    tc_reading reading = read_site(s);

    if (place && place_count < MAX_PLACES)
        s->places[s->place_count++] = place;
    if (reading.definition) {
        if (reading.needs)
            settle_fields(s, &reading);
        record(s, &reading);
    } else if (reading.rank && (!reading.name->needs ||
                                !tc_contexts_each(s->eval, reading.name->needs, search_site, s))) {
        s->unresolved |= reading.rank > TC_RANK_LOOSE && !reading.kind;
        if (reading.rank > TC_RANK_LOOSE)
            add_gap(s, reading.kind ? "a prompt or a resource whose name is not a constant"
                                    : "tools whose names are not constants");
    }
    json_decref(reading.definition);
    s->place_count = place_count;
}

/* server.addTool({...}) is one site, though both the call and the literal are read. */
static bool is_argument_of(const tc_node *literal, const tc_node *call)
{
    return literal->kind == TC_NODE_OBJECT && literal->parent == call;
}

/* mcp.instructions = text */
static void search_assignments(search *s, const tc_module *module)
{
    s->assigned = true;
    for (const tc_write *write = module->last_write; write && s->eval->steps_left;
         write = write->earlier) {
        if (!tc_node_is(write->target, TC_NODE_MEMBER) || !write->value || s->affinity.foreign ||
            !tc_spells(write->target->text, TC_STR("instructions")) ||
            !(s->affinity.mcp || tc_mentions(tc_node_name(write->target->left), "mcp server")))
            continue;
        s->site = write->value;
        search_site(NULL, s);
    }
    s->assigned = false;
}

static void note_unread_forms(search *s, const tc_module *module, bool found_some)
{
    tc_source_file *file = &s->eval->project->files[module->file];

    for (size_t i = 0; i < module->notable.count; i++) {
        const char *form;

        s->site = module->notable.items[i];
        if ((form = tc_unread_form(&(tc_reading){s->eval, s->site, s->affinity})))
            add_gap(s, form);
        if (tc_lists_unknown_tools(s->eval, s->site)) {
            add_gap(s, "a list of tools that only running the code would reveal");
            /* A file that serves tools from elsewhere is not one that has none. */
            file->unresolved += !file->unresolved && !found_some;
        }
    }
}

/* A relative import that leads nowhere in the project, but into a folder that is not entered. */
static void note_hidden_imports(search *s, const tc_module *module)
{
    tc_import found;

    for (size_t i = 0; i < module->imports.count; i++) {
        s->site = module->imports.items[i];
        if (tc_str_starts(s->site->text, ".") &&
            tc_mentions(s->site->text, "/node_modules/ /.cache/ /.git/ /.yarn/ /.next/ /venv/") &&
            !tc_project_import(&found, s->eval->project, module, s->site->text))
            add_gap(s, "it imports code from a folder that is not read");
    }
}

void tc_find_tools(tc_founds *founds, tc_eval *eval, const tc_module *module)
{
    tc_source_file *file = &eval->project->files[module->file];
    search s = {founds, eval, tc_affinity_of(module), .cut_short = module->too_deep};
    const tc_node *counted = NULL;
    size_t found_before = founds->count;
    bool found_tools = false;

    tc_eval_restart(eval);
    for (size_t i = 0; i < module->notable.count && eval->steps_left; i++) {
        s.site = module->notable.items[i];
        s.unresolved = false;
        search_site(NULL, &s);
        if (s.unresolved && !(counted && is_argument_of(s.site, counted))) {
            file->unresolved++;
            counted = s.site;
        }
    }
    for (size_t i = found_before; i < founds->count; i++)
        found_tools |= !founds->items[i].kind;
    note_unread_forms(&s, module, found_tools);
    if (s.affinity.mcp)
        note_hidden_imports(&s, module);
    search_assignments(&s, module);
    /* The grammars lag behind the languages, so errors count only where they could hide a tool. */
    file->syntax_errors =
        module->has_errors && tc_mentions(module->text, "tool inputSchema instruction google.adk");
    file->cut_short = s.cut_short || eval->steps_left == 0;
    if (file->syntax_errors)
        tc_gap_add(&file->gaps, "it has syntax errors, which may hide definitions");
    if (file->cut_short)
        tc_gap_add(&file->gaps, "part of it is nested too deeply, or too costly to evaluate");
}
