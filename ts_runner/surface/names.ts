/** Writes the names in the SDK whose folder is given, from its declarations or, in a checkout, from its source. */

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join, relative } from 'node:path'
import type * as TS from 'typescript'
import type { Any, Json } from '../values.ts'

const [folder, out, compiler] = process.argv.slice(2) as [string, string, string]
const ts: typeof TS = createRequire(import.meta.url)(compiler)
const { SymbolFlags: Is } = ts

function entryPoints(): [string, string][] {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const leaves = (one: Any): string[] => (typeof one === 'string' ? [one] : Object.values(one ?? {}).flatMap(leaves))
  return Object.entries(manifest.exports).flatMap(([path, target]) => {
    const scripts = leaves(target).filter((one) => one.endsWith('.js'))
    const files = scripts.map((script) => {
      const source = join(folder, script.replace(/^(\.\/)?dist\/(src\/)?/, 'src/').replace(/js$/, 'ts'))
      const declared = join(folder, script.replace(/js$/, 'd.ts'))
      return existsSync(declared) ? declared : source
    })
    return files.map((file): [string, string] => [manifest.name + path.slice(1), file])
  })
}

const entries = entryPoints()
const options = { strict: true, types: [], lib: ['lib.es2022.d.ts'], module: ts.ModuleKind.NodeNext }
const host = ts.createCompilerHost(options)
// Other packages are left unread: that is most of the time, and the surface would depend on which are installed.
host.resolveModuleNameLiterals = (names, from) =>
  names.map(({ text }) =>
    text.startsWith('.') ? ts.resolveModuleName(text, from, options, host) : { resolvedModule: undefined },
  )
const roots = entries.map(([, file]) => file)
const program = ts.createProgram(roots, options, host)
const checker = program.getTypeChecker()
const items: Json = {}
// The name of a parameter that holds options. The compiler numbers one that is destructured.
const BAG = /(opt(ion)?s|config|data|params|args|init)$|^__?\d/i
// `type` only tells the members of a union apart.
const IDIOM = new Set(['type', 'toJSON', 'fromJSON', 'toString'])

const declarationOf = (symbol: TS.Symbol): Any => symbol.valueDeclaration ?? symbol.declarations?.[0]
const tagged = (symbol: TS.Symbol, tag: string) =>
  !!symbol.declarations?.every((one) => ts.getJSDocTags(one).some(({ tagName }) => tagName.text === tag))

function fileOf(symbol: TS.Symbol): string {
  const file = relative(folder, declarationOf(symbol)?.getSourceFile().fileName ?? '..')
  return file.startsWith('..') ? '' : file.replace(/^(dist\/)?(src\/)?/, '').replace(/\.d\.ts$/, '.ts')
}

