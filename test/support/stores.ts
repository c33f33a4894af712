import { onTestFinished } from 'vitest'
import { startPostgres } from './postgres.ts'
import { postgresBin } from './requirements.ts'
import { Workspace } from './tonemark.ts'

export const DATABASES = postgresBin ? ['embedded', 'PostgreSQL'] : ['embedded']

/** A workspace that lasts as long as the test, and whose processes end with it. */
export function testWorkspace(env: Record<string, string> = {}) {
  const workspace = new Workspace(env)
  onTestFinished(() => workspace.killAll().then(() => workspace.remove()))
  return workspace
}

export async function testPostgres() {
  const postgres = await startPostgres()
  onTestFinished(postgres.stop)
  return postgres
}

/** On a blank store of one of `DATABASES`. */
export async function workspaceOn(database: string) {
  if (database === 'embedded') return testWorkspace()
  return testWorkspace({ DATABASE_URL: await (await testPostgres()).createDatabase('tonemark') })
}
