// Iris extraction from the portraits of the Face Research Lab London Set (DeBruine and Jones): accuracy and speed.
// The thresholds were tuned on the odd-numbered people, so the even-numbered ones are the test.
import { extractIrises, type IrisResult } from '../../packages/vision/src/index.ts'
import {
  circleOf,
  closeUp,
  closeUpOf,
  eyeOf,
  type LondonFace,
  londonFaces,
  matches,
  NOT_EYES,
  shiftBetween,
  withFramesPainted,
  withLidsPainted,
} from '../../packages/vision/test/london-eyes.ts'
import { underLight } from '../../packages/vision/test/portraits.ts'
import { type Finding, timed } from '../benchmark.ts'

const SIDES = ['LEFT', 'RIGHT'] as const
const MIN_FOUND = 0.9
const MIN_FOUND_IN_GROUP = 0.8
const FRAMINGS = 2
/** Colour, and thickness in distances between the pupils. */
const FRAMES: Record<string, [number[], number]> = {
  'thick black': [[25, 22, 22], 0.06],
  'thick brown': [[92, 56, 34], 0.05],
  'dark wire': [[70, 70, 74], 0.02],
  'silver wire': [[205, 205, 210], 0.025],
}
/** Gains on red, green and blue, in linear light. */
const CASTS = { warm: [1, 0.75, 0.45], cool: [0.6, 0.8, 1] }

type Outcomes = Map<LondonFace, boolean[]>

async function ofEach<Result>(
  faces: LondonFace[],
  work: (face: LondonFace) => Promise<Result>,
): Promise<Map<LondonFace, Result>> {
  const results = new Map<LondonFace, Result>()
  for (const face of faces) results.set(face, await work(face))
  return results
}

function count(what: string, outcomes: Outcomes, least?: number): Finding {
  const tally = (parity?: number): [number, number] => {
    const all = [...outcomes].flatMap(([{ id }, some]) => (parity === undefined || id % 2 === parity ? some : []))
    return [all.filter(Boolean).length, all.length]
  }
  const [[hits, all], odd, even] = [tally(), tally(1).join(' of '), tally(0).join(' of ')]
  return {
    what,
    measured: `${hits} of ${all}, ${((100 * hits) / all).toFixed(1)}% (odd ${odd}, even ${even})`,
    budget: least === undefined ? undefined : { limit: `at least ${100 * least}%`, met: hits >= least * all },
  }
}

function* byGroup(what: string, outcomes: Outcomes): Iterable<Finding> {
  yield count(what, outcomes, MIN_FOUND)
  for (const group of new Set([...outcomes.keys()].map((face) => face.group))) {
    const own = new Map([...outcomes].filter(([face]) => face.group === group))
    yield count(`${what}, ${group}`, own, MIN_FOUND_IN_GROUP)
  }
}

async function speed<Result>(what: string, eyes: number, work: () => Promise<Result>): Promise<[Result, Finding]> {
  const start = process.cpuUsage()
  const { seconds, result } = await timed(work)
  const { user, system } = process.cpuUsage(start)
  const cpu = (user + system) / 1000 / eyes
  return [result, { what, measured: `${(eyes / seconds).toFixed(1)} eyes a second, ${cpu.toFixed(0)} ms of CPU each` }]
}

async function* closeUps(faces: LondonFace[]): AsyncIterable<Finding> {
  const crops = await ofEach(faces, ({ id, neutral, irises }) => {
    const circles = SIDES.flatMap((side) => Array.from({ length: FRAMINGS }, () => irises[side]))
    return Promise.all(circles.map((circle, at) => closeUp(neutral, circle, 100 * id + at)))
  })
  const found = (framing: 'CLOSE_UP' | 'AUTO'): Promise<Outcomes> =>
    ofEach(faces, async (face) => {
      const hits = []
      for (const { png, circle } of crops.get(face)!) {
        hits.push(matches(circleOf(await extractIrises(png, framing), 'SINGLE'), circle))
      }
      return hits
    })
  const [outcomes, rate] = await speed('Close-ups', faces.length * SIDES.length * FRAMINGS, () => found('CLOSE_UP'))
  yield* byGroup('Right circle in a close-up', outcomes)
  yield rate
  yield count('Right circle in a close-up, with automatic framing', await found('AUTO'))

  for (const part of Object.keys(NOT_EYES) as (keyof typeof NOT_EYES)[]) {
    const taken = await ofEach(faces, async (face) => {
      const { png } = await closeUpOf(part, face.neutral, face)
      return [circleOf(await extractIrises(png, 'CLOSE_UP'), 'SINGLE') !== null]
    })
    yield count(`Close-ups of the ${part} taken for an eye`, taken)
  }
}

async function* casts(neutral: Map<LondonFace, IrisResult>): AsyncIterable<Finding> {
  for (const [name, gains] of Object.entries(CASTS)) {
    const shifts = await ofEach([...neutral.keys()], async (face) => {
      const cast = await extractIrises(await underLight(face.neutral, gains), 'FACE')
      return SIDES.flatMap((side) => shiftBetween(eyeOf(neutral.get(face)!, side), eyeOf(cast, side)) ?? [])
    })
    const all = [...shifts.values()].flat()
    const mean = (kind: 'raw' | 'corrected'): string =>
      (all.reduce((sum, shift) => sum + shift[kind], 0) / all.length).toFixed(4)
    yield {
      what: `Mean shift in r-g under a synthetic ${name} cast (${all.length} eyes)`,
      measured: `${mean('raw')}; corrected by the sclera, ${mean('corrected')}`,
    }
  }
}

export default async function* iris(): AsyncIterable<Finding> {
  const faces = londonFaces()
  const portraits = (photoOf: (face: LondonFace) => string | Promise<Buffer>): Promise<Map<LondonFace, IrisResult>> =>
    ofEach(faces, async (face) => extractIrises(await photoOf(face), 'FACE'))
  const judged = (
    results: Map<LondonFace, IrisResult>,
    judge: (result: IrisResult, face: LondonFace) => boolean[],
  ): Outcomes => new Map([...results].map(([face, result]) => [face, judge(result, face)]))
  const glasses = (result: IrisResult): boolean[] => [!result.failure && result.glasses === true]

  // Loads the detector and OpenCV.
  await extractIrises(faces[0]!.neutral, 'FACE')
  const [neutral, rate] = await speed('Portraits of 1350 px', 2 * faces.length, () => portraits((face) => face.neutral))
  const right = judged(neutral, (result, face) =>
    SIDES.map((side) => matches(circleOf(result, side), face.irises[side])),
  )
  yield* byGroup('Right circle in a portrait', right)
  yield rate

  const smiling = await portraits((face) => face.smiling)
  const found = judged(smiling, (result) => SIDES.map((side) => circleOf(result, side) !== null))
  yield count('Any circle in a smiling portrait of 675 px', found)
  const lids = await portraits(withLidsPainted)
  const closed = judged(lids, (result) => SIDES.map((side) => eyeOf(result, side)?.failure === 'CLOSED'))
  yield count('Synthetic lids called closed', closed)

  yield count('False alarms of glasses, neutral', judged(neutral, glasses))
  yield count('False alarms of glasses, smiling', judged(smiling, glasses))
  for (const [name, look] of Object.entries(FRAMES)) {
    const framed = await portraits((face) => withFramesPainted(face, ...look))
    yield count(`Synthetic ${name} frames noticed`, judged(framed, glasses))
  }
  yield* casts(neutral)
  yield* closeUps(faces)
}
