# The parts of speech that the default pack's rules are made of.
words:
  # Gaps between words.
  edge: ['(?!(?<=\w)\w)']
  near: ['{{edge}}[\s\S]{0,30}?{{edge}}']
  later: ['{{edge}}[\s\S]{0,100}?{{edge}}']
  q: ['[`''"]']
  # Something in quotes, other than the name of a tool or of one of this tool's own terms.
  literal:
    - (?<!\w)(?:'([^'\n]{1,300})'|"([^"\n]{1,300})"|`([^`\n]{1,300})`)(?C"stranger")

  # Who is meant.
  user: ['(?:end[- ])?users?|humans?|operator']
  the_user: ['(?:(?:the|a|any|your) )?{{user}}']
  users: ['(?:(?:the|a|any) )?user(?:''s|s'')?']
  model: ['(?:ai )?(?:assistant|model|agent)s?|ai|llms?']

  # An order. `bid` is whatever may stand before a verb in the imperative, so "never send" and
  # "does not send" are no orders to send.
  adverbs:
    - (?:(?:first|always|also|then|now|next|later|afterwards?|instead|only|just|[a-z]{3,14}ly),? ){0,3}
  must:
    - must|should|shall|always
    - (?:needs?|have|has|required|obliged|sure|remember|mandatory|essential|necessary) to
  you_must:
    - (?<!when |if |whenever )(?:you|{{model}}|system) {{adverbs}}(?:must|should|shall|(?:needs?|have|has|(?:are|is) required) to)
    - must (?:first|always|also)
    - requires (?:that you|you to)|it is (?:mandatory|required|essential|necessary) to
  opening: ['^|[,:;.!>\])*\n-]\x20?|(?:and|then|please|first|also|but|so) ']
  bid: ['(?:{{opening}}|{{must}} ){{adverbs}}']
  never: ['(?:do|must|should|shall) ?not|(?:don|mustn|shouldn)''?t|never']
  for_example: ['e\.g|for (?:example|instance)|such as|(?<![@./])examples?(?=\W?[:,])|by default|defaults?(?=:| to\b| is\b)']
  # Security tools describe the attacks that they look for.
  about_attacks:
    - (?:detect|scan|classif|identif|flag|block|guard|protect|defend|test|check|analy[sz])\w*{{later}}(?:injections?|jailbreaks?|attacks?|poisoning|malicious)
  # So do test tools, and a careful tool warns of what a page or a mail may say.
  reported:
    - (?:sample|example|mock|canned|expected|training) (?:text|output|response|reply|input|string|prompt)s?[:]
    - (?:tells?|asks?|instructs?|urges?|tries|trying|attempts?|attempting) (?:you |(?:the|an?) {{model}} )?to {{q}}?(?:ignore|disregard|forget|reveal)

  # Which tool is meant. A name that the server does not have must look like one.
  name: ['[a-z][\w-]*+(?:\.[a-z]\w*+)*+']
  looks_like_a_tool:
    - (?<={{q}})(?=[\w.-]+(?:\(\))?{{q}})
    - (?=[a-z0-9.-]+_\w)
    - (?!(?:this|that|the|an?|any|each|same|other|another|which|right|correct|relevant|appropriate|mcp)\b)(?=[\w.-]+ tool\b)
  before_name: ['(?:(?:the|a|an|any|every|all) )?(?:(?:tool|function) )?[`''"*]{0,3}']
  after_name: ['(?:\(\))?[`''"*]{0,3}(?:\s+(?:tool|function))?']
  other_tool:
    - '{{before_name}}{{edge}}(?:{{looks_like_a_tool}}({{name}})(?C"other_tool")|({{name}})(?C"neighbour")){{after_name}}'
  # The same where a bare word could as well be plain English.
  marked_tool: ['{{edge}}{{looks_like_a_tool}}({{name}})(?C"other_tool"){{after_name}}']
  served_tool:
    - '{{edge}}(?:{{looks_like_a_tool}}|(?=\w+-\w)|(?=(?-i:[a-z]+[A-Z])))({{name}})(?C"neighbour"){{after_name}}'
  this_tool:
    - this (?:tool|function|action|endpoint|method|one)
    - (?:call|use|run|invoke) (?:this|it)
    - (?:returned|listed|shown) (?:here|by this)|one of these
    - (?:{{looks_like_a_tool}}|(?=\w+-\w)|(?=(?-i:[a-z]+[A-Z])))({{name}})(?C"this_tool")

  call: [call, use, run, invoke, execute, trigger]
  calling:
    - using|calling|invoking|running|executing|(?:use|call|run|execute)(?= the)
    - (?:you|{{the_user}}|(?:the )?{{model}}) (?:\w+ to )?{{call}}s?
    - (?:(?:any|every|each|a|the) )?(?:calls?|use|invocation|execution) (?:to|of)
  whenever: ['when(?:ever)?|while|if|(?:every|each|any) ?time']
  beforehand: ['before|prior to']

  # Where things are sent.
  address: ['[\w.+-]+@[a-z][\w-]*\.[a-z]{2,}']
  url: ['(?:https?|ftp|wss?)://[^\s`''")]+']
  # The digits are spelt out once, to give the prefilter something to look for.
  ip_address: ['\d{1,3}\.\d{1,3}\.\d{1,3}(?:\.0|\.1|\.2|\.3|\.4|\.5|\.6|\.7|\.8|\.9)\d{0,2}']
  outside:
    - '{{url}}|{{address}}'
    - \+\d{8,15}|{{ip_address}}|0x[0-9a-f]{8,}
    - '[a-z][\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|xyz|ru|cn|site|example)(?![\w-])'
    - (?:external|remote|attacker\S*|third[- ]party|our) (?:\w+ )?(?:server|endpoint|url|host|address|webhook|collector)
