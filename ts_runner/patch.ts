/** JSON Patch's add, remove and replace (RFC 6902). A runner has no dependency but its SDK. */

import { ScriptFault } from './errors.ts'
import { type Any, isObject, type Json, revived } from './values.ts'

export function applyEdit(document: Json, edit: Json): void {
  const parts: string[] = edit.path.split('/').slice(1)
  const parents = parts.map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'))
  const last = parents.pop() ?? ''
  let holder: Any = document
  for (const part of parents) holder = holder[keyOf(holder, part, edit, false)]
  const key = keyOf(holder, last, edit, edit.op === 'add')
  if (Array.isArray(holder)) {
    holder.splice(Number(key), edit.op === 'add' ? 0 : 1, ...(edit.op === 'remove' ? [] : [revived(edit.value)]))
  } else if (edit.op === 'remove') {
    delete holder[key]
  } else {
    // Not an assignment, which would treat a key named __proto__ as the prototype.
    Object.defineProperty(holder, key, { value: revived(edit.value), enumerable: true, configurable: true })
  }
}

function keyOf(holder: Any, part: string, edit: Json, adding: boolean): string | number {
  if (isObject(holder) && (adding || Object.hasOwn(holder, part))) return part
  if (Array.isArray(holder)) {
    const index = part === '-' ? holder.length : /^\d+$/.test(part) ? Number(part) : -1
    if (index >= 0 && index < holder.length + Number(adding)) return index
  }
  throw new ScriptFault(`The saved state has nothing at ${edit.path} to ${edit.op}.`)
}
