import { Client } from '../../apps/api/src/cli/client.ts'
import { readServerFile } from '../../apps/api/src/cli/server-file.ts'
import { hashSecret, newSecret } from '../../apps/api/src/platform/auth/secrets.ts'
import { openPlatform, type Platform } from '../../apps/api/src/platform/platform.ts'
import type { Workspace } from './tonemark.ts'

/** Opens the workspace's database in this process. No server may be holding an embedded one. */
export async function inStore<Result>(
  { dataFolder, env }: Workspace,
  work: (platform: Platform) => Promise<Result>,
): Promise<Result> {
  const platform = await openPlatform({ dataFolder, databaseUrl: env.DATABASE_URL, logLevel: 'error' })
  return work(platform).finally(() => platform.database.close())
}

/** An administrator's token for a running server. One on PostgreSQL leaves none in its folder. */
export async function administratorToken(workspace: Workspace): Promise<string> {
  if (!workspace.env.DATABASE_URL) return readServerFile(workspace.dataFolder)!.token
  const token = newSecret()
  const apiTokens = { create: { name: 'synthetic', secretHash: hashSecret(token) } }
  const user = { email: 'administrator@example.org', name: 'Synthetic', role: 'ADMINISTRATOR' as const, apiTokens }
  await inStore(workspace, ({ prisma }) =>
    prisma.user.upsert({ where: { email: user.email }, create: user, update: { apiTokens } }),
  )
  return token
}

/** Starts the built server on the workspace's store, with empty caches, for as long as `work` takes. */
export async function withServer<Result>(
  workspace: Workspace,
  work: (client: Client, url: string, pid: number) => Promise<Result>,
): Promise<Result> {
  const server = await workspace.serve('--no-pages')
  try {
    const token = await administratorToken(workspace)
    return await work(new Client({ url: server.url, token }), server.url, server.pid)
  } finally {
    await server.stop()
  }
}

/** Runs a command that must succeed, and gives what it printed. */
export async function tonemark(workspace: Workspace, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await workspace.run(...args)
  if (code !== 0) throw new Error(`tonemark ${args.join(' ')} failed: ${stderr}`)
  return stdout
}
