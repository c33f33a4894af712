// What some tests need beyond Node. Without it they are skipped and the run names what was missing; in CI a skip fails.
import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const onPath = (process.env.PATH ?? '').split(delimiter)
const debianPostgres = '/usr/lib/postgresql'
const postgresFolders = existsSync(debianPostgres)
  ? readdirSync(debianPostgres).map((version) => join(debianPostgres, version, 'bin'))
  : []

const dataFolder = process.env.TONEMARK_TEST_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url))

/** The folder that holds `initdb` and `postgres`. */
export const postgresBin = [...postgresFolders, ...onPath].find((folder) => existsSync(join(folder, 'initdb')))

export const chromiumPath =
  process.env.CHROMIUM_PATH ??
  onPath
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((file) => existsSync(file))

/** SeaweedFS, as an S3 server. */
export const weedPath =
  process.env.TONEMARK_TEST_WEED ?? onPath.map((folder) => join(folder, 'weed')).find((file) => existsSync(file))

/** Whether a test may have a small disk of its own, in a private namespace. */
export const canMount = spawnSync('unshare', ['--map-root-user', '--mount', 'true']).status === 0

/** A Python that has PyTorch and timm. */
export const torchPython = process.env.TONEMARK_TEST_PYTHON

/** An Rscript that has httr2 and jsonlite. */
export const rscript = process.env.TONEMARK_TEST_RSCRIPT

export const hasPublicData = existsSync(dataFolder)

/** The path of a public data set's file, which is read in place. */
export const publicData = (...path: string[]) => join(dataFolder, ...path)

export const missing = [
  postgresBin ? [] : 'PostgreSQL (initdb is not on the PATH)',
  chromiumPath ? [] : 'Chromium (not on the PATH, and CHROMIUM_PATH is not set)',
  weedPath ? [] : 'SeaweedFS (weed is not on the PATH, and TONEMARK_TEST_WEED is not set)',
  canMount ? [] : 'user namespaces (unshare does not work)',
  torchPython ? [] : 'PyTorch (TONEMARK_TEST_PYTHON names a Python with the packages of trainers/pytorch)',
  rscript ? [] : 'R (TONEMARK_TEST_RSCRIPT names an Rscript with httr2 and jsonlite)',
  hasPublicData ? [] : 'the public data sets (TONEMARK_TEST_DATA names their folder)',
].flat()
