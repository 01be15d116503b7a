changes:
  - id: message-strategy-saves-pause
    title: Save a pause when the session saves on each message (TypeScript 1.11.2)
    sdk: typescript
    link: https://github.com/strands-agents/harness-sdk/issues/2474

features:
  - id: sessions
    title: Sessions and snapshots
    behaviours:
      - id: restore
        title: A new agent goes on with the history and state that the old one saved
        scenarios:
          - sessions/round-trip
          - sessions/content
          - sessions/many-restarts
          - sessions/empty-session
          - sessions/initial-values
          - sessions/deleted-key
          - sessions/system-prompt
      - id: when-saved
        title: What an invocation did is saved however it ends
        scenarios: [sessions/saved-after-error, sessions/state-set-at-the-end, sessions/saved-on-each-message]
      - id: paused
        title: A pause is saved whichever way the session saves
        changes: [message-strategy-saves-pause]
        scenarios: [sessions/paused-saving-on-messages]
      - id: managed-history
        title: A restart brings back the history as the conversation manager left it
        scenarios:
          - sessions/window
          - sessions/window-zero
          - sessions/summary
          - sessions/truncated-result
          - sessions/summariser-unused
      - id: repair
        title: A saved tool use with no result does not break the restored conversation
        scenarios: [sessions/unanswered-tool-use]
      - id: before-first-invocation
        title: State that an agent was built with is in its session before the first invocation
        scenarios: [sessions/restart-before-invocation]
      - id: emptied-history
        title: After a restart with an empty window, new messages are stored last
        scenarios: [sessions/restart-after-emptied-history]
      - id: history-of-snapshots
        title: Immutable snapshots are taken, listed, restored and deleted
        scenarios:
          - sessions/snapshots-listed
          - sessions/snapshot-restored
          - sessions/saved-on-trigger
          - sessions/saved-by-hand
          - sessions/deleted
          - sessions/snapshot-unknown
          - sessions/snapshot-id-invalid
      - id: snapshot-fields
        title: A snapshot holds the fields that were asked for, and loading it changes only those
        scenarios:
          - sessions/snapshot-fields
          - sessions/snapshot-without-messages
          - sessions/snapshot-fields-invalid
          - sessions/snapshot-foreign
      - id: damaged
        title: A session that cannot be read is an error, and not an empty start
        scenarios: [sessions/cut-short]
      - id: repair-pairs
        title: A restored history has exactly one result for each tool use
        scenarios: [sessions/repair, sessions/repair-snapshot]
      - id: bytes-and-redactions
        title: A session saves bytes in a paused batch, and keeps nothing that a guardrail has redacted
        scenarios: [sessions/paused-with-bytes, sessions/redacted, sessions/redacted-before-prefill]
      - id: storages
        title: A session works on each kind of storage that its manager takes
        scenarios:
          - sessions/storage-kinds
          - sessions/storage-layout
          - sessions/storage-none
          - sessions/file-ignores-storage
          - sessions/new-folder
          - sessions/bidi-strategy-unknown
          - sessions/detached-without-storage
      - id: ids
        title: A session id that could name another folder is refused
        scenarios:
          - sessions/id-invalid
          - sessions/id-with-capitals
          - sessions/strategy-unknown
          - sessions/team-id-invalid-in-file
      - id: trigger-fails
        title: A snapshot trigger that throws does not lose the turn
        scenarios: [sessions/trigger-throws]
      - id: damaged-files
        title: A saved file that cannot be used is refused, and not replaced with an empty session
        scenarios:
          - sessions/unusable
          - sessions/folder-in-the-way
          - sessions/save-fails
          - sessions/team-unusable
          - sessions/team-restore-retried
          - sessions/newer-block-in-file
          - sessions/messages-removed
      - id: stray-files
        title: A stray copy among a session's files is not taken for part of it
        scenarios: [sessions/stray-snapshot, sessions/stray-message]
      - id: private-files
        title: A session's files are private, and links among them are not followed
        scenarios: [sessions/link-read, sessions/modes, sessions/open-folder]
      - id: deleted-files
        title: A session that is deleted is gone
        scenarios:
          - sessions/file-deleted
          - sessions/deleted-twice
          - sessions/state-file-removed
          - sessions/redacted-file-removed
      - id: changed-application
        title: A session is restored into an application that has changed
        scenarios:
          - sessions/seeded-again
          - sessions/manager-changed
          - sessions/stateful-restored
          - sessions/stateful-with-messages
          - sessions/older-agent-file
      - id: archive
        title: The context manager's archive is saved and deleted with the session
        scenarios:
          - sessions/archive-deleted
          - sessions/archive-without-manager
          - sessions/archive-storage-changed
          - sessions/archive-storage-kept
          - sessions/archive-damaged
          - sessions/log-with-context-manager
          - sessions/archive-in-triggered-snapshot
          - sessions/archive-left-behind
          - sessions/archive-empty
      - id: what-is-written
        title: Each save writes what has changed, in the form that stored sessions have
        scenarios:
          - sessions/written
          - sessions/redacted-after-restart
          - sessions/redacted-first-message
          - sessions/snapshot-preset-unknown
          - sessions/saves-in-order
          - sessions/saved-after-overflow
          - sessions/files-written
      - id: inner-turn-lost
        title: An inner agent's paused turn that cannot be restored is not taken for done
        scenarios: [sessions/inner-turn-lost]
      - id: own-ids
        title: An agent's or team's id that could name another folder is refused
        scenarios: [sessions/team-id-invalid, sessions/agent-id-invalid]
      - id: system-prompt-changed
        title: A snapshot puts the system prompt back as it was
        scenarios: [sessions/snapshot-without-system-prompt]
      - id: summarised-twice
        title: A restart after two summaries brings back the history as it was
        scenarios: [sessions/summarised-twice]
      - id: own-storage
        title: A user's own storage is read and written no more than the session needs
        scenarios:
          - sessions/own-storage
          - sessions/own-storage-team
          - sessions/own-repository
          - sessions/own-repository-team
      - id: same-manager
        title: One manager does not mix up two agents or teams of the same id
        scenarios: [sessions/same-manager, sessions/same-manager-team]
      - id: repository
        title: Python's file session keeps the contract of a repository
        scenarios: [sessions/repository-reads, sessions/repository-updates, sessions/repository-redacts]

