import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { Refusal } from '../platform/errors.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { counted } from '../platform/wording.ts'
import { eventRule, type Manifest, MANIFEST_FILE, type TrainerResult } from './protocol.ts'
import { requireTrainer } from './trainer-command.ts'

const LOGGED_CHARACTERS = 4000

export const trainerFault = (what: string): Refusal => new Refusal('CONFLICT', `The trainer ${what}`)

export function eventIn(line: string): ReturnType<typeof eventRule.parse> {
  try {
    return eventRule.parse(JSON.parse(line))
  } catch {
    throw trainerFault(`said something that is not in the protocol: ${JSON.stringify(line.slice(0, 200))}`)
  }
}

/**
 * Runs the trainer on a manifest whose photos are in `folder`, and gives each run's result as it comes. It ends only
 * when every run has given one. `onProgress` gets the trainer's stage, and how far that has come.
 */
export async function* runTrainer(
  { platform, signal }: RunningJob,
  folder: string,
  manifest: Manifest,
  onProgress: (stage: string, share: number) => void,
): AsyncGenerator<TrainerResult> {
  const { program, args, env } = requireTrainer(platform.config)
  const path = join(folder, MANIFEST_FILE)
  await writeFile(path, JSON.stringify(manifest))
  const child = spawn(program, [...args, path], { env, signal, stdio: ['ignore', 'pipe', 'pipe'] })
  const closed = new Promise((resolve) => child.on('close', (code, killer) => resolve(code ?? killer)))
  await once(child, 'spawn').catch((error: NodeJS.ErrnoException) => {
    throw trainerFault(`could not be started (${error.code}). Check TONEMARK_TRAINER or TONEMARK_PYTHON.`)
  })
  let stderr = ''
  child.stderr.setEncoding('utf8').on('data', (more) => (stderr = (stderr + more).slice(-LOGGED_CHARACTERS)))
  child.on('error', (err) => signal.aborted || platform.log.warn({ err }, 'The trainer could not be stopped'))

  const awaited = new Set(manifest.runs.keys())
  try {
    for await (const line of createInterface({ input: child.stdout, signal })) {
      // Libraries print what they like.
      if (!line.startsWith('{"')) continue
      const event = eventIn(line)
      if (event.event === 'error') throw new Refusal('BAD_INPUT', event.message)
      if (event.event === 'progress') onProgress(event.stage, event.share)
      else if (awaited.delete(event.run) && event.outputs.length === manifest.runs[event.run]!.test.length) yield event
      else throw trainerFault(`gave run ${event.run} twice, unasked, or without one output for each test image.`)
    }
    signal.throwIfAborted()
    const ending = await closed
    if (ending === 0 && awaited.size === 0) return
    platform.log.error({ ending, stderr }, 'The trainer failed')
    const hint = ending === 'SIGKILL' ? 'It may have run out of memory.' : "The server's log has its last output."
    throw trainerFault(`ended (${ending}) with ${counted(awaited.size, 'run')} to go. ${hint}`)
  } finally {
    if (child.exitCode === null && child.kill('SIGKILL')) await once(child, 'exit')
  }
}
