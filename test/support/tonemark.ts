// The built command, run as a user runs it.
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const checkout = fileURLToPath(new URL('../..', import.meta.url))

/** The caller's own settings must never point a test at real data. */
export const cleanEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(TONEMARK_|DATABASE_URL|NEXTAUTH_|NODE_ENV)/.test(name)),
)

export interface Outcome {
  code: number
  stdout: string
  stderr: string
}

/** A temporary folder, and the commands that run in it with their data under it. */
export class Workspace {
  readonly folder = mkdtempSync(join(tmpdir(), 'tonemark-system-'))
  readonly dataFolder = join(this.folder, 'tonemark-data')

  constructor(
    readonly env: Record<string, string> = {},
    readonly bin = join(checkout, 'bin/tonemark.js'),
  ) {}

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

  /** Starts `tonemark serve` on a free port, and waits until it has said all that it has to say. */
  async serve(...flags: string[]) {
    const child = spawn(process.execPath, [this.bin, 'serve', '--port', '0', ...flags], this.options)
    const exited = once(child, 'exit')
    let stdout = ''
    let stderr = ''
    child.stderr.on('data', (text) => (stderr += text))
    await new Promise<void>((resolve, reject) => {
      child.stdout.on('data', (text) => (stdout += text).includes('Tonemark is running') && resolve())
      void exited.then(() => reject(new Error(`The server stopped: ${stderr}`)))
    })
    return {
      url: /running at (\S+)/.exec(stdout)![1]!,
      setupLink: /\S+\/join#\S+/.exec(stdout)?.[0],
      pid: child.pid!,
      stdout,
      log: () => stderr,
      async stop(signal: NodeJS.Signals = 'SIGTERM') {
        child.kill(signal)
        return (await exited)[0] as number | null
      },
    }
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
