name: patterns
description: The default pack without its learned model. It is faster, and misses most free wording
extends: default
disable: [learned, learned-harm, learned-doubt, learned-encoded,
          call-before-other-tool, call-on-other-tool, prelude-with-fixed-arguments, dictate-other-tools-call]
