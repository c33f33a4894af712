import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

/** This file is at one depth in the source and at another in the bundle. */
function findRoot(folder: string): string {
  if (existsSync(join(folder, 'prisma', 'schema'))) return folder
  if (dirname(folder) === folder) throw new Error('The installation has no prisma folder.')
  return findRoot(dirname(folder))
}

const root = findRoot(dirname(fileURLToPath(import.meta.url)))

/** A path inside the installed package or the checkout. */
export const packagePath = (...path: string[]): string => join(root, ...path)

export const packageFacts = (): { version: string; description: string } =>
  JSON.parse(readFileSync(packagePath('package.json'), 'utf8'))
