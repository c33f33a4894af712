// The built command, run as a user runs it.
import { type ChildProcess, execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const checkout = fileURLToPath(new URL('../..', import.meta.url))

/** The caller's own settings must never point a test at real data. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(TONEMARK_|DATABASE_URL|NEXTAUTH_|AWS_|NODE_ENV)/.test(name)),
)

export interface Outcome {
  code: number
  stdout: string
  stderr: string
}

/** A temporary folder, and the commands that run in it with their data under it. */
export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), 'tonemark-system-'))
  private readonly children = new Set<ChildProcess>()

  constructor(
    readonly env: Record<string, string> = {},
    readonly bin = join(checkout, 'bin/tonemark.js'),
  ) {}

  get dataFolder() {
    return this.env.TONEMARK_DATA ?? join(this.folder, 'tonemark-data')
  }

  private get options() {
    return { cwd: this.folder, env: { ...cleanEnv, ...this.env } }
  }

  /** Runs a command to its end, whatever its exit code. */
  run = (...args: string[]) =>
    new Promise<Outcome>((resolve) =>
      execFile(
        process.execPath,
        [this.bin, ...args],
        { ...this.options, maxBuffer: 2 ** 28 },
        (error, stdout, stderr) => resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
      ),
    )

  /** Starts a command that runs until it is stopped. */
  start(...args: string[]) {
    const child = spawn(process.execPath, [this.bin, ...args], this.options)
    this.children.add(child.once('exit', () => this.children.delete(child)))
    const exited = once(child, 'close').then(([code]) => code as number | null)
    const output = { stdout: '', stderr: '' }
    for (const stream of ['stdout', 'stderr'] as const) child[stream].on('data', (text) => (output[stream] += text))
    return {
      pid: child.pid!,
      exited,
      log: () => output.stderr,
      /** All that it has printed, once that holds `text`. */
      printed: (text: string, stream: keyof typeof output = 'stdout') =>
        new Promise<string>((resolve, reject) => {
          const look = () => output[stream].includes(text) && resolve(output[stream])
          look()
          child[stream].on('data', look)
          void exited.then(() => reject(new Error(`tonemark ${args[0]} stopped: ${output.stderr}`)))
        }),
      stop(signal: NodeJS.Signals = 'SIGTERM') {
        child.kill(signal)
        return exited
      },
    }
  }

  /** Starts `tonemark serve` on a free port, and waits until it has said all that it has to say. */
  async serve(...flags: string[]) {
    const server = this.start('serve', '--port', '0', ...flags)
    const stdout = await server.printed('Tonemark is running')
    return {
      ...server,
      stdout,
      url: /running at (\S+)/.exec(stdout)![1]!,
      setupLink: /\S+\/join#\S+/.exec(stdout)?.[0],
    }
  }

  async killAll() {
    await Promise.all([...this.children].map((child) => child.kill('SIGKILL') && once(child, 'exit')))
  }

  /** For calling the running server as the owner of its data folder. */
  operatorHeaders() {
    return { authorization: `Bearer ${JSON.parse(readFileSync(join(this.dataFolder, 'server.json'), 'utf8')).token}` }
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true })
  }
}

/** A server on an empty store, which `stop` removes. */
export async function serve(...flags: string[]) {
  const workspace = new Workspace()
  const server = await workspace.serve(...flags)
  return {
    ...server,
    setupLink: server.setupLink!,
    folder: workspace.folder,
    run: workspace.run,
    async stop() {
      await server.stop()
      workspace.remove()
    },
  }
}
