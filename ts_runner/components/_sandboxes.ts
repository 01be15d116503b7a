/** Sandboxes of a user's own kind. They answer each command from the script, and start no process. */

import { Agent, PosixShellSandbox, SandboxAbortError, SandboxTimeoutError } from '@strands-agents/sdk'
import type { Any, Json } from '../values.ts'
import { given } from './_callbacks.ts'
import type { Files } from './_files.ts'

type Answer = (command: string, options?: Json) => Json

/** Each of the SDK's classes leaves the running of a command to this one method. */
export async function buildSandbox(settings: Json, files: Files, answer: Answer, model: Any): Promise<Any> {
  const scripted = (Base: Any): Any => {
    if ('process' in settings) return Base // which is scripted in its place
    return class extends Base {
      async *executeStreaming(command: string, options?: Json): AsyncGenerator<Any> {
        const { stdout = '', stderr = '', exitCode = 0, ends } = answer(command, options)
        yield { type: 'streamChunk', data: stdout, streamType: 'stdout' }
        if (ends === 'timeout') throw new SandboxTimeoutError(options?.timeout, stdout, stderr)
        if (ends === 'abort') throw new SandboxAbortError()
        if (!ends) yield { type: 'executionResult', exitCode, stdout, stderr, outputFiles: [] }
      }
    }
  }
  if (settings.sandbox === 'posix') return new (scripted(PosixShellSandbox))()
  if (settings.sandbox === 'docker') {
    const { DockerSandbox } = await import('@strands-agents/sdk/sandbox/docker')
    return new (scripted(DockerSandbox))({ container: 'box', workingDir: '/work', ...given(settings, 'user') })
  }
  if (settings.sandbox === 'ssh') {
    const { SshSandbox } = await import('@strands-agents/sdk/sandbox/ssh')
    const options = given(settings, 'sshOptions', 'port', 'allowUnknownHosts')
    return new (scripted(SshSandbox))({ host: 'box.invalid', workingDir: '/work', ...options })
  }
  // The class of the host's environment is not exported: it is what an agent has by default.
  return new (scripted(Folder))(files, new Agent({ model }).sandbox)
}

/** The SDK's own access to the host's files, kept to the scenario's folder. */
abstract class Folder extends PosixShellSandbox {
  readonly #files: Files
  readonly #host: Any

  constructor(files: Files, host: Any) {
    super()
    this.#files = files
    this.#host = host
  }

  override readFile(path: string): Promise<Uint8Array> {
    return this.#host.readFile(this.#files.path(path))
  }

  override writeFile(path: string, content: Uint8Array): Promise<void> {
    return this.#host.writeFile(this.#files.path(path), content)
  }

  override removeFile(path: string): Promise<void> {
    return this.#host.removeFile(this.#files.path(path))
  }

  override listFiles(path: string): Promise<Any[]> {
    return this.#host.listFiles(this.#files.path(path))
  }
}
