# docs/measure.md describes this format.
id: false-alarms
title: False alarms of a tool-poisoning scanner
credit: >-
  Sravan Vidiyala, "My test suite was green. My detector was wrong", August 2026; mcpsurface at
  commit 3766b53, corrected in 0d811d6.
note: >-
  The correction: Smithery's pages overlapped, and repeats had been counted as servers. The corpus
  was never published, so ours is another sample.

claims:
  - id: smithery-before
    title: Smithery servers gated before calibration
    figure: gated
    unit: server
    rules: published-before
    fields: [name, description, inputSchema]
    published: {count: 20, of: 467}
    corrected: {count: 20, of: 267}
    note: The "before" patterns are the author's own reconstruction.

  - id: smithery-after
    title: Smithery servers gated after calibration
    figure: gated
    unit: server
    rules: published-after
    fields: [name, description, inputSchema]
    published: {count: 0, of: 467}
    corrected: {count: 0, of: 267}
    note: The zero was measured on the corpus that the patterns were tuned on.

  - id: github-after
    title: GitHub source files gated after calibration
    figure: gated
    unit: file
    rules: published-after
    fields: [name, description, annotations]
    published: {count: 1, of: 131}
    note: The files were found by a code search for annotations.
