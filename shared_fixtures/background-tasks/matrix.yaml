features:
  - id: background-tasks
    title: Tools that run in the background
    behaviours:
      - id: delivery
        title: >-
          A background tool is acknowledged at once, and its result reaches the model before the invocation returns
        scenarios: [background-tasks/delivered]
      - id: hooks
        title: Hooks govern a background call as they do any other
        scenarios: [background-tasks/retried, background-tasks/bad-selection]
      - id: interrupts
        title: A background task that needs an answer pauses the agent
        scenarios: [background-tasks/interrupt]

gaps:
  - id: task-record-spelling
    kind: open
    title: A background task's fields are spelt in each SDK's own case, also to the model
    reason: >-
      Python's _BackgroundTasks and TypeScript's BackgroundTasks show the model their own task records, and build
      the management tool from their own parameter names. A prompt or a saved session cannot serve both.
    python: Uses task_id, tool_name and so on in the management tool, in delivered results and in state.
    typescript: Uses taskId, toolName and so on.
    scenarios: [background-tasks/delivered, background-tasks/retried]
