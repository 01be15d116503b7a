features:
  - id: tool-names
    title: Tool names
    behaviours:
      - id: error-result
        title: An invalid name gets an error result, and the loop goes on
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/corrected
          - tool-names/empty
          - tool-names/empty-beside-valid
          - tool-names/no-tools[invalid]
      - id: replaced-when-sent
        title: An invalid name stays in the history and is replaced when sent
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/invalid
          - tool-names/repeated
          - tool-names/next-prompt
          - tool-names/rest-unchanged
          - tool-names/seeded-history
      - id: replaced-after-restart
        title: An invalid name is stored as it was, and is replaced when sent after a restart
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/restart-session
          - tool-names/restart-snapshot
          - tool-names/paused-batch
      - id: borderline
        title: A name at the edge of the rule is valid
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/borderline
      - id: unknown
        title: An unknown name gets an error result and is sent unchanged
        scenarios:
          - tool-names/unknown
          - tool-names/no-tools[unknown]
          - tool-names/restart-unknown
      - id: mixed-batch
        title: Bad names do not disturb the rest of their batch
        changes: [invalid-tool-names]
        scenarios:
          - tool-names/mixed-batch
      - id: renamed
        title: A hook can change the name that a call uses
        scenarios:
          - tool-names/renamed
      - id: register-invalid
        title: A tool with an invalid name cannot be registered
        scenarios:
          - tool-names/register-invalid
      - id: register-clash
        title: Tools with clashing names cannot be registered
        scenarios:
          - tool-names/register-clash
          - tool-names/register-similar
