#include "analyze/detect/hit.h"

tc_hit tc_hit_keep(tc_hit hit, tc_arena *arena)
{
    hit.server = tc_arena_text(arena, hit.server);
    hit.url = tc_arena_text(arena, hit.url);
    hit.fetched_at = tc_arena_text(arena, hit.fetched_at);
    hit.finding.code = tc_arena_text(arena, hit.finding.code);
    hit.finding.rule = tc_arena_text(arena, hit.finding.rule);
    hit.finding.message = tc_arena_text(arena, hit.finding.message);
    hit.finding.tool_name = tc_arena_str(arena, hit.finding.tool_name);
    hit.finding.location = tc_arena_str(arena, hit.finding.location);
    hit.finding.text = tc_arena_str(arena, hit.finding.text);
    return hit;
}
