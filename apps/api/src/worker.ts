import 'reflect-metadata'
import { choresOf, jobKinds } from './background.ts'
import { scheduleChores } from './platform/chores.ts'
import type { Config } from './platform/config.ts'
import { listen } from './platform/http/listen.ts'
import { JobQueue } from './platform/jobs/job-queue.ts'
import type { Metrics } from './platform/metrics.ts'
import { openPlatform, type Platform } from './platform/platform.ts'

export interface WorkerOptions {
  host: string
  /** Where to serve metrics, if anywhere. 0 for any free port. */
  metricsPort?: number
  /** Whether to join the shared queue and do chores. A one-off command does neither. */
  background: boolean
  /** False leaves the queue's jobs to other processes. */
  jobs?: boolean
}

export interface RunningWorker {
  platform: Platform
  jobs: JobQueue
  metrics?: Metrics
  metricsUrl?: string
  /** After this, only requests and jobs use the database. */
  stopChores(): Promise<void>
  /** Adds a step to `stop`, before all that it has so far. */
  onStop(step: () => Promise<void>): void
  stop(): Promise<void>
}

async function serveMetrics(
  platform: Platform,
  host: string,
  port: number,
): Promise<{ metrics: Metrics; url: string; close(): Promise<void> }> {
  const { Metrics } = await import('./platform/metrics.ts')
  const { metricsApp } = await import('./platform/http/metrics-app.ts')
  const metrics = new Metrics(platform)
  return { metrics, ...(await listen(metricsApp(platform, metrics), host, port, '--metrics-port')) }
}

/** All of a process but the API: the store, jobs, chores and metrics. */
export async function startWorker(config: Config, options: WorkerOptions): Promise<RunningWorker> {
  const platform = await openPlatform(config)
  const started: (() => Promise<void>)[] = [() => platform.database.close()]
  const onStop = (step: () => Promise<void>): void => void started.push(step)
  async function stop(): Promise<void> {
    while (started.length > 0) await started.pop()!()
  }

  try {
    const { host, metricsPort, background } = options
    const served = metricsPort === undefined ? undefined : await serveMetrics(platform, host, metricsPort)
    if (served) onStop(served.close)
    const jobs = new JobQueue(platform, jobKinds, served?.metrics)
    onStop(() => jobs.stop())
    if (background) await (options.jobs === false ? jobs.join() : jobs.work())
    const stopChores = scheduleChores(background ? choresOf(platform, jobs) : [], platform.log)
    onStop(stopChores)
    return { platform, jobs, metrics: served?.metrics, metricsUrl: served?.url, stopChores, onStop, stop }
  } catch (error) {
    await stop()
    throw error
  }
}
