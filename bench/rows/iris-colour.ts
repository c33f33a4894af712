// Iris colour on the 132 portraits of the Face Research Lab London Set (DeBruine and Jones), cross-validated by person.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Estimate, SpaceEvaluation } from '../../packages/core/src/index.ts'
import { publicData } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

/**
 * Model-labelled: a language model judged enlarged crops of the neutral photos, once, before any classifier was run.
 * Black is an iris that can hardly be told from its pupil. Hazel and grey went to the nearest colour.
 */
const MODEL_LABELS = {
  black: '005 007 008 025 034 038 043 044 061 062 064 067 082 119 127 137',
  brown: '001 013 016 017 020 031 032 037 070 083 091 094 101 103 112 113 130 131 134 172',
  green: '002 004 010 019 026 029 041 068 086 092 107 115 121 124 128 140 142',
  blue: '011 014 022 097 100 104 118 122 125 136 139 143 173',
}
/** The mean over colours in Table II of Dantcheva, Erdogmus and Dugelay, on other photos. */
const AIM = 0.83
const OTHER_SEEDS = [1, 2, 3, 4]
const DATASET = ['--dataset', 'london']

const percent = (share: number | null): string => `${(100 * share!).toFixed(1)}%`
const withInterval = ({ value, low, high }: Estimate): string =>
  `${percent(value)} (${percent(low)} to ${percent(high)})`

async function prepare(workspace: Workspace): Promise<void> {
  const rows = Object.entries(MODEL_LABELS).flatMap(([colour, ids]) => ids.split(' ').map((id) => `${id},${colour}`))
  writeFileSync(join(workspace.folder, 'eyes.csv'), ['person,eye', ...rows].join('\n'))
  for (const pose of ['neutral', 'smiling']) {
    const photos = publicData('london-faces', pose)
    await tonemark(workspace, 'import', 'images', photos, ...DATASET, '--subject-pattern', '^(\\d+)_')
  }
  const columns = '--key person --per subject --source eye --scale iris --method algorithm'.split(' ')
  await tonemark(workspace, 'import', 'labels', 'eyes.csv', ...DATASET, ...columns)
  await tonemark(workspace, 'measure', 'iris', ...DATASET)
}

async function train(workspace: Workspace, ...flags: string[]): Promise<SpaceEvaluation[]> {
  const model = ['--source', 'eye', '--name', 'm', '--json']
  return JSON.parse(await tonemark(workspace, 'iris', 'train', ...DATASET, ...model, ...flags)).irisModel.evaluations
}

export default async function* irisColour(workspace: Workspace): AsyncIterable<Finding> {
  const { plain, sclera, others } = await withServer(workspace, async () => {
    await prepare(workspace)
    const others = []
    for (const seed of OTHER_SEEDS) others.push(await train(workspace, '--seed', String(seed)))
    return { plain: await train(workspace), sclera: await train(workspace, '--sclera'), others }
  })
  for (const [at, { space, meanRate }] of plain.entries()) {
    const again = others.map((run) => percent(run[at]!.meanRate.value)).join(', ')
    yield {
      what: `Mean over colours in ${space}`,
      measured: `${withInterval(meanRate)}; other splits ${again}; by the sclera ${percent(sclera[at]!.meanRate.value)}`,
      ...(space === 'RGB' && { budget: { limit: `at least ${percent(AIM)}`, met: meanRate.value! >= AIM } }),
    }
  }
  const { confusion, rates } = plain[0]!
  for (const [at, colour] of Object.keys(MODEL_LABELS).entries()) {
    yield { what: `RGB, labelled ${colour}`, measured: `${confusion[at]!.join(' ')}; ${withInterval(rates[at]!)}` }
  }
}