gaps:
  - id: saved-before-other-hooks
    kind: bug
    sdk: typescript
    severity: medium
    title: TypeScript saves the session before the window is applied and before afterInvocation hooks run
    reason: >-
      TypeScript's Agent registers SessionManager after the conversation manager and the user's hooks, and
      AfterInvocationEvent runs callbacks in reverse. Python's Agent registers it first, and applies the window before
      the event. It shows with the default, saveLatestOn set to invocation, and for hooks of the default order that were
      added before the first invocation.
    python: Saves last, so a restored agent holds what the old one held.
    typescript: Saves first, so dropped messages come back after a restart, and state that such a hook sets is lost.
    scenarios: [sessions/state-set-at-the-end, 'sessions/window[file]']
  - id: file-session-is-a-log
    kind: open
    severity: medium
    title: Python's file session keeps each message as it was first added
    reason: >-
      Python's RepositorySessionManager.append_message writes a message once, and sync_agent saves only a count
      of removed messages. TypeScript's SessionManager, like Python's SnapshotSessionManager, writes a whole snapshot.
    python: >-
      Keeps summarised messages on disk and skips them on load, but brings a truncated result back at full length.
    typescript: Saves history as it stands.
    scenarios: ['sessions/summary[file]', 'sessions/truncated-result[file]']

  - id: new-session-unsaved
    kind: open
    severity: low
    title: Only Python's file session holds an agent that has not yet been invoked
    python: Writes the agent's state and messages when it is built.
    typescript: Writes nothing until an invocation ends.
    reason: >-
      Python's RepositorySessionManager.initialize creates the agent's record at once. TypeScript's SessionManager saves
      only on its events.
    scenarios: [sessions/restart-before-invocation]

  - id: stored-messages-overwritten
    kind: bug
    sdk: python
    severity: medium
    title: Python's deprecated file session overwrites its oldest messages after a restart with an empty history
    python: Numbers new messages from zero again, so they replace stored ones and are not restored.
    typescript: Stores each state whole.
    reason: >-
      RepositorySessionManager.initialize takes the latest message from those that it restores. If the window has
      removed them all there is none, and append_message starts at index 0. It takes a window of zero and a manager
      built on RepositorySessionManager. SnapshotSessionManager, which replaces those, stores each state whole.
    scenarios: ['sessions/restart-after-emptied-history[file]']

  - id: snapshot-bytes-not-json
    kind: bug
    sdk: python
    severity: medium
    title: A Python snapshot that holds an image or a document cannot be stored as JSON
    python: json.dumps(snapshot.to_dict()) raises TypeError.
    typescript: Holds the bytes as base64, and restores them.
    reason: >-
      The snapshots guide and Snapshot.to_dict promise plain JSON, but Agent.take_snapshot copies the messages with their
      bytes. It shows once the history holds any bytes and the user stores the snapshot. SnapshotSessionManager encodes
      them itself, and a snapshot that stays in memory is not affected.
    scenarios: ['sessions/content[snapshot]']

  - id: restored-history-not-mended
    kind: bug
    sdk: both
    severity: medium
    title: Only Python's deprecated session managers mend a restored history whose tool uses and results do not pair up
    python: >-
      Its file session rebuilds the results and drops stray ones, with a warning. SnapshotSessionManager sends them as
      they were saved.
    typescript: Sends the history as it was saved on every later prompt, which providers reject.
    reason: >-
      Python's RepositorySessionManager.initialize calls _fix_broken_tool_use. Its SnapshotSessionManager and
      TypeScript's SessionManager load the snapshot as it is. It shows when the saved messages were unpaired, as after a
      prompt that is a list of messages.
    link: https://github.com/strands-agents/harness-sdk/issues/2296
    scenarios: [sessions/repair, sessions/repair-snapshot]

  - id: damaged-snapshot-error
    kind: open
    severity: low
    title: A damaged snapshot is a session error only in TypeScript
    python: Raises SnapshotException, which is no SessionException.
    typescript: Throws SessionError.
    reason: Python's SnapshotSessionManager reports what it cannot parse with the snapshot module's own exception.
    scenarios: ['sessions/cut-short[snapshot]']

  - id: manager-state-in-snapshot
    kind: open
    severity: low
    title: Only Python's snapshot holds the conversation manager's state
    python: The session preset has the field conversation_manager_state.
    typescript: Has no such field.
    reason: >-
      Python's managers count the messages that they have removed, and keep their summary. TypeScript's keep everything
      in the messages.
    scenarios: [sessions/snapshot-without-messages]

  - id: session-id-lower-case
    kind: open
    severity: medium
    title: TypeScript refuses a session id with capitals
    python: Takes any id without a path separator.
    typescript: Takes only lower-case letters, digits, hyphens and underscores, so a ULID is refused.
    reason: TypeScript's validateIdentifier has a list of allowed characters, and Python's only rules out paths.
    scenarios: [sessions/id-with-capitals]

  - id: session-settings-unchecked
    kind: open
    severity: low
    title: TypeScript builds a session manager from settings that cannot work
    python: Raises as the manager or the team is built.
    typescript: >-
      Takes any strategy, and saves after each invocation. A team without storage throws when it is first invoked.
    reason: >-
      TypeScript's constructor leaves strategies to the type checker, and a team starts its plugins on first use.
    scenarios: [sessions/strategy-unknown, sessions/storage-none]

  - id: trigger-error-raised
    kind: open
    severity: medium
    title: A snapshot trigger that throws fails the invocation only in TypeScript
    python: Logs it, saves the latest snapshot, and returns the result.
    typescript: Throws it. If the session saves only on the trigger, the turn is not saved.
    reason: >-
      Python's _save_on_completion catches the trigger's exception. TypeScript's _onAfterAgentInvocation does not.
    scenarios: [sessions/trigger-throws]

  - id: saved-shape-unchecked
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript does not check the shape of a saved snapshot
    python: >-
      Raises an error for a snapshot that is no object or has no data. It warns of an unreadable archive, and goes on.
    typescript: >-
      Starts empty from a file that holds null, and crashes with a TypeError where the data or the entries of the
      archive are missing.
    reason: >-
      It shows with a file that is valid JSON and no whole snapshot. TypeScript's restoreSnapshot uses whatever
      JSON.parse gives.
    scenarios: ['sessions/unusable[null]', 'sessions/unusable[no-data]', sessions/archive-damaged]

  - id: failed-restore-not-retried
    kind: lag
    sdk: typescript
    severity: high
    title: After one failed read, a TypeScript team starts empty and saves over its session
    python: Tries the restore again on the next invocation.
    typescript: Never reads the session again, so an answer finds no interrupt and a new task replaces what was saved.
    reason: >-
      It shows when a graph or swarm is invoked again after its storage failed once. TypeScript's
      _onBeforeMultiAgentInvocation marks the team as restored before it reads.
    link: https://github.com/strands-agents/harness-sdk/pull/4663
    versions: {typescript: "<1.20.0"}
    unverified: The bound comes from the changelog; 1.20.0 has not been run.
    scenarios: [sessions/team-restore-retried]

  - id: stray-snapshot-listed
    kind: bug
    sdk: typescript
    severity: low
    title: TypeScript lists a stray file as a snapshot
    python: Lists only ids that are UUIDs of version 7.
    typescript: Lists any snapshot_*.json, under an id that its own startAfter refuses.
    reason: >-
      It shows when another file lies among the immutable snapshots. TypeScript's listSnapshotIds checks the name only
      against SNAPSHOT_REGEX.
    link: https://github.com/strands-agents/harness-sdk/pull/4199
    scenarios: [sessions/stray-snapshot]

  - id: session-files-unguarded
    kind: open
    sdk: typescript
    severity: medium
    title: Only Python keeps a session's files from other users
    python: >-
      Makes files and folders for the owner alone, and warns of a storage folder that others can enter. Its file session
      refuses a link.
    typescript: >-
      Leaves their modes to the umask, so that any user can usually read them. Its FileStorage reads through a link.
    reason: TypeScript's FileStorage and LocalFileStorage pass no mode to mkdir and writeFile, and look at none.
    link: https://github.com/strands-agents/harness-sdk/pull/2937
    scenarios: [sessions/modes, sessions/open-folder, 'sessions/link-read[state]', 'sessions/link-read[message]']

  - id: file-session-strict
    kind: open
    severity: low
    title: Python's file session minds files that are missing or stray
    python: >-
      Raises SessionException on deleting a session that is gone, saving an agent whose file is gone, or restoring one
      whose folder of messages is gone. It warns of a stray message file.
    typescript: Deletes nothing, writes the file anew, starts empty, and never looks at other files.
    reason: >-
      Python's FileSessionManager is a repository, whose records must exist to be changed. TypeScript's FileStorage
      reads and writes one snapshot.
    scenarios: ['sessions/deleted-twice[file]', sessions/state-file-removed, sessions/stray-message]

  - id: session-tied-to-manager
    kind: open
    severity: medium
    title: Python cannot open a session under another conversation manager
    python: >-
      Raises "Invalid conversation manager state." as the agent is built, also when a context manager has been taken
      away.
    typescript: Restores the history.
    reason: >-
      Python saves the manager's class name with its state, and restore_from_session refuses another. TypeScript saves
      neither.
    scenarios: [sessions/manager-changed, sessions/archive-without-manager]

  - id: stateful-discard-warned
    kind: open
    severity: low
    title: Only Python warns that it discards restored messages for a stateful model
    python: Logs a warning.
    typescript: Logs it at debug level.
    reason: The two managers log the same line at different levels.
    scenarios: [sessions/stateful-with-messages]

  - id: unknown-preset-crashes
    kind: bug
    sdk: python
    severity: low
    title: Python crashes on an unknown snapshot preset
    python: Raises a bare KeyError.
    typescript: Throws an error that lists the presets.
    reason: >-
      It shows when take_snapshot gets a preset that does not exist. Python's resolve_snapshot_fields checks the fields,
      and looks the preset up unchecked.
    scenarios: [sessions/snapshot-preset-unknown]

  - id: file-session-refuses-context-manager
    kind: open
    severity: low
    title: Only Python refuses its deprecated file session beside a context manager
    python: Raises ValueError as the agent is built.
    typescript: Builds it.
    reason: >-
      Python's Agent refuses any RepositorySessionManager there, since it writes each message once. TypeScript's
      FileStorage holds whole snapshots.
    scenarios: [sessions/log-with-context-manager]

  - id: unused-storage-warned
    kind: open
    severity: low
    title: Only Python warns that a file session does not use the agent's storage
    python: Warns, and saves in the manager's own folder.
    typescript: Saves in the manager's own folder.
    reason: >-
      Python's RepositorySessionManager.initialize looks at agent.storage. TypeScript's SessionManager does only if it
      has no storage of its own.
    scenarios: [sessions/file-ignores-storage]

  - id: repository-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python's file session can be used as a repository
    python: FileSessionManager reads and changes single records, such as one message.
    typescript: Has no SessionRepository. Its storages hold whole snapshots.
    reason: The repository predates snapshots, and Python has deprecated it.
    scenarios: ["sessions/repository-*"]

  - id: bidi-saving-python-only
    kind: lag
    sdk: typescript
    severity: low
    title: Only Python's session manager has a strategy for bidirectional agents
    python: Takes bidi_agent_save_latest_on, and checks it.
    typescript: Has no such option.
    reason: TypeScript has no bidirectional agent.
    scenarios: [sessions/bidi-strategy-unknown]

  - id: detached-delete-keeps-archive
    kind: open
    severity: low
    title: A TypeScript manager that no agent has leaves the archive of a session that it deletes
    python: Deletes the archive's keys from the manager's storage.
    typescript: Deletes only the snapshots, so the archived messages stay on disk.
    reason: >-
      TypeScript's _deleteStashData knows only the archive of an agent that it has been given. Python's
      _delete_archive_data falls back to the session's prefix.
    scenarios: [sessions/archive-left-behind]

  - id: team-restored-once-per-id
    kind: open
    severity: low
    title: A snapshot session's manager does not restore a second team with the same id
    python: >-
      Its SnapshotSessionManager starts that team empty, so a pause cannot be resumed. Its file session restores it.
    typescript: Starts that team empty, on either storage.
    reason: >-
      Both managers remember the ids that they have restored, and not the teams. It shows when one manager is given to a
      team that is built again.
    scenarios: [sessions/same-manager-team]

  - id: agent-id-unique-in-file-session
    kind: open
    severity: low
    title: Python's file session refuses a second agent with the same id
    python: Raises SessionException as that agent is built on the same manager.
    typescript: Restores the session into it.
    reason: >-
      RepositorySessionManager.initialize numbers messages by the agent's id. The snapshot managers keep nothing for an
      agent.
    scenarios: ["sessions/same-manager[file]"]
