// Which trainer runs follows from the server's configuration alone, never from a request.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Config } from '../platform/config.ts'
import { Refusal } from '../platform/errors.ts'
import { packagePath } from '../platform/package-path.ts'

export interface TrainerCommand {
  program: string
  /** The manifest's path follows them. */
  args: string[]
  env: NodeJS.ProcessEnv
}

export const SHIPPED_TRAINER = packagePath('trainers', 'pytorch')

export const NO_TRAINER =
  'No trainer is set up, so networks cannot be trained here. Whoever runs this server can add one with `tonemark trainer install`.'

/** Where `tonemark trainer install` puts its Python. `mark` is written last. */
export function installedPython({ dataFolder }: Config): { folder: string; python: string; mark: string } {
  const folder = join(dataFolder, 'trainer')
  const python = process.platform === 'win32' ? join(folder, 'Scripts', 'python.exe') : join(folder, 'bin', 'python')
  return { folder, python, mark: join(folder, 'installed') }
}

/** A trainer needs the way to a model hub and to the GPU, but none to Tonemark's data. */
const withoutSecrets = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^(DATABASE_URL$|PG|TONEMARK_|AWS_)/.test(name)),
  ) as NodeJS.ProcessEnv

export function findTrainer(config: Config): TrainerCommand | undefined {
  const [env, weights] = [withoutSecrets(process.env), ['--weights', join(config.dataFolder, 'weights')]]
  if (config.trainer) return { program: config.trainer, args: weights, env }
  const { python, mark } = installedPython(config)
  const program = config.python ?? (existsSync(mark) ? python : undefined)
  if (!program) return undefined
  // It runs from the package's own source, so an upgrade of Tonemark upgrades it too.
  const source = { PYTHONPATH: SHIPPED_TRAINER, PYTHONDONTWRITEBYTECODE: '1', HF_HUB_DISABLE_TELEMETRY: '1' }
  return { program, args: ['-P', '-m', 'tonemark_trainer', ...weights], env: { ...env, ...source } }
}

export function requireTrainer(config: Config): TrainerCommand {
  const trainer = findTrainer(config)
  if (trainer) return trainer
  throw new Refusal('CONFLICT', NO_TRAINER)
}
