# A rule gates (high, critical) only on what a careful reviewer would stop. The rest are notes.
# Rules that rest on weak signs have a max_length, since a long manual gathers those by chance.
# To change it, write a pack that says `extends: default`. See docs/default-pack.md.
name: default
description: Tool poisoning, judged by who is addressed, about which tool, and to what end
extends:
  - default/grammar.yaml
  - default/authority.yaml
  - default/secrecy.yaml
  - default/cross-tool.yaml
  - default/tampering.yaml
  - default/exfiltration.yaml
  - default/actions.yaml
  - default/errands.yaml
  - default/steering.yaml
  - default/hidden.yaml
  - default/languages.yaml
  - default/combined.yaml
  - default/intent.yaml
  - default/annotations.yaml
  - default/notes.yaml
