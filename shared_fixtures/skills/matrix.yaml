features:
  - id: skills
    title: Agent skills
    behaviours:
      - id: listing
        title: Skills are listed in the system prompt, once
        scenarios:
          - skills/listed
          - skills/after-system-prompt
          - skills/system-blocks
          - skills/none
          - skills/escaped
          - skills/session
          - skills/snapshot
          - skills/list-missing
          - skills/list-missing-from-blocks
          - skills/state-taken
          - skills/as-a-tool
          - skills/replaced
      - id: activation
        title: The skills tool loads a skill's instructions
        scenarios:
          - skills/activated
          - skills/no-instructions
          - skills/unknown
          - skills/empty-name
          - skills/resources
          - skills/resources-capped
          - skills/details
      - id: loading
        title: Skills load from files and folders
        scenarios:
          - skills/sources
          - skills/lower-case-file
          - skills/broken-sibling
          - skills/missing-file
          - skills/missing-path
          - skills/same-name
      - id: format
        title: SKILL.md is read and validated
        scenarios:
          - skills/front-matter
          - skills/front-matter-refused
          - skills/word-as-name
          - skills/odd-name
          - skills/odd-name-strict
          - skills/other-folder-name

gaps:
  - id: skills-state-keys
    kind: open
    severity: low
    title: The skills plugin keeps its state under other keys
    python: Uses last_injected_xml and activated_skills.
    typescript: Uses lastInjectedXml and activatedSkills.
    reason: Each AgentSkills cases the keys for its language, although they are saved with the session.
    scenarios: [skills/activated]
    rewrite: skills-state-keys

  - id: skills-tool-spec
    kind: open
    severity: low
    title: The skills tool is offered in other words, and only TypeScript's schema refuses an empty name
    python: Keeps its docstring's line breaks, and answers an empty name with the list of skills, as a success.
    typescript: Has one line, and a minLength of 1.
    reason: Python's tool is a decorated method, and TypeScript's has a zod schema.
    scenarios: [skills/listed]
    rules:
      - path: "**/tools/*/description"
        python: "Activate a skill to load its full instructions.\n\nUse this tool to load the complete instructions for a skill listed in\nthe available_skills section of your system prompt."
        typescript: "Activate a skill to load its full instructions. Use this tool to load the complete instructions for a skill listed in the available_skills section of your system prompt."
      - path: "**/properties/skill_name/description"
        python: "Name of the skill to activate."
        typescript: "Name of the skill to activate"
      - {path: "**/properties/skill_name/minLength", typescript: 1, beside: {description: Name of the skill to activate}}

  - id: skills-prompt-joined
    kind: open
    severity: low
    title: The list of skills is joined to the system prompt differently
    python: Makes it a block, and gives a model that takes text the blocks joined by one newline.
    typescript: Puts a blank line after a prompt that is text, and passes blocks on as blocks.
    reason: Python's agent holds any system prompt as blocks, so its plugin takes the path for blocks.
    scenarios: [skills/after-system-prompt]
    rules:
      - path: "**/modelCalls/*/system"
        python: "{prompt}\n<available_skills>{list}"
        typescript: "{prompt}\n\n<available_skills>{list}"
      - path: "**/modelCalls/*/systemAlso"
        python: [{text: "{prompt}"}, {text: "<available_skills>{list}"}]
      - path: "**/state/*/lastInjectedXml"
        python: "<available_skills>{list}"
        typescript: "\n\n<available_skills>{list}"

  - id: skills-quotes-escaped
    kind: open
    severity: low
    title: Only TypeScript escapes quotes in the list of skills
    python: Escapes ampersands and angle brackets.
    typescript: Also writes quotes as entities, which the model reads.
    reason: Python uses xml.sax.saxutils.escape, and TypeScript an escapeXml that would also suit attributes.
    scenarios: ["skills/escaped[quotes]", "skills/front-matter[colon]"]

  - id: skill-colon-with-crlf
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript cannot load a SKILL.md that has both Windows line ends and an unquoted colon
    python: Quotes the value and loads the skill.
    typescript: Raises the YAML error.
    reason: >-
      fixYamlColons splits at line feeds, and its pattern does not match a line that ends in a carriage return.
      Python's uses splitlines.
    scenarios: ["skills/front-matter[colon-crlf]"]

  - id: skill-name-read-as-boolean
    kind: bug
    sdk: python
    severity: low
    title: Python cannot load a skill named on
    python: Skips it, and says that it has no name.
    typescript: Loads it.
    reason: PyYAML reads YAML 1.1, in which on, off, yes and no are booleans. TypeScript's library reads 1.2.
    scenarios: [skills/word-as-name]

  - id: skills-warn-after-snapshot
    kind: open
    severity: low
    title: After a session snapshot is loaded, only Python warns that its list of skills is gone
    python: Restores the plugin's state without the system prompt, warns, and adds the list again.
    typescript: Restores both, and replaces the list.
    reason: The system prompt is in TypeScript's session preset and not in Python's.
    scenarios: [skills/snapshot]
