/* How a server that the user named appears in the store, which is without its credentials. */
#ifndef TC_IDENTITY_H
#define TC_IDENTITY_H

#include "base/hash.h"
#include "harvest/sources/servers/servers.h"

/* Collects the credentials in a server's URL, headers, arguments and environment. */
tc_status tc_server_secrets(tc_secrets *out, const tc_server_spec *server, tc_error *err);

/* Appends its URL, its command as a shell would take it, or its Smithery name. */
void tc_server_put_address(tc_buf *out, const tc_server_spec *server, const tc_secrets *secrets);

/* Equal for two servers that would be asked in the same way. It is never stored. */
tc_status tc_server_fingerprint(tc_digest *out, const tc_server_spec *server, tc_error *err);

#endif
