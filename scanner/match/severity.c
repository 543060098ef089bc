#include <strings.h>

#include "base/error.h"
#include "scanner/toolcensus.h"

static const struct {
    const char *name;
    unsigned weight;
} severities[] = {
    [TC_INFO] = {"info", 0},          [TC_LOW] = {"low", 1},
    [TC_MEDIUM] = {"medium", 3},      [TC_HIGH] = {"high", 7},
    [TC_CRITICAL] = {"critical", 12},
};

const char *tc_severity_name(tc_severity severity)
{
    return (size_t)severity < TC_COUNT(severities) ? severities[severity].name : "unknown";
}

bool tc_severity_parse(tc_severity *out, const char *name)
{
    for (size_t i = 0; name && i < TC_COUNT(severities); i++) {
        if (strcasecmp(name, severities[i].name) == 0) {
            *out = (tc_severity)i;
            return true;
        }
    }
    return false;
}

unsigned tc_severity_weight(tc_severity severity)
{
    return (size_t)severity < TC_COUNT(severities) ? severities[severity].weight : 0;
}
