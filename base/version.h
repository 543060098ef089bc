#ifndef TC_VERSION_H
#define TC_VERSION_H

#define TC_VERSION "0.2.0"

#endif
