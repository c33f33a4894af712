// The finger-vein matchers on Chen Shihuan's captures: their accuracy, and their speed alone and in the built command.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { equalErrorRate } from '@tonemark/core'
import sharp from 'sharp'
import { compareVeins, extractVeins } from '../../packages/vision/src/index.ts'
import { correlationAt, SEARCH } from '../../packages/vision/src/vein/correlation.ts'
import { maximumCurvature } from '../../packages/vision/src/vein/maximum-curvature.ts'
import { londonFaces } from '../../packages/vision/test/london-eyes.ts'
import {
  byKind,
  displaced,
  MAX_EER,
  realCaptures,
  templatesByMatcher,
  templatesOf,
} from '../../packages/vision/test/real-fingers.ts'
import { type Finding, median } from '../benchmark.ts'
import { measureCommand, measuredWorkspace } from '../measured-command.ts'
import { tonemark } from '../../test/support/built-server.ts'

type Matcher = keyof typeof MAX_EER

const MATCHERS = Object.keys(MAX_EER) as Matcher[]
const DEVICES = [1, 2]
/** Comparisons a second, of the curvature matchers on two cores. */
const MIN_RATE = 1000
const TILE = 32
/** Pixels of a capture along the finger and across it, and degrees. */
const MOVE = [30, 20, 5] as const
const MOVED_COPIES = 5
const SEARCHED_IN_FULL = 8
const EXTRACTED_ALONE = 10

const mean = (values: Float32Array | number[]): number =>
  [...values].reduce((sum, value) => sum + value, 0) / values.length

/** The captures take the eight directions of a move in turn. */
function moved(file: string, at: number): Promise<Buffer> {
  const sign = (bit: number): number => ((at >> bit) & 1 ? 1 : -1)
  return displaced(file, sign(0) * MOVE[0], sign(1) * MOVE[1], sign(2) * MOVE[2])
}

async function cpuSeconds(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1e6
}

function accuracy(what: string, { mated, nonMated }: ReturnType<typeof byKind>, most?: number): Finding {
  const { rate } = equalErrorRate(mated, nonMated)!
  return {
    what,
    measured: `EER ${(100 * rate).toFixed(2)}%; means ${mean(mated).toFixed(3)} mated, ${mean(nonMated).toFixed(3)} not`,
    budget: most === undefined ? undefined : { limit: `at most ${100 * most}%`, met: rate <= most },
  }
}

async function cost(matcher: Matcher, files: string[], templates: Uint8Array[]): Promise<Finding> {
  const extracting = await cpuSeconds(() => templatesOf(files.slice(0, EXTRACTED_ALONE), matcher))
  const [probes, references] = [templates.slice(0, TILE), templates.slice(-TILE)]
  const comparing: number[] = []
  for (let run = 0; run < 3; run++) comparing.push(await cpuSeconds(() => compareVeins(matcher, probes, references)))
  return {
    what: `${matcher}, processor time`,
    measured: [
      `${((1000 * extracting) / EXTRACTED_ALONE).toFixed(0)} ms a capture`,
      `${((1000 * median(comparing)) / TILE ** 2).toFixed(2)} ms a comparison`,
      `templates of ${mean(templates.map(({ length }) => length)).toFixed(0)} bytes`,
    ].join(', '),
  }
}

/** What the coarse-to-fine search loses against trying every pose. The two curvature matchers share the search. */
function shortfall(matcher: Matcher, templates: Uint8Array[]): Finding {
  const patterns = templates.map(maximumCurvature.prepare)
  const losses = patterns.flatMap((a, at) =>
    patterns.slice(at + 1).map((b) => {
      let best = 0
      for (let along = -SEARCH.along; along <= SEARCH.along; along++) {
        for (let across = -SEARCH.across; across <= SEARCH.across; across++) {
          for (let degrees = -SEARCH.degrees; degrees <= SEARCH.degrees; degrees++) {
            best = Math.max(best, correlationAt(a.fine, b.fine, along, across, degrees))
          }
        }
      }
      return best - maximumCurvature.compare(a, b)
    }),
  )
  const exact = losses.filter((loss) => loss === 0).length
  return {
    what: `${matcher}, against the full search`,
    measured: `the same in ${exact} of ${losses.length} pairs; at most ${Math.max(...losses).toFixed(4)} lower`,
  }
}

