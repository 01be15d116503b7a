features:
  - id: exceptions
    title: Tool exceptions and results
    behaviours:
      - id: hook-sees-exception
        title: The after-tool hook sees the tool's exception
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/hook-sees
          - exceptions/hook-sees-*
      - id: error-result
        title: By default the model gets an error result
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/default-*
      - id: rethrow
        title: A hook can rethrow the exception to stop the run
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-all
          - exceptions/rethrow-nothing-to-throw
          - exceptions/rethrow-stops-batch
          - exceptions/rethrow-no-further-tools
          - exceptions/rethrow-unknown-tool
      - id: rethrow-unexpected
        title: A hook can rethrow only unexpected kinds
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-expected
          - exceptions/rethrow-unexpected
          - exceptions/rethrow-expected-then-unexpected
          - exceptions/input-rethrow-except
      - id: after-rethrow
        title: The conversation stays usable after a rethrow
        changes: [tool-exceptions-in-hooks]
        scenarios:
          - exceptions/rethrow-history
          - exceptions/rethrow-next-request
          - exceptions/rethrow-restart
      - id: hook-throws
        title: An exception from a hook stops the run
        scenarios:
          - exceptions/hook-throws
          - exceptions/hook-throws-*
          - exceptions/guard-throws
      - id: cancel
        title: A hook can cancel a call or a batch
        scenarios:
          - exceptions/cancel-*
      - id: retry
        title: A hook can retry a call
        scenarios:
          - exceptions/retry-*
      - id: input-schema
        title: Input is validated against its schema
        scenarios:
          - exceptions/input-invalid
          - exceptions/input-valid
          - exceptions/input-not-object
          - exceptions/input-large-integer
      - id: input-not-json
        title: Input that is not JSON is reported to the model
        scenarios:
          - exceptions/input-not-json
          - exceptions/input-blank
      - id: return-values
        title: Every type of returned value reaches the model
        scenarios:
          - exceptions/return-*
