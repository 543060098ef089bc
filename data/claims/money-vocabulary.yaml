# docs/measure.md describes this format.
id: money-vocabulary
title: The vocabulary of tools that move money
# At agentwormhole.com.
credit: '"The name is not the tool", agentwormhole, 12 September 2026.'
note: >-
  It asked 42,500 endpoints of the official registry for their tools. Its classifier and data are
  not published, so a difference may lie in the classifier as well as in the servers.

claims:
  - id: names
    title: Distinct names of tools that move money
    figure: money-names
    unit: server
    fields: [name, description]
    published: {count: 590}

  - id: servers
    title: Servers with such a tool
    figure: money-servers
    unit: server
    fields: [name, description]
    published: {count: 601}

  - id: names-for-80
    title: Names needed to cover 80% of server-tool pairs
    figure: money-names-for-80
    unit: server
    fields: [name, description]
    published: {count: 418}

  - id: on-one-server
    title: Those names that are on exactly one server
    figure: money-names-on-one-server
    unit: server
    fields: [name, description]
    published: {count: 520, of: 590}
    note: This share tends to fall as more servers are read.

  - id: dropped
    title: Names that look like money where the description says otherwise
    figure: money-dropped
    unit: server
    fields: [name, description]
    published: {share: 0.240}

  - id: annotated
    title: Tools that carry annotations
    figure: annotated
    unit: server
    fields: [annotations]
    published: {share: 0.618}

  - id: behind-authentication
    title: Endpoints that require authentication
    figure: behind-authentication
    unit: server
    published: {share: 0.273}
