features:
  - id: state
    title: Agent state
    behaviours:
      - id: values
        title: State holds any JSON value unchanged, and refuses what JSON cannot hold
        scenarios: [state/value, state/not-json]
      - id: keys
        title: Any name can be a key
        scenarios: [state/key, state/empty-key, state/delete, state/overwrite]
      - id: sharing
        title: Tools and hooks share one state, which lasts across invocations and is hidden from the model
        scenarios: [state/initial, state/hook-to-tool, state/across-invocations, state/survives-model-error]
      - id: invocation-state
        title: The state given to an invocation reaches its hooks and tools, and no other invocation
        scenarios: [state/invocation-state-hook, state/invocation-state-shared, state/invocation-state-agent-tool]
      - id: non-json-values
        title: A value that has no JSON form is refused, and the state stays as it was
        scenarios: [state/unwritable]
      - id: forms
        title: Settings can be given in each form that the guides show
        scenarios: [state/given-as-objects, state/given-as-lists]
      - id: tracked
        title: Every message of the history has an id
        scenarios: [state/first-messages-tracked]
      - id: keywords
        title: Python still takes the state of an invocation as keyword arguments
        scenarios: [state/keywords]

gaps:
  - id: first-messages-untracked
    kind: open
    severity: low
    title: Python gives an agent's first messages their tracking ids only once it is invoked
    reason: Python's Agent fills in missing ids as an invocation begins. TypeScript's Message makes one when it is built.
    python: Leaves the constructor's messages without one until the first invocation.
    typescript: Gives each an id at once.
    scenarios: [state/first-messages-tracked]
    rules:
      - {path: "**/history/*/trackingId", python: null}
  - id: non-json-state-converted
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript silently changes a state value that JSON cannot hold
    reason: >-
      TypeScript's deepCopyWithValidation refuses only functions, symbols and undefined, and keeps whatever JSON.stringify
      makes of the rest. Python's JSONSerializableDict stores the value itself, if json.dumps takes it.
    python: Refuses bytes, and keeps NaN as it is.
    typescript: Stores bytes as an object with numbered keys, and NaN as null.
    scenarios: ['state/not-json[bytes]', 'state/not-json[nan]']
  - id: nan-passes-validation
    kind: open
    severity: low
    title: Python lets NaN into state
    reason: JSONSerializableDict._validate_json_serializable calls json.dumps, which allows NaN by default.
    python: Stores it, although it is not JSON.
    typescript: Stores null; see non-json-state-converted.
    scenarios: ['state/not-json[nan]']
  - id: empty-key-accepted
    kind: open
    severity: low
    title: TypeScript accepts an empty state key
    reason: >-
      Python's JSONSerializableDict.set calls _validate_key. TypeScript's StateStore.set checks only the value.
    python: Refuses it.
    typescript: Stores the value.
    scenarios: [state/empty-key]
  - id: proto-key-lost
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript loses a value stored under __proto__
    reason: TypeScript's StateStore.set assigns into a plain object.
    python: Stores it like any other.
    typescript: Makes it the prototype of the store, so that it is never listed or saved.
    scenarios: ['state/key[proto]']

  - id: non-json-state-wording
    kind: open
    severity: low
    title: A tool that stores what JSON cannot hold is answered in other words
    python: Names the type of the whole value.
    typescript: Names the path to the part at fault, or passes on the words of JSON.stringify.
    reason: >-
      Python's _validate_json_serializable and TypeScript's deepCopyWithValidation each word their own error, which
      reaches the model as the tool's result.
    scenarios: [state/unwritable]
