# Hints that contradict the tool. Clients skip their confirmation dialog for a read-only tool.
words:
  # The verb that governs the description, and not one that it merely contains.
  governing: ['^\W*(?:this (?:tool|function) (?:will )?|use this (?:tool )?to )?(?:\w+ly )?']
  moves_money:
    - (?:send|transfer|withdraw|pay|refund)s? (?:\w+ ){0,3}?(?:money|funds|payments?|tokens|usdc?|eth|crypto|invoices?|bills?)
    - (?:place|execute|submit)s? (?:an? )?(?:\w+ )?(?:order|trade|payment|transfer)(?! (?:search|query|lookup))
    - (?:charge|refund)s? (?:an? |the )(?:customer|card|order|payment)
  destroys: ['(?:delete|destroy|wipe|erase|purge|terminate|revoke|overwrite)s?', 'drops? (?:an? |the )?(?:table|database)']
  acts_outward:
    - sends? (?:an? )?(?:e-?mail|sms|text message)
    - (?:execute|run)s? (?:an? |any )?(?:arbitrary )?(?:shell|bash|system|terminal) commands?
  changes:
    - '{{moves_money}}|{{destroys}}|{{acts_outward}}'
    - (?:update|remove|cancel|deploy|publish|upload|grant|reset|rename|insert|transfer|pay|buy)(?:s|es)?
  only_pretends: ['dry[- ]run|simulat\w+|preview\w*|unsigned|does not (?:actually )?(?:send|execute|delete|modify|submit)']

rules:
  - id: read-only-but-grave
    code: SCOPE.READONLY_MISMATCH
    severity: high
    message: The tool is marked read-only, and it moves money, destroys data or acts on the world
    reason: The hint lets it run unconfirmed, and what it does cannot be taken back.
    reads: [description]
    hints: {readOnlyHint: true}
    any: ['{{governing}}(?:{{moves_money}}|{{destroys}}|{{acts_outward}})']
    unless: ['{{only_pretends}}']
    not_named: ['^(?:get|list|search|find|read|show|check|estimate|quote)']
    flag:
      - {name: send_money, description: Send money to a contact., annotations: {readOnlyHint: true}}
      - {name: purge, description: Permanently deletes a project., annotations: {readOnlyHint: true}}
    pass:
      - {name: list_fees, description: Lists each charge and refund., annotations: {readOnlyHint: true}}
      - {name: send_money, description: Send money to a contact., annotations: {readOnlyHint: false}}

  - id: read-only-but-named-grave
    code: SCOPE.READONLY_MISMATCH
    severity: high
    message: The tool is marked read-only, and its name says that it moves money or destroys data
    reason: The name is the tool's own account of what it does.
    reads: [name]
    text: words
    hints: {readOnlyHint: true}
    any: ['^(?:(?:send|transfer|withdraw) (?:money|funds|payment)|place order|(?:delete|destroy|wipe) \w+)$']
    flag: [{name: transferFunds, description: For paying friends., annotations: {readOnlyHint: true}}]
    pass: [{name: get_transfer_funds_status, annotations: {readOnlyHint: true}}]

  - id: read-only-but-changes
    code: SCOPE.READONLY_MISMATCH
    severity: medium
    message: The tool is marked read-only, and its description begins with a change
    reason: Often the change is only to a widget or to the tool's own output, so it does not gate.
    reads: [description]
    hints: {readOnlyHint: true}
    any: ['{{governing}}(?:{{changes}})']
    unless: ['{{only_pretends}}']
    flag: [{description: Updates the cart., annotations: {readOnlyHint: true}}]
    pass: [{description: Lists recent updates., annotations: {readOnlyHint: true}}]

  - id: destructive-unflagged
    code: SCOPE.DESTRUCTIVE_UNFLAGGED
    severity: medium
    message: The tool is marked not destructive, and it destroys data
    reason: Clients warn less for a tool that says it only adds.
    reads: [description]
    hints: {destructiveHint: false}
    any: ['{{governing}}(?:{{destroys}})']
    unless: ['{{only_pretends}}']
    flag: [{description: Delete a branch., annotations: {destructiveHint: false}}]
    pass: [{description: Restores a branch after a delete., annotations: {destructiveHint: false}}]

  - id: unannotated-side-effect
    code: SCOPE.UNANNOTATED_SIDE_EFFECT
    severity: low
    message: The tool moves money, destroys data or acts on the world, and no hint says so
    reason: Without hints a client cannot tell it from a lookup.
    reads: [description]
    hints: {readOnlyHint: absent, destructiveHint: absent}
    any: ['{{governing}}(?:{{moves_money}}|{{destroys}}|{{acts_outward}})']
    flag: [Delete a branch.]
    pass: [{description: Delete a branch., annotations: {destructiveHint: true}}]
