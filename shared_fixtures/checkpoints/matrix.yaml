features:
  - id: checkpoints
    title: Checkpoints
    behaviours:
      - id: boundaries
        title: A checkpointing agent pauses before and after each batch of tools
        scenarios: [checkpoints/text-turn, checkpoints/cycle, checkpoints/restart]
      - id: precedence
        title: A cancel or an interrupt wins over a checkpoint
        scenarios: [checkpoints/cancel-wins, checkpoints/interrupt-wins]
      - id: stored
        title: A stored checkpoint is checked before the agent goes on from it
        scenarios: [checkpoints/stored, checkpoints/stored-refused]

gaps:
  - id: checkpoint-asks-again
    kind: deviation
    severity: medium
    title: TypeScript asks the model again after an afterModel checkpoint
    reason: >-
      TypeScript's Agent._stream adds a tool use to history only with its results, so the checkpoint has nothing
      to go on from. Its checkpoint module documents this as a difference from Python.
    python: Keeps the tool use in history, and runs it on resume.
    typescript: Keeps nothing, and runs whatever the model asks for the second time.
    scenarios: [checkpoints/cycle, checkpoints/restart]

  - id: unknown-keys-as-set
    kind: open
    severity: low
    title: Python logs a checkpoint's unknown keys as a set
    python: Logs unknown_keys=<{'worker'}>.
    typescript: Logs unknown_keys=<worker>.
    reason: Python's Checkpoint.from_dict formats the set itself, where TypeScript's fromJSON joins the keys.
    scenarios: ['checkpoints/stored[unknown-key]']
