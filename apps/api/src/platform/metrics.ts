import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client'
import type { Platform } from './platform.ts'

/** What Prometheus may read of a process. No label holds a user's text, so none names a dataset or a person. */
export class Metrics {
  readonly registry = new Registry()

  readonly requests = new Histogram({
    name: 'tonemark_request_duration_seconds',
    help: 'Requests, by the pattern of their route.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60],
    registers: [this.registry],
  })

  readonly jobs = new Histogram({
    name: 'tonemark_job_duration_seconds',
    help: 'Jobs that this process ran, by the state in which it left them.',
    labelNames: ['kind', 'state'],
    buckets: [1, 10, 60, 600, 3600, 6 * 3600],
    registers: [this.registry],
  })

  constructor({ prisma, log }: Platform) {
    collectDefaultMetrics({ register: this.registry })
    new Gauge({
      name: 'tonemark_jobs',
      help: 'Jobs that wait or run, in all processes. Absent while the database does not answer.',
      labelNames: ['state'],
      registers: [this.registry],
      async collect() {
        this.reset()
        try {
          for (const state of ['QUEUED', 'RUNNING'] as const)
            this.set({ state }, await prisma.job.count({ where: { state } }))
        } catch (err) {
          log.warn({ err }, 'Could not count jobs')
        }
      },
    })
  }
}
