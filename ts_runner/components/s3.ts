/** Keeps the agent's session in a bucket, and calls the SDK's S3 storage. */

import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Any, Json } from '../values.ts'
import { ask } from './_control.ts'
import { callStorage } from './_storage.ts'
import { Component } from './index.ts'

const CLIENT: string = '@aws-sdk/client-s3' // an optional package, which the type checker does not have

export class Played extends Component {
  readonly #place: Json = this.settings.typescript
  readonly #legacy = this.settings.legacyStorage || this.scene.script.agent.session === 'file'
  #classes: Json = {}
  #client: Any
  #storage: Any
  #step = 0

  override async start(): Promise<void> {
    this.scene.bucket = this
    process.env.AWS_ENDPOINT_URL_S3 = this.#place.url
    const credentials = { accessKeyId: 'parity', secretAccessKey: 'parity' }
    this.#client = new (await import(CLIENT)).S3Client({ region: 'us-east-1', credentials })
    if (this.#legacy) this.#classes.legacy = (await import('@strands-agents/sdk/session/s3-storage')).S3Storage
    if (!this.#legacy || this.settings.calls) {
      this.#classes.current = (await import('@strands-agents/sdk/storage')).S3Storage
    }
  }

  sessionStorage(): Any {
    if (!this.#legacy) return this.#newStorage()
    return { snapshot: new this.#classes.legacy({ bucket: this.#place.bucket, ...this.#options() }) }
  }

  override async configure(): Promise<void> {
    if (this.settings.calls) this.#storage = this.#newStorage()
  }

  override async observed(): Promise<Json> {
    const s3Calls = []
    for (const call of this.settings.calls ?? []) {
      if ((call.after ?? 0) === this.#step) s3Calls.push(await callStorage(this.scene, this.#storage, call))
    }
    this.#step += 1
    const [objects, s3Headers]: [Json[], string[]] = await ask(`${this.#place.url}/_parity/${this.#place.bucket}`)
    if ('session' in this.scene.script.agent) this.#copyToFolder(objects)
    return {
      s3Objects: objects.map(({ key, type }) => ({ key, type })),
      s3Calls,
      ...(s3Headers.length && { s3Headers }),
    }
  }

  override async close(): Promise<void> {
    delete process.env.AWS_ENDPOINT_URL_S3
    this.#client?.destroy()
  }

  #options(): Json {
    const { prefix, client = 'given' } = this.settings
    const s3Client = client === 'region' ? undefined : this.#client
    return { prefix, s3Client, region: client === 'given' ? undefined : 'eu-west-1' }
  }

  #newStorage(): Any {
    return new this.#classes.current(this.#place.bucket, this.#options())
  }

  /** What the SDK wrote is read from there, as for a session in files. */
  #copyToFolder(objects: Json[]): void {
    const depth = partsOf(this.settings.prefix ?? '').length
    rmSync(this.scene.folder, { recursive: true, force: true })
    mkdirSync(this.scene.folder)
    for (const { key, base64 } of objects) {
      if (key in (this.settings.objects ?? {}) || !key.endsWith('.json') || partsOf(key).includes('..')) continue
      const file = join(this.scene.folder, ...partsOf(key).slice(depth))
      mkdirSync(dirname(file), { recursive: true })
      writeFileSync(file, Buffer.from(base64, 'base64'))
    }
  }
}

function partsOf(key: string): string[] {
  return key.split('/').filter(Boolean)
}
