// With no server running, a command holds the database too, so its time and memory are those of the whole work.
import { Workspace } from '../test/support/tonemark.ts'
import { type Finding, timed } from './benchmark.ts'
import { tonemark } from '../test/support/built-server.ts'

const REPORT_USAGE = `import { isMainThread } from 'node:worker_threads'
if (isMainThread) process.on('exit', () => console.error('Usage: ' + JSON.stringify(process.resourceUsage())))`

export interface Usage {
  seconds: number
  /** Of all its threads. */
  processorSeconds: number
  peakBytes: number
}

/** An empty store whose commands report what they used. */
export const measuredWorkspace = (): Workspace =>
  new Workspace({ NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}` })

/** The store is created first, which is not timed. */
export async function measureCommand(store: Workspace, args: string[]): Promise<Usage> {
  await tonemark(store, 'query', '{ __typename }')
  const { seconds, result } = await timed(() => store.run(...args))
  if (result.code !== 0) throw new Error(`tonemark ${args.join(' ')} failed: ${result.stderr}`)
  const used = JSON.parse(/Usage: (.*)/.exec(result.stderr)![1]!) as NodeJS.ResourceUsage
  return { seconds, processorSeconds: (used.userCPUTime + used.systemCPUTime) / 1e6, peakBytes: used.maxRSS * 1024 }
}

export function peakMemory(runs: Pick<Usage, 'peakBytes'>[], maxBytes: number): Finding {
  const peak = Math.max(...runs.map(({ peakBytes }) => peakBytes))
  return {
    what: '  peak memory',
    measured: `${(peak / 1e9).toFixed(2)} GB`,
    budget: { limit: `under ${maxBytes / 1e9} GB`, met: peak < maxBytes },
  }
}
