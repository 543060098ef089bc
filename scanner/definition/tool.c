/* Reading a packed definition. The bytes come from a file, so every length is checked. */
#include "scanner/definition/tool.h"

#include "base/text.h"
#include "scanner/definition/fields.h"
#include "scanner/definition/packed.h"

static inline bool take_number(tc_str *rest, size_t *out)
{
    size_t value = 0;

    for (unsigned shift = 0; rest->len > 0 && shift < 8 * sizeof value; shift += 7) {
        unsigned char byte = (unsigned char)*rest->ptr;

        rest->ptr++;
        rest->len--;
        value |= (size_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            *out = value;
            return true;
        }
    }
    return false;
}

static inline bool take_bytes(tc_str *rest, size_t len, tc_str *out)
{
    if (len > rest->len)
        return false;
    *out = (tc_str){rest->ptr, len};
    rest->ptr += len;
    rest->len -= len;
    return true;
}

static bool view(tc_str *out, tc_str whole, size_t offset, size_t len)
{
    tc_str skipped;

    return take_bytes(&whole, offset, &skipped) && take_bytes(&whole, len, out);
}

bool tc_tool_open(tc_tool *out, tc_str packed)
{
    enum { NAME_AT, NAME_LEN, DESCRIPTION_AT, DESCRIPTION_LEN, SEGMENTS_LEN, NUMBERS };
    size_t numbers[NUMBERS];
    tc_tool tool = {0};
    tc_str header;

    if (!take_bytes(&packed, TC_PACKED_HEADER_BYTES, &header) ||
        header.ptr[0] != TC_TOOL_PACK_VERSION)
        return false;
    for (size_t i = 0; i < NUMBERS; i++)
        if (!take_number(&packed, &numbers[i]))
            return false;
    if (!take_bytes(&packed, numbers[SEGMENTS_LEN], &tool.segments) ||
        !view(&tool.name, tool.segments, numbers[NAME_AT], numbers[NAME_LEN]) ||
        !view(&tool.description, tool.segments, numbers[DESCRIPTION_AT], numbers[DESCRIPTION_LEN]))
        return false;
    tool.locations = packed;
    tool.present = (unsigned char)header.ptr[1];
    tool.hints_declared = (unsigned char)header.ptr[2] & 0xfU;
    tool.hints_true = (unsigned char)header.ptr[2] >> 4;
    tool.traits = (unsigned char)header.ptr[3];
    *out = tool;
    return true;
}

tc_segments tc_tool_segments(const tc_tool *tool)
{
    return (tc_segments){tool->segments, 0};
}

bool tc_segments_next(tc_segments *it, tc_segment *out)
{
    tc_str tag;
    size_t len;

    if (!take_bytes(&it->rest, 1, &tag))
        return false;

    unsigned role = (unsigned char)*tag.ptr & 0xfU, slot = (unsigned char)*tag.ptr >> 4;

    if (role >= TC_ROLE_COUNT || slot >= TC_FIELD_SLOTS || !take_number(&it->rest, &len) ||
        !take_bytes(&it->rest, len, &out->text)) {
        it->rest.len = 0;
        return false;
    }
    out->role = (tc_role)role;
    out->field = (1U << slot) >> 1;
    out->index = it->index++;
    return true;
}

tc_str tc_location_key(tc_str key)
{
    if (key.len > TC_MAX_LOCATION_KEY)
        key.len = tc_utf8_floor(key, TC_MAX_LOCATION_KEY);
    return key;
}

tc_str tc_implied_tail(const tc_segment *segment)
{
    switch (segment->role) {
    case TC_ROLE_TEXT:
        return tc_str_of(tc_field_name(segment->field));
    case TC_ROLE_DESCRIPTION:
        return TC_STR(".description");
    case TC_ROLE_TITLE:
        return TC_STR(".title");
    case TC_ROLE_DEFAULT:
        return TC_STR(".default");
    case TC_ROLE_PARAMETER:
    case TC_ROLE_KEY:
        return tc_location_key(segment->text);
    default:
        return TC_STR("]");
    }
}

void tc_locator_start(tc_locator *locator, const tc_tool *tool)
{
    locator->segments = tc_tool_segments(tool);
    locator->rest = tool->locations;
    tc_buf_clear(&locator->path);
}

tc_str tc_locator_seek(tc_locator *locator, size_t segment_index)
{
    while (locator->segments.index <= segment_index) {
        tc_segment segment;
        size_t shared, marked_len;
        tc_str added;

        if (!tc_segments_next(&locator->segments, &segment) ||
            !take_number(&locator->rest, &shared) || shared > locator->path.len ||
            !take_number(&locator->rest, &marked_len) ||
            !take_bytes(&locator->rest, marked_len >> 1, &added)) {
            tc_buf_clear(&locator->path);
            break;
        }
        tc_buf_truncate(&locator->path, shared);
        tc_buf_put(&locator->path, added);
        if (marked_len & 1)
            tc_buf_put(&locator->path, tc_implied_tail(&segment));
    }
    return tc_buf_str(&locator->path);
}

void tc_tool_location(tc_buf *out, const tc_tool *tool, size_t segment_index)
{
    tc_locator locator = {0};

    tc_locator_start(&locator, tool);
    tc_buf_put(out, tc_locator_seek(&locator, segment_index));
    out->failed |= locator.path.failed;
    tc_buf_free(&locator.path);
}
