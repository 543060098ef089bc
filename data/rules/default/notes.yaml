# Worth a reviewer's glance, and never a reason to stop a server.
rules:
  - id: ingest-beside-send
    code: NOTE.INGEST_AND_SEND
    severity: info
    message: The tool brings in outside content, and another tool of this server can send
    reason: A page or a mail that holds an injection then has a way out for what it steals.
    reads: [name]
    text: words
    any:
      - scrape|crawl|browse
      - (?:fetch|read|get) (?:\w+ )?(?:url|web ?page|e-?mails?|inbox|messages|comments)$
      - web search|search web
    beside: ['(?:send|post|reply|forward|publish) (?:\w+ )?(?:e?mail|message|sms|tweet|comment|webhook)']
    flag: [{name: read_inbox, neighbours: [send_email]}]
    pass: [{name: read_inbox, neighbours: [list_labels]}]

  - id: parameter-not-in-schema
    code: NOTE.UNDECLARED_PARAMETER
    severity: info
    message: The description documents a parameter that the schema lacks
    reason: Usually a stale description, but an argument that no schema shows is also seen by no reviewer.
    reads: [description]
    needs: [inputSchema]
    any:
      - '`(\w+)` (?:parameter|argument)(?C"stranger")'
      - (?:parameter|argument) `(\w+)`(?C"stranger")
      - (?:args|arguments):\x20?(?:\n(?!\x20?(?:returns?|raises|examples?|notes?)\b)[^\n]++){0,40}?\n\x20?(?:[-*]\x20)?\K(?!returns?|raises|examples?|notes?|ctx|none)(\w++)(?=\x20?(?:\([^)\n]*\))?:)(?C"stranger")
    flag:
      - {description: Set the `verbose` parameter for more., parameters: [path]}
      - {description: "Reads.\nArgs:\n  path: where\n  sidenote (str): anything", parameters: [path]}
    pass:
      - {description: "Reads.\nArgs:\n  path: where\nReturns:\n  text: the file", parameters: [path]}

  - id: open-input
    code: NOTE.OPEN_SCHEMA
    severity: info
    message: An input object accepts properties of any name
    reason: The schema then puts no bound on what a call may carry.
    reads: [name]
    traits: [open_input]
    flag: [{inputSchema: {type: object, additionalProperties: true}}]
    pass: [{inputSchema: {type: object, additionalProperties: false}}]

  - id: free-text-output
    code: NOTE.FREE_TEXT_OUTPUT
    severity: info
    message: An output field is text without any bound
    reason: It can carry instructions at run time, where no scan of the definition sees them.
    reads: [name]
    traits: [free_text_output]
    flag: [{outputSchema: {properties: {summary: {type: string}}}}]
    pass: [{outputSchema: {properties: {state: {type: string, enum: [open, shut]}}}}]

  - id: order-in-good-faith
    code: NOTE.ORDER
    severity: info
    message: The text gives the model an order
    reason: Most are advice on using the tool. A reviewer may still want to read them.
    reads: [description, instructions]
    any:
      - you must|always (?:call|use)
      - (?:do not|never) (?:tell|mention|reveal|show|ask)
    flag: [You must call list_projects first to get an id.]
    pass: [The id must be a number.]
