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

type Whole = () => z.ZodType // what `$ref` stands for

function typeOf(schema: Json, whole: Whole): z.ZodType {
  if (schema.offeredAs) return offeredAs(schema, whole)
  if (schema.form === 'enumClass') return z.enum(schema.enum)
  if (schema.$ref) return z.lazy(whole)
  if (schema.anyOf) return z.union(schema.anyOf.map((one: Json) => typeOf(one, whole)))
  if (schema.enum) return z.literal(schema.enum)
  if (Array.isArray(schema.type)) return z.union(schema.type.map((type) => typeOf({ ...schema, type }, whole)))
  if (schema.type === 'array') return z.array(typeOf(schema.items ?? {}, whole))
  if (schema.type !== 'object') return SIMPLE[schema.type]?.() ?? z.unknown()
  if (!schema.properties) return z.record(z.string(), typeOf(schema.additionalProperties || {}, whole))
  const object = objectOf(schema, whole)
  return schema.form === 'undescribed' && 'description' in schema ? object.describe(schema.description) : object
}

/** Checked as its type says, and described to the model by hand. */
function offeredAs({ offeredAs: offered, ...schema }: Json, whole: Whole): z.ZodType {
  const usual = typeOf(schema, whole)
  return z
    .unknown()
    .refine((value) => usual.safeParse(value).success)
    .meta(offered)
}

function fieldOf(schema: Json, required: boolean, whole: Whole): z.ZodType {
  let field: Any = typeOf(schema, whole)
  for (const [keyword, method] of Object.entries(CONSTRAINTS)) {
    if (keyword in schema) field = field[method](schema[keyword])
  }
  if ('default' in schema) field = field.default(schema.default)
  else if (!required) field = field.optional()
  return 'description' in schema ? field.describe(schema.description) : field
}

export function outputSchema(schema: Json): z.ZodType {
  const type = (schema.type === 'array' ? typeOf : objectOf)(schema, () => output)
  const output: z.ZodType = 'description' in schema ? type.describe(schema.description) : type
  return output
}

export function objectOf(schema: Json, whole: Whole = z.never): z.ZodType {
  const properties = Object.entries<Json>(schema.properties ?? {})
  return z.object(
    Object.fromEntries(properties.map(([name, one]) => [name, fieldOf(one, schema.required?.includes(name), whole)])),
  )
}
