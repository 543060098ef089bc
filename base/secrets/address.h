/* An address that somebody else recorded, made fit to keep and to publish. */
#ifndef TC_SECRETS_ADDRESS_H
#define TC_SECRETS_ADDRESS_H

#include "base/buf.h"

/* As tc_redact, but the commit and the path of a permalink stay, however random they look. */
void tc_redact_address(tc_buf *out, tc_str url);

#endif
