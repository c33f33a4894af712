import { Client } from '../apps/api/src/cli/client.ts'
import { readServerFile } from '../apps/api/src/cli/server-file.ts'
import { hashSecret, newSecret } from '../apps/api/src/platform/auth/secrets.ts'
import { openPlatform } from '../apps/api/src/platform/platform.ts'
import type { Workspace } from '../test/support/tonemark.ts'

/** A server on PostgreSQL leaves no token in its folder, so an administrator gets one. */
async function administratorToken({ dataFolder, env }: Workspace): Promise<string> {
  const { database, prisma } = await openPlatform({ dataFolder, databaseUrl: env.DATABASE_URL, logLevel: 'error' })
  const token = newSecret()
  const apiTokens = { create: { name: 'benchmark', secretHash: hashSecret(token) } }
  const user = { email: 'administrator@example.org', name: 'Synthetic', role: 'ADMINISTRATOR' as const, apiTokens }
  await prisma.user.upsert({ where: { email: user.email }, create: user, update: { apiTokens } })
  await database.close()
  return token
}

/** Starts the built server on the workspace's store, with empty caches, for as long as `work` takes. */
export async function withServer<Result>(
  workspace: Workspace,
  work: (client: Client, url: string, pid: number) => Promise<Result>,
): Promise<Result> {
  const server = await workspace.serve('--no-pages')
  try {
    const token = readServerFile(workspace.dataFolder)?.token ?? (await administratorToken(workspace))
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
