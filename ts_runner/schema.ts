/** A fixture's JSON Schema as the zod types that a user would write. */

import { z } from 'zod'
import type { Any, Json } from './values.ts'

const SIMPLE: Record<string, () => z.ZodType> = {
  string: z.string,
  integer: z.int,
  number: z.number,
  boolean: z.boolean,
  null: z.null,
}
const CONSTRAINTS = { minimum: 'min', maximum: 'max', minLength: 'min', maxLength: 'max' }

function typeOf(schema: Json): z.ZodType {
  if (schema.enum) return z.literal(schema.enum)
  if (Array.isArray(schema.type)) return z.union(schema.type.map((type) => typeOf({ ...schema, type })))
  if (schema.type === 'array') return z.array(typeOf(schema.items ?? {}))
  if (schema.type === 'object') return schema.properties ? objectOf(schema) : z.record(z.string(), z.unknown())
  return SIMPLE[schema.type]?.() ?? z.unknown()
}

function fieldOf(schema: Json, required: boolean): z.ZodType {
  let field: Any = typeOf(schema)
  for (const [keyword, method] of Object.entries(CONSTRAINTS)) {
    if (keyword in schema) field = field[method](schema[keyword])
  }
  if ('default' in schema) field = field.default(schema.default)
  else if (!required) field = field.optional()
  return 'description' in schema ? field.describe(schema.description) : field
}

export function outputSchema(schema: Json): z.ZodType {
  return 'description' in schema ? objectOf(schema).describe(schema.description) : objectOf(schema)
}

export function objectOf(schema: Json): z.ZodType {
  const properties = Object.entries<Json>(schema.properties ?? {})
  return z.object(
    Object.fromEntries(properties.map(([name, one]) => [name, fieldOf(one, schema.required?.includes(name))])),
  )
}
