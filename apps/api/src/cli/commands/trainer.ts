import { spawnSync } from 'node:child_process'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Command } from 'commander'
import { readConfig } from '../../platform/config.ts'
import { Refusal } from '../../platform/errors.ts'
import { installedPython, SHIPPED_TRAINER } from '../../trainer/trainer-command.ts'

const CHECK_VERSION = 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else "This Python is older than 3.11.")'
const DESCRIBE =
  'import timm, torch; print("PyTorch", torch.__version__, "and timm", timm.__version__, "on", "CUDA" if torch.cuda.is_available() else "the CPU")'
/** A virtual environment sees only the packages of the Python at its base, and not those of the one that made it. */
const SHARE_PACKAGES = `
import pathlib, sys, sysconfig
own = sysconfig.get_path("purelib", "venv", {"base": sys.argv[1]})
if sys.prefix != sys.base_prefix:
    pathlib.Path(own, "maker.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!a})")`

function run(step: string, program: string, ...args: string[]): void {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', process.stderr, process.stderr] })
  if (status === 0) return
  const cause = error ? `${program} could not be started. Name a Python with --python.` : 'The cause is printed above.'
  throw new Refusal('BAD_INPUT', `The trainer was not set up, since ${step} failed. ${cause}`)
}

const install = new Command('install')
  .description('set up PyTorch and timm in the data folder of this machine')
  .option('--python <program>', 'Python 3.11 or later; if it has PyTorch already, that one is used', 'python3')
  .action((flags: { python: string }) => {
    const config = readConfig()
    const { folder, python, mark } = installedPython(config)
    run('checking Python', flags.python, '-c', CHECK_VERSION)
    mkdirSync(join(config.dataFolder, 'weights'), { recursive: true, mode: 0o700 })
    rmSync(mark, { force: true })
    run('making its environment', flags.python, '-m', 'venv', '--clear', '--system-site-packages', folder)
    run("sharing that Python's packages", flags.python, '-c', SHARE_PACKAGES, folder)
    const requirements = join(SHIPPED_TRAINER, 'requirements.txt')
    run('pip', python, '-m', 'pip', 'install', '--disable-pip-version-check', '--requirement', requirements)
    run('loading PyTorch', python, '-c', DESCRIBE)
    writeFileSync(mark, '')
    console.log(`The trainer is set up in ${folder}.`)
  })

export const trainerCommand = new Command('trainer').description('set up the training of networks').addCommand(install)