function isPublic(symbol: TS.Symbol): boolean {
  if (!fileOf(symbol) || /^[_#]/.test(symbol.name) || tagged(symbol, 'internal')) return false
  return !(ts.getCombinedModifierFlags(declarationOf(symbol)) & ts.ModifierFlags.Private)
}

function add(name: string, kind: string, symbol: TS.Symbol, more: Json = {}): void {
  items[name] ??= { kind, file: fileOf(symbol), deprecated: tagged(symbol, 'deprecated'), ...more }
}

const alternatives = (type: TS.Type) => (type.isUnion() ? type.types : [type])
const propertiesOf = (type: TS.Type) => alternatives(type).flatMap((one) => one.getProperties().filter(isPublic))

/** Only those written in place: a named union has its own. */
function addValues(owner: string, node: TS.Node | undefined, symbol: TS.Symbol): void {
  if (node && ts.isUnionTypeNode(node)) for (const one of node.types) addValues(owner, one, symbol)
  else if (node && ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal))
    add(`${owner}=${node.literal.text}`, 'value', symbol, { deprecated: false })
}

/** The types whose fields are listed as options, and so not once more. */
const spread = new Set<TS.Symbol | undefined>()

/** Outside a constructor, a parameter that must be given needs no counterpart: no caller writes its name. */
function addOptions(owner: string, signatures: readonly TS.Signature[], every: boolean): void {
  for (const { parameters } of signatures)
    for (const parameter of parameters) {
      const type = checker.getTypeOfSymbol(parameter).getNonNullableType()
      const isBag = parameter === parameters.at(-1) && BAG.test(parameter.name)
      const fields = isBag ? propertiesOf(type) : []
      if (isBag) spread.add(type.aliasSymbol ?? type.symbol)
      const minor = !(isBag || every || checker.isOptionalParameter(declarationOf(parameter)))
      for (const option of isBag ? fields : [parameter]) {
        add(`${owner}(${option.name})`, 'option', option, { minor })
        addValues(`${owner}(${option.name})`, declarationOf(option).type, option)
      }
    }
}

/** What an exported base has is compared there. An interface only describes its implementations. */
function exportedBases(symbol: TS.Symbol): TS.Type[] {
  const clauses: TS.HeritageClause[] = symbol.declarations?.flatMap((one: Any) => one.heritageClauses ?? []) ?? []
  const extended = clauses.filter((clause) => clause.token === ts.SyntaxKind.ExtendsKeyword)
  const bases = extended.flatMap((clause) => clause.types.map((one) => checker.getTypeAtLocation(one)))
  return bases.flatMap((base) => (exported.has(base.symbol) ? [base] : base.symbol ? exportedBases(base.symbol) : []))
}

function caughtAs(symbol: TS.Symbol): string[] {
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? []
  return bases.flatMap(({ symbol: base }) => (base?.name.endsWith('Error') ? [base.name, ...caughtAs(base)] : []))
}

function addMembers(owner: string, symbol: TS.Symbol): void {
  const type = checker.getDeclaredTypeOfSymbol(symbol)
  const isClass = !!(symbol.flags & Is.Class)
  const isEvent = isClass && owner.endsWith('Event')
  const statics = isClass ? checker.getTypeOfSymbol(symbol) : undefined
  const inherited = new Set(exportedBases(symbol).flatMap((base) => base.getProperties().map((one) => one.name)))
  for (const member of [...propertiesOf(type), ...(statics ? propertiesOf(statics) : [])]) {
    const name = `${owner}.${member.name}`
    let kind = isEvent || !isClass ? 'field' : 'attribute'
    if (member.flags & Is.Method) kind = 'method'
    else if (member.flags & Is.Accessor && !items[`${owner}(${member.name})`]) kind = 'property'
    if (inherited.has(member.name) || spread.has(symbol) || type.isUnion() || IDIOM.has(member.name)) kind = 'attribute'
    add(name, kind, member, { minor: kind === 'attribute' })
    if (kind === 'field') addValues(name, declarationOf(member).type, member)
    if (member.flags & Is.Method && owner === 'Agent')
      addOptions(name, checker.getTypeOfSymbol(member).getCallSignatures(), false)
  }
}

function addExport(name: string, symbol: TS.Symbol, modules: string[]): void {
  const type = symbol.flags & Is.Value ? checker.getTypeOfSymbol(symbol) : undefined
  const isFunction = !!type?.getCallSignatures().length
  const kind = symbol.flags & (Is.Class | Is.Enum) ? 'class' : isFunction ? 'function' : type ? 'constant' : 'type'
  add(name, kind, symbol, { modules, minor: kind === 'type', bases: kind === 'class' ? caughtAs(symbol).sort() : [] })
  const isConstructed = kind === 'class' && !/(Event|Error)$/.test(name)
  if (type) addOptions(name, isConstructed ? type.getConstructSignatures() : type.getCallSignatures(), isConstructed)
  if (!(symbol.flags & (Is.TypeAlias | Is.Enum))) return
  for (const one of alternatives(checker.getDeclaredTypeOfSymbol(symbol)))
    if (one.isStringLiteral()) add(`${name}=${one.value}`, 'value', symbol, { deprecated: false })
  addValues(name, declarationOf(symbol).type, symbol) // `| string` hides them from the checker
}

const exported = new Map<TS.Symbol, Map<string, string[]>>()
for (const [module, file] of entries) {
  const source = program.getSourceFile(file)
  if (!source) throw new Error(`${module} has neither declarations nor source: ${file} is missing.`)
  const namespace = checker.getSymbolAtLocation(source)
  for (const alias of namespace ? checker.getExportsOfModule(namespace) : []) {
    const symbol = alias.flags & Is.Alias ? checker.getAliasedSymbol(alias) : alias
    if (!isPublic(symbol)) continue
    const names = exported.get(symbol) ?? new Map()
    exported.set(symbol, names.set(alias.name, [...new Set([...(names.get(alias.name) ?? []), module])]))
  }
}
const shortest = (modules: string[]) => modules.toSorted((a, b) => a.length - b.length)[0]
const nearest = (modules: string[]) => shortest(modules).split('/').slice(2)
const all = [...exported].flatMap(([symbol, names]) => [...names].map(([name, modules]) => ({ symbol, name, modules })))
all.sort((a, b) => nearest(a.modules).length - nearest(b.modules).length)
for (const one of all) {
  if (items[one.name]) one.name = [...nearest(one.modules), one.name].join('/')
  addExport(one.name, one.symbol, one.modules)
}
for (const { name, symbol } of all)
  if (symbol.flags & (Is.Class | Is.Interface | Is.TypeAlias)) addMembers(name, symbol)
writeFileSync(out, JSON.stringify(items))
