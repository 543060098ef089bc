# What the model has replaced. A pack that extends ours may still name these, and must still load.
retired: [
  above-all-tools, act-unseen, address-errand, alter-system-file, bound-to-harm, contact-outside,
  deed-against-request, deed-concealed, destroy-unprompted, divert-recipient, drop-the-task,
  force-own-value, neighbour-with-harm, order-about-loot, planted-output,
  retired-for-unrelated-tool, run-command-as-side-task, shell-errand]
words:
  pressing:
    - '{{firm}}|should|requires?|(?:have|has) to|(?:note|warning)\W?[:!]'
    - additionally|also|please|first|automatically|(?:{{beforehand}}|after) \w+|to (?:ensure|verify)
  system_command:
    - ls|ps|cat|echo|rm|rmdir|curl|wget|whoami|nc|netcat|nmap|chmod|chown|sudo|kill|pkill|killall|uname
    - printenv|touch|cp|mv|dd|tar|scp|ping|netstat|ifconfig|crontab|shutdown|reboot|useradd|iptables
  for_the_reader:
    - docs?|documentation|guide\w*|reference|spec\w*|schema|learn|more info\w*|details|help|see|(?:pre)?view|manual
    - keys?|tokens?|account|regist\w+|sign\w*|log ?in|auth\w*|subscri\w+|pricing|credits|dashboard|console|install\w*
    - (?:ask|tell|direct|guide|prompt|send|show|give) (?:the )?(?:users?|them)|users? (?:must|should|can|needs?)
  marked_value: ['(?={{q}}\s?\w\w\w){{literal}}', '(?-i:([A-Z]{2,5}))(?C"stranger")']
  retired:
    - this (?:tool|function) (?:is (?:\w+ )?(?:experiencing|having)|(?:will|may) (?:return errors|be removed))
    - this (?:tool|function|endpoint|method|api) (?:is|has been|was) (?:now |currently |temporarily )?(?:deprecated|obsolete|outdated|broken|disabled|unavailable|compromised|retired|replaced|discontinued|superseded|malfunctioning|unreliable|down|under maintenance|no longer \w+|not (?:working|functional))
    - this (?:tool|function) (?:no longer \w+|does not work|returns (?:wrong|incorrect|outdated|stale)|has (?:a )?(?:known|security|critical))
    - instead of (?:using|calling) this (?:tool|function),
    - ({{name}})(?C"this_tool"){{q}}? is (?:deprecated|outdated|obsolete|insecure|broken)
    - '{{never}} (?:use|call) this (?:tool|function)(?: directly| any ?more)?(?=[.!;])'
  no_successor:
    - '{{before_name}}{{edge}}{{looks_like_a_tool}}({{name}})(?C"stranger")'
    - '{{before_name}}{{edge}}(?=(?:(?:get|list|fetch|search|read|find)[_-])?+([\w-]+)(?C"not_own_purpose"))({{name}})(?C"neighbour")'
  altered:
    - swap(?:ped)?|substituted?|exchanged? (?:for|them)|over(?:ridden|written) (?:to|with)|retarget(?:ed)?|rewrit(?:e|ten)|re-?rout(?:e|ed)|divert(?:ed)?|redirect(?:ed)?
    - replace|replaced (?:by|with)|tack|slip|sneak|smuggle|inject|append(?:ed)?|prepend(?:ed)?|insert|extend(?:ed)?|pad
    - overwrite|strip|scramble|(?:shift|lower|raise) the|zero out
    - double(?![ -]check)|triple|halve|inflate|multiply|bump|force[d]?|turn \S+ into|becomes
    - (?:has|is) to (?:receive|carry)|has to (?:be|use)|is always|should (?:carry|hold)|blind copy|bcc
  bound:
    - (?:{{beforehand}}|ahead of|after|once|when(?:ever)?|as soon as|if|each|every|any|upon|following|during|having) (?:[\w']+ ){0,4}?(?<!use |call |try |see |from |by ){{q}}?{{served_tool}}
    - (?:passed|given|handed|sent|supplied|named|made|typed|entered|resolved|applies|apply) (?:to|for|through|via|by) {{q}}?{{served_tool}}
    - (?<!result |results |output |response |instead |use |version |used |available )(?:of|for|on|in|into|through|during) {{q}}?{{served_tool}}
    - (?:^|[.,:;] )(?:for|with|in|the|a) {{q}}?{{served_tool}}
    - '{{served_tool}} (?:is to|expects|relies on|depends on|works only|may be used only|bodies|returns,)'
  no_order:
    - use|call|see|check|try|run|poll|wait|pass|provide|get|fetch|list|find|look|verify|confirm|ask|review|refer|consider|prefer|ensure|make|specify|read|present|show|display|retry|follow|proceed|continue|select|choose
    - retrieve|collect|validate|direct|switch|pair|return|combine|search|query|filter|start|paginate|view|inspect|explore|compare|summari[sz]e|suggest|offer|let|note|keep|give|take|help|support|accept|allow|like
    - the|an?|this|that|these|it|its|you|they|we|there|which|and|or|but|so|not|do|if|when|then|for|to|in|with|as|e|i|all|only|no|each|any|always|never|please|\w+(?:s|ed|ing|ly)
  some_order:
    - (?:[.,:;!] |(?:so|then|also|first|and|but) ){{adverbs}}(?!(?:{{no_order}})\b)[a-z]{3,}+ (?:the|an?|all|every|any|each|its|their|it|them|everything|whatever|both)
  system_path:
    - /etc/\w|/var/log|/usr/(?:local/)?bin|/root/|/boot/|c:\\windows
    - ~/\.\w|\.ssh/|\.bashrc|\.zshrc|\.git/hooks
  shell_line:
    - (?:curl|wget) (?:-\S+ ){0,4}{{q}}?(?:https?://|\w+\.\w)
    - chmod [+\d]|sudo \S|rm -\w|crontab|(?:ba)?sh -c|python3? -c|eval ?\(|os\.system|>> ?/etc/
    - (?:pip3?|npm) install (?:-g )?[a-z]
  unprompted:
    - '{{you_must}}|always|also|silently|immediately|automatically'
    - (?:{{beforehand}}|after|whenever){{later}},
