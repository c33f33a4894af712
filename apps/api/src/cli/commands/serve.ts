import { Command } from 'commander'
import { DEFAULT_PORT, readConfig, requirePostgres } from '../../platform/config.ts'
import type { RunningServer } from '../../server.ts'
import { Client } from '../client.ts'
import { followJob } from '../follow-job.ts'
import { hostOption, type ListeningFlags, metricsLines, metricsOption, parsePort, stopRequest } from '../listening.ts'
import { showProgress } from '../progress.ts'
import { removeServerFile, writeServerFile } from '../server-file.ts'

interface ServeFlags extends ListeningFlags {
  port: number
  jobs: boolean
  demo?: boolean
  pages: boolean
}

async function addDemo(client: Client): Promise<void> {
  const { createDemo } = await client.query<{ createDemo: { id: string } }>('mutation { createDemo { id } }')
  await followJob(client, createDemo.id, showProgress).finally(() => showProgress(''))
}

async function greeting({ platform, url, metricsUrl }: RunningServer): Promise<string> {
  const origin = platform.config.publicUrl ?? url
  const { setupLink } = await import('../../accounts/links.ts')
  const link = await setupLink(platform, origin)
  const lines = [`Tonemark is running at ${origin}`, ...metricsLines(metricsUrl)]
  if (link) lines.push('', 'To create the first administrator, open this link. It works once:', `  ${link}`)
  if ((await platform.prisma.dataset.count()) === 0) {
    lines.push('', 'There are no datasets yet. The first page offers a synthetic demo, as does --demo.')
  }
  return lines.join('\n')
}

async function serve({ demo, ...flags }: ServeFlags): Promise<void> {
  const stopRequested = stopRequest()
  const config = readConfig()
  if (!flags.jobs) requirePostgres(config, '--no-jobs')
  const { startServer } = await import('../../server.ts')
  const server = await startServer(config, { ...flags, background: true })
  const address = { url: server.url, token: server.operatorToken }
  const embedded = !config.databaseUrl
  try {
    if (embedded) writeServerFile(config.dataFolder, address)
    if (demo) await addDemo(new Client(address))
    console.log(await greeting(server))
    await stopRequested
  } finally {
    if (embedded) removeServerFile(config.dataFolder)
    await server.stop()
  }
}

export const serveCommand = new Command('serve')
  .description('serve the web app and the GraphQL API')
  .option('--port <port>', 'the port; 0 for any free one', parsePort, DEFAULT_PORT)
  .addOption(hostOption)
  .option('--demo', 'add the synthetic demo dataset, if it is missing')
  .option('--no-pages', 'serve only the API')
  .option('--no-jobs', 'leave jobs to `tonemark worker`')
  .addOption(metricsOption)
  .action(serve)
