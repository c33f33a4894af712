// A panel's reliability through GraphQL, on 100,000 and 1,000,000 synthetic ratings by 500 raters.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { randomLcg, randomNormal } from 'd3-random'
import type { Workspace } from '../../test/support/tonemark.ts'
import { duration, type Finding, growth, timed } from '../benchmark.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const SIZES = [100_000, 1_000_000]
const RATERS = 500
const RATINGS_PER_IMAGE = [5, 25, 250]
const RUNS = 3
const FLAGS = '--panel p --key image --rater rater --value type --scale fitzpatrick --method image-crowd'

const withIntervals = (...figures: string[]): string =>
  figures.map((figure, at) => `f${at}: ${figure} { value low high }`).join(' ')
const ALPHAS = ['NOMINAL', 'ORDINAL', 'INTERVAL'].map((level) => `alpha(level: ${level})`)
const WORK = {
  'nine figures with intervals': withIntervals(
    'exact',
    'within(steps: 1)',
    ...ALPHAS,
    'fleissKappa',
    'ac1',
    'ac2',
    'icc',
  ),
  'pairs of 40 raters': 'raterPairs(top: 40) { pairs { agreement { n exact { value } kappa { value } } } }',
  'most disputed images': 'disputedImages(first: 25) { nodes { distance } }',
}

/** Each rater has a shift and a noise of their own. */
function writeTable(file: string, size: number, perImage: number): void {
  const random = randomLcg(size + perImage)
  const normal = randomNormal.source(random)()
  const raters = Array.from({ length: RATERS }, () => ({ shift: 0.4 * normal(), noise: 0.4 + random() }))
  const rows = ['image,rater,type']
  for (let image = 0; image < size / perImage; image++) {
    const tone = 1 + 5 * random()
    const chosen = new Set<number>()
    while (chosen.size < perImage) chosen.add(Math.floor(random() * RATERS))
    for (const rater of chosen) {
      const { shift, noise } = raters[rater]!
      rows.push(`${image},${rater},${Math.min(6, Math.max(1, Math.round(tone + shift + noise * normal())))}`)
    }
  }
  writeFileSync(file, rows.join('\n'))
}

/** Seconds by work. Each run has a new server, which reads the ratings before the clock starts. */
async function measure(workspace: Workspace, slug: string): Promise<Record<string, number[]>> {
  const seconds: Record<string, number[]> = {}
  for (let run = 0; run < RUNS; run++) {
    await withServer(workspace, async (client) => {
      const time = async (work: string, fields: string): Promise<void> => {
        const taken = await timed(() => client.query(`{ dataset(slug: "${slug}") { ${fields} } }`))
        seconds[work] = [...(seconds[work] ?? []), taken.seconds]
      }
      await time('reading the ratings', 'panel(name: "p") { counts { ratings } }')
      for (const [work, fields] of Object.entries(WORK)) await time(work, `reliability(panel: "p") { ${fields} }`)
    })
  }
  return seconds
}

export default async function* reliability(workspace: Workspace): AsyncIterable<Finding> {
  for (const perImage of RATINGS_PER_IMAGE) {
    const results = []
    for (const size of SIZES) {
      const [slug, file] = [`d-${size}-${perImage}`, join(workspace.folder, 'ratings.csv')]
      writeTable(file, size, perImage)
      await tonemark(workspace, 'import', 'ratings', file, '--dataset', slug, ...FLAGS.split(' '))
      results.push(await measure(workspace, slug))
    }
    const [tenth, whole] = results
    for (const work of Object.keys(whole!)) {
      yield duration(`1,000,000 ratings, ${perImage} an image: ${work}`, whole![work]!)
      yield duration('  a tenth of them', tenth![work]!)
      if (work in WORK) yield growth('  growth', tenth![work]!, whole![work]!)
    }
  }
}
