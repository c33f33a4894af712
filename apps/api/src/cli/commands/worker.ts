import { Command } from 'commander'
import { readConfig, requirePostgres } from '../../platform/config.ts'
import { hostOption, type ListeningFlags, metricsLines, metricsOption, stopRequest } from '../listening.ts'

async function work(flags: ListeningFlags): Promise<void> {
  const stopRequested = stopRequest()
  const config = readConfig()
  requirePostgres(config, 'A worker')
  const { startWorker } = await import('../../worker.ts')
  const worker = await startWorker(config, { ...flags, background: true })
  console.log(['The worker is taking jobs.', ...metricsLines(worker.metricsUrl)].join('\n'))
  await stopRequested
  await worker.stop()
}

export const workerCommand = new Command('worker')
  .description('run the jobs of the servers that share a PostgreSQL database')
  .addOption(metricsOption)
  .addOption(hostOption)
  .action(work)