/** `tonemark match vein` on every capture and moved copies of it, from start to end, with no template cached. */
export async function* command(matchers: Matcher[]): AsyncIterable<Finding> {
  const store = measuredWorkspace()
  try {
    const [folder, table] = [join(store.folder, 'captures'), join(store.folder, 'captures.csv')]
    mkdirSync(folder)
    const rows: string[] = []
    for (const device of DEVICES) {
      for (const { file, finger } of realCaptures(device)) {
        for (let copy = 0; copy <= MOVED_COPIES; copy++) {
          await sharp(copy === 0 ? file : await moved(file, copy)).toFile(join(folder, `c${rows.length}.png`))
          rows.push(`c${rows.length},one,${device},${finger}`)
        }
      }
    }
    writeFileSync(table, ['key,subject,device,finger', ...rows].join('\n'))
    await tonemark(store, 'import', 'images', folder, '--dataset', 'v')
    await tonemark(store, 'import', 'attributes', table, '--dataset', 'v', '--key', 'key', '--subject', 'subject')

    const all = (rows.length * (rows.length - 1)) / 2
    for (const matcher of matchers) {
      const match = `match vein --dataset v --instance finger --name ${matcher} --matcher ${matcher}`
      const { seconds, processorSeconds } = await measureCommand(store, match.split(' '))
      const overall = `scoreAnalysis(scores: "${matcher}") { overall { mated { count } nonMated { count } } }`
      const query = `{ dataset(slug: "v") { ${overall} scoreSet(name: "${matcher}") { failed } } }`
      const { stdout } = await store.run('query', query)
      const sum = (field: RegExp): number => [...stdout.matchAll(field)].reduce((total, [, n]) => total + Number(n), 0)
      const [pairs, failed] = [sum(/"count": *(\d+)/g), sum(/"failed": *(\d+)/g)]
      if (pairs + failed !== all) throw new Error(`${matcher} accounts for ${pairs + failed} of ${all} comparisons.`)
      const rate = pairs / seconds
      yield {
        what: `${matcher}, the command on ${pairs} pairs (${failed} more with a failure to acquire)`,
        measured: `${rate.toFixed(0)} a second (${seconds.toFixed(1)} s, and ${processorSeconds.toFixed(1)} s of processor time)`,
        budget: { limit: `at least ${MIN_RATE}`, met: rate >= MIN_RATE },
      }
    }
  } finally {
    store.remove()
  }
}

export async function* library(): AsyncIterable<Finding> {
  let first: { all: Record<Matcher, Uint8Array[]>; fingers: number[] } | undefined
  for (const device of DEVICES) {
    const captures = realCaptures(device)
    const [files, fingers] = [captures.map(({ file }) => file), captures.map(({ finger }) => finger)]
    const all = await templatesByMatcher(files)
    // Half of the captures are moved, and compared with the other half.
    const half = <Item>(items: Item[], parity: number): Item[] => items.filter((_, at) => at % 2 === parity)
    const probes = await templatesByMatcher(await Promise.all(half(files, 0).map(moved)))
    for (const matcher of MATCHERS) {
      const [what, templates] = [`${matcher}, device ${device}`, all[matcher]]
      yield accuracy(what, byKind(await compareVeins(matcher, templates), fingers), MAX_EER[matcher])
      const scores = await compareVeins(matcher, probes[matcher], half(templates, 1))
      yield accuracy(`${what}, shifted and rotated`, byKind(scores, half(fingers, 0), half(fingers, 1)))
      if (!first) continue

      const across = await compareVeins(matcher, templates, first.all[matcher])
      yield accuracy(`${matcher}, across the devices`, byKind(across, fingers, first.fingers))
      yield await cost(matcher, files, templates)
      const spaced = templates.filter((_, at) => at % (templates.length / SEARCHED_IN_FULL) === 0)
      if (matcher.endsWith('curvature')) yield shortfall(matcher, spaced)
    }
    first ??= { all, fingers }
  }

  const faces = londonFaces()
  let taken = 0
  for (const { smiling } of faces) taken += Number('template' in (await extractVeins(smiling, 'lightcnn')))
  yield { what: 'Portraits taken for a finger', measured: `${taken} of ${faces.length}` }
}

export default async function* vein(): AsyncIterable<Finding> {
  yield* library()
  yield* command(['maximum-curvature', 'principal-curvature'])
}
