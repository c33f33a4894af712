import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url))

const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] })

/** Installs FOLDER/requirements.txt into FOLDER/.venv, and returns the path of one of that environment's programs. */
export function installed(folder: string, program: string): string {
  const path = (name: string): string =>
    here(`${folder}/.venv/${process.platform === 'win32' ? `Scripts/${name}.exe` : `bin/${name}`}`)
  if (!existsSync(path('python'))) run('python3', '-m', 'venv', here(`${folder}/.venv`))
  const requirements = here(`${folder}/requirements.txt`)
  run(path('python'), '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '-r', requirements)
  return path(program)
}

/** Runs peers/NAME.py with the packages of requirements.txt, and returns the JSON that it prints. */
export function runPeer<Answer>(name: string, ...args: string[]): Answer & { seconds: number } {
  return JSON.parse(run(installed('.', 'python'), here(`peers/${name}.py`), ...args))
}
