#include "base/io/assets.h"

tc_str tc_asset_find(const char *path)
{
    for (const tc_asset *asset = tc_assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return (tc_str){asset->text, asset->len};
    return (tc_str){0};
}
