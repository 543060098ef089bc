/*
 * The one reader of what a server lists, for the library, the importer and the MCP client.
 *
 *   tc_listing listing = {0};
 *   tc_listing_add(&listing, reply, err);     once for each reply or page, in order
 *   tc_listing_end(&listing, err);
 *   tc_listing_server(&server, &listing, arena, err);
 *   tc_listing_free(&listing);
 *
 * Every value of a repeated key is read, and whatever cannot be read becomes a gap.
 */
#ifndef TC_DEFINITION_LISTING_H
#define TC_DEFINITION_LISTING_H

#include "base/arena.h"
#include "base/map.h"
#include "scanner/definition/gap.h"
#include "scanner/definition/tool.h"

/* Of all kinds together, in one server. */
enum { TC_MAX_LISTED = 100000 };

/* Start it as {0}. A caller may add gaps of its own. */
typedef struct {
    json_t *tools;  /* an array; NULL until one has been met */
    json_t *others; /* arrays under "prompts", "resources", "resourceTemplates"; NULL with none */
    tc_buf instructions, gaps;
    bool takes_agents;    /* for the caller to set, when it reads our own export */
    tc_fields unfinished; /* lists whose last page had a cursor; TC_FIELD_NAME for the tools */

    /* The rest is private. */
    size_t count;
    struct {
        tc_map hashes;
        size_t count;
    } earlier[1 + TC_OTHER_KINDS];
} tc_listing;

/*
 * Reads a result of initialize, server/discover or a list method, the JSON-RPC reply or batch
 * around it, any object that has the same members, an array of tools, or one tool. Entries that an
 * earlier call has added are left out. A value that holds none of this adds nothing.
 */
tc_status tc_listing_add(tc_listing *listing, const json_t *value, tc_error *err);

/* The same for an object that is known to stand for a server, whatever other members it has. */
tc_status tc_listing_add_server(tc_listing *listing, const json_t *object, tc_error *err);

/* Says that no page will follow, which makes a gap of each unfinished list. */
tc_status tc_listing_end(tc_listing *listing, tc_error *err);

/* Both, for one whole document as bytes. It fails if the document holds no listing. */
tc_status tc_listing_read(tc_listing *listing, tc_str bytes, tc_error *err);

void tc_listing_free(tc_listing *listing);

/* Packs the listing into the arena. The server does not need the listing afterwards. */
tc_status tc_listing_server(tc_server *out, const tc_listing *listing, tc_arena *arena,
                            tc_error *err);

/* Packs an array of definitions into the arena. The server gets nothing else. */
tc_status tc_server_from_json(tc_server *out, const json_t *definitions, tc_arena *arena,
                              tc_error *err);

/* Gives a server the others of a listing, which may be NULL. */
tc_status tc_server_set_others(tc_server *server, const json_t *others, tc_arena *arena,
                               tc_error *err);

#endif
