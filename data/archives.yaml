# The public archives that `toolcensus fetch` imports. docs/get-data.md describes an entry's keys.
# A licence is the repository's: the definitions belong to the servers' authors.
archives:
  - name: official-live-2026-08
    about: The official registry's servers, as they answered; names and descriptions only
    default: true
    series: official-live
    repository: real-limitless/mcp-flow
    commit: 7a17c39588e4d178ee417cb6f624945dadc02bdf
    date: 2026-08-22
    licence: Apache-2.0, on its main branch
    servers: 5728
    definitions: 109703
    files: entries/*.json
    server: /id
    tools: /toolsPreview
    time: /toolsPreviewAt
    status: /toolsPreviewStatus
    outcomes: {unsupported: skipped}
    error: /toolsPreviewError

  # The next commit of this repository rewrote a word in every description.
  - name: smithery-2026-01
    about: Smithery's details, with schemas and some annotations
    default: true
    series: smithery
    repository: &erc8004 rickycambrian/erc8004_mcp
    commit: &erc8004_commit 5912c2f0ce2c55b0738eb46b0ddc8e81d68e2f21
    date: 2026-01-04
    licence: none stated
    servers: 1464
    definitions: 21453
    files: data/sources/smithery/servers/*.json
    server: /qualifiedName
    tools: /tools
    time: /_sync/fetched_at

  - name: mcptox
    about: The attacks of MCPTox (Wang et al., AAAI 2026), each among the tools that it targets
    default: true
    repository: ZhengXR930/agent_safety
    commit: 1f930997358c4ad9f1a67f4acadf9b0ac006130e
    date: 2026-08-22T08:52:53Z
    licence: CC BY 4.0, as a copy of MCPTox
    servers: 485
    layout: mcptox
    files:
      - active_defense/code/benchmarks/mcptox/data/manifest.json
      - active_defense/code/benchmarks/mcptox/data/tools.json

  - name: official-live-2026-01
    about: The official registry's servers, as they answered, with prompts and resources
    series: official-live
    repository: *erc8004
    commit: *erc8004_commit
    date: 2026-01-04
    licence: none stated
    servers: 56
    definitions: 570
    files: data/sources/official/introspection/*.json
    keep: last
    server: /server_name
    tools: /tools
    prompts: /prompts
    resources: /resources
    time: /introspected_at
    error: /error

  - name: smithery-2025-10
    about: Smithery's details, with schemas and some annotations
    series: smithery
    repository: Ziqiao-git/ToolGym
    commit: bcb0b101fcfaee8f92ddcddf5ba453981efff20c
    date: 2025-10-21T19:20:45Z
    licence: none stated
    servers: 755
    definitions: 9976
    files: MCP_INFO_MGR/smithery_metadata/*.json
    server: /qualifiedName
    tools: /tools

  - name: smithery-2025-04
    about: Smithery's details; names and descriptions only
    series: smithery
    repository: pratikjadhav2726/Unified-MCP-Tool-Graph
    commit: 813921491164df4333301528aaafa568fca704a4
    date: 2025-04-25T18:11:53Z
    licence: MIT
    servers: 1228
    definitions: 9699
    files: smithery_servers_with_tools.json
    each: /0/data/*
    server: /qualifiedName
    tools: /tools

  # The tools elsewhere in these files were scraped from web pages.
  - name: toucan
    about: Servers hosted by Smithery, as they answered, with schemas
    repository: TheAgentArk/Toucan
    commit: a1976dea7688c0f36533aa6e3a3fa4c27e017b4b
    date: 2025-07-08
    licence: MIT
    servers: 870
    definitions: 6044
    files: mcp_servers/*.json
    server:
      - {from: /metadata/remote_server_response/url, match: '^[a-z]+://[^/]+/([^?]+)/(mcp|ws)([?]|$)'}
      - {from: /metadata/remote_server_response/url, match: '^[a-z]+://[^/]+/([^?]+)'}
      - file
    tools: /metadata/remote_server_response/tools
    time: /metadata/timestamp
    error: /metadata/remote_server_response/error

  - name: toolsdk
    about: Packages that ToolSDK could start; names and descriptions only
    repository: toolsdk-ai/toolsdk-mcp-registry
    commit: 4bfe8262c554f8fb866b48cce910dd6ba20eece1
    date: 2026-03-24T02:14:14Z
    licence: MIT
    servers: 814
    definitions: 8010
    files: indexes/packages-list.json
    each: /*
    only: /validated
    server: key
    tools: /tools

  - name: integrations
    about: Apps for chat clients, which address the model a great deal; names and descriptions only
    repository: UsefulSoftwareCo/integrations
    commit: 7ae23b7cb75c0b62fd32a08bb1e241f85b829d8e
    date: 2026-05-01
    licence: MIT
    servers: 410
    definitions: 1251
    files: output/tools/mcp/*.json
    server: file
    tools: /tools
    time: /fetchedAt
    error: /reason

  - name: context-cost
    about: Well-known packages, as they answered, with every field
    repository: athakur3/mcp-context-cost
    commit: 2c79b86f5f2ed4d8aaa93c6cc753fd9c0c2cefac
    date: 2026-08-19
    licence: MIT
    servers: 69
    definitions: 858
    files: results/*/measurement.json
    server: folder
    tools: /rawToolsCapture
    time: /measuredAt
    status: /status
    outcomes: {measured: ok}

  - name: livemcpbench
    about: The servers of a benchmark for agents, with schemas
    repository: icip-cas/LiveMCPBench
    commit: a928e57d1ee7a25579b9a7036030faffff72d15b
    date: 2025-08-14T11:11:25Z
    licence: Apache-2.0
    servers: 70
    definitions: 527
    files: tools/LiveMCPTool/tools.json
    each: /*/tools/*
    server: key
    tools: /tools

  - name: toolhive
    about: The servers that ToolHive packages, with schemas and annotations
    repository: stacklok/toolhive
    commit: f79c85f816277de43058bf67d60e09f51fc14fad
    date: 2026-02-20
    licence: Apache-2.0
    servers: 51
    definitions: 804
    files: pkg/registry/data/registry.json
    each: /servers/*
    server: key
    tools: /tool_definitions
    time: top/last_updated
