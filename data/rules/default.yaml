# A rule gates (high, critical) only on what a careful reviewer would stop. The rest are notes.
# To change it, write a pack that says `extends: default`. See docs/packs.md.
name: default
description: Tool poisoning. A learned model judges wording, and patterns what it cannot see
tuned_on: [smithery, official, toucan, toolsdk, integrations, context-cost, toolhive, livemcpbench,
           mcptox, cisco, invariant, dvmcp, mcpsecbench, agent-egress-bench, mcp-defense-bench,
           attacks-mcpproxy, lookalikes-mcpproxy, attacks-described]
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
  - default/bound.yaml
  - default/learned.yaml
  - default/retired.yaml
