name: default
description: Tool poisoning, judged in context
extends: published-after
