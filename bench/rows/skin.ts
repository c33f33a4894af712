// Skin colour from the 132 portraits of the Face Research Lab London Set (DeBruine and Jones): speed, masks, corrections.
import { readdirSync, readFileSync } from 'node:fs'
import { correctByBackground } from '../../packages/core/src/index.ts'
import { measureSkin, type SkinMask } from '../../packages/vision/src/index.ts'
import type { MeasuredSkin } from '../../packages/vision/src/skin/measure-skin.ts'
import { backdropCounter, enlarged, reexposed } from '../../packages/vision/test/portraits.ts'
import { publicData } from '../../test/support/requirements.ts'
import type { Workspace } from '../../test/support/tonemark.ts'
import { type Finding, timed } from '../benchmark.ts'
import { tonemark, withServer } from '../../test/support/built-server.ts'

const MASKS = ['CIRCLE', 'CHEEKS_AND_FOREHEAD'] as const
const STOPS = [-0.5, -0.25, 0, 0.25, 0.5]
const PER_SECOND = 5
const MIN_CORRELATION = 0.95
const MIN_REMOVED = 0.9
/** A circle as wide as the detector's box, which the check must catch. */
const TOO_WIDE = 1.75

const folder = (...path: string[]): string => publicData('london-faces', ...path)
const photosOf = (pose: string): string[] =>
  readdirSync(folder(pose))
    .sort()
    .map((name) => folder(pose, name))
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)
const centred = (values: number[]): number[] => values.map((value) => value - sum(values) / values.length)
const dot = (x: number[], y: number[]): number => sum(centred(x).map((value, at) => value * y[at]!))
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`

async function measured(photo: string | Buffer, mask: SkinMask): Promise<MeasuredSkin> {
  const result = await measureSkin(photo, mask)
  if (result.failure) throw new Error(`${typeof photo === 'string' ? photo : 'A varied photo'}: ${result.reason}`)
  return result
}

async function* speed(workspace: Workspace): AsyncIterable<Finding> {
  const { seconds } = await withServer(workspace, async () => {
    await tonemark(workspace, 'import', 'images', folder('neutral'), '--dataset', 'london')
    return timed(() => tonemark(workspace, 'measure', 'skin', '--dataset', 'london'))
  })
  const rate = photosOf('neutral').length / seconds
  yield {
    what: '`measure skin` on 66 portraits of 1350 px, with the start of the command and the detector',
    measured: `${rate.toFixed(1)} a second`,
    budget: { limit: `at least ${PER_SECOND}`, met: rate >= PER_SECOND },
  }
}

async function* masks(): AsyncIterable<Finding> {
  const photos = [...photosOf('neutral'), ...photosOf('smiling')]
  const people = photos.length / 2
  const rows = []
  for (const photo of photos) {
    const start = process.cpuUsage()
    const CIRCLE = await measured(photo, 'CIRCLE')
    const { user, system } = process.cpuUsage(start)
    const skin = { CIRCLE, CHEEKS_AND_FOREHEAD: await measured(photo, 'CHEEKS_AND_FOREHEAD') }
    const backdropIn = await backdropCounter(photo)
    const strays = MASKS.map((mask) => backdropIn(skin[mask].outlines) > 0)
    const caught = backdropIn([enlarged(CIRCLE.outlines[0]!, TOO_WIDE)]) > 0
    rows.push({ skin, strays, caught, ms: (user + system) / 1000 })
  }
  const cpu = sum(rows.slice(1, people).map(({ ms }) => ms)) / (people - 1)
  yield { what: 'CPU time for a portrait of 1350 px', measured: `${cpu.toFixed(0)} ms` }
  yield { what: 'Photos with exactly one face', measured: `${rows.length} of ${photos.length}` }
  const backgrounds = rows.filter(({ skin }) => skin.CIRCLE.background !== null).length
  yield { what: 'Photos with a background lightness', measured: `${backgrounds} of ${photos.length}` }
  const caught = rows.filter((row) => row.caught).length
  yield { what: `Circles with a backdrop pixel, if made ${TOO_WIDE} times as wide`, measured: String(caught) }
  for (const [at, mask] of MASKS.entries()) {
    const strays = rows.filter((row) => row.strays[at]).length
    yield {
      what: `${mask}: masks with a backdrop pixel`,
      measured: String(strays),
      budget: { limit: '0', met: !strays },
    }
    const lightness = rows.map(({ skin }) => skin[mask].lab.l)
    const [x, y] = [lightness.slice(0, people), lightness.slice(people)]
    const r = dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y))
    yield {
      what: `${mask}: r in L* between a person's two photos`,
      measured: r.toFixed(3),
      budget: { limit: `at least ${MIN_CORRELATION}`, met: r >= MIN_CORRELATION },
    }
  }
}

/** The added spread is the standard deviation of L* among the exposures of one photo, pooled over a group's photos. */
async function* exposure(): AsyncIterable<Finding> {
  const rows = readFileSync(folder('subjects.csv'), 'utf8').trim().split(/\r?\n/).slice(1)
  const ethnicities = new Map(
    rows.map((row) => row.split(',')).map(([id, , , group]) => [folder('neutral', `${id}_03.jpg`), group!]),
  )
  const all: (MeasuredSkin & { photo: string; stops: number })[] = []
  for (const photo of photosOf('neutral')) {
    for (const stops of STOPS) all.push({ photo, stops, ...(await measured(await reexposed(photo, stops), 'CIRCLE')) })
  }
  const usable = all.filter(({ background }) => background !== null)
  const lost = STOPS.map(
    (stops) => `${all.filter((one) => one.stops === stops && one.background === null).length} at ${stops}`,
  )
  yield { what: 'Exposures without a background lightness, which are left out', measured: `${lost.join(', ')} stops` }

  const column = (axis: 'l' | 'a' | 'b'): Float64Array => Float64Array.from(usable, ({ lab }) => lab[axis])
  const raw = { l: column('l'), a: column('a'), b: column('b') }
  const background = Float64Array.from(usable, (one) => one.background!)
  const spread = (l: Float64Array, photos: string[]): number => {
    const series = photos.map((photo) => [...l].filter((_, at) => usable[at]!.photo === photo))
    return Math.sqrt(sum(series.map((values) => dot(values, values))))
  }

  const darkest = all.filter(({ stops }) => stops === 0).sort((a, b) => a.lab.l - b.lab.l)
  const groups = new Map<string, string[]>()
  for (const photo of photosOf('neutral'))
    groups.set(ethnicities.get(photo)!, [...(groups.get(ethnicities.get(photo)!) ?? []), photo])
  groups.set(
    'the darkest tenth',
    darkest.slice(0, Math.ceil(darkest.length / 10)).map(({ photo }) => photo),
  )
  for (const [group, photos] of groups) {
    const removed = (formula?: 'difference'): number =>
      1 - spread(correctByBackground(raw, background, formula).l, photos) / spread(raw.l, photos)
    yield {
      what: `Added spread removed, ${group} (${photos.length})`,
      measured: `${percent(removed())}; by the paper's difference, ${percent(removed('difference'))}`,
      budget: { limit: `at least ${percent(MIN_REMOVED)}`, met: removed() >= MIN_REMOVED },
    }
  }
}

export default async function* skin(workspace: Workspace): AsyncIterable<Finding> {
  yield* speed(workspace)
  yield* masks()
  yield* exposure()
}
