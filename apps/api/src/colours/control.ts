// The levels of control of Howard, Sirotin, Tipton and Vemury, graded from the conditions that readings record.
import { Field, ObjectType } from 'type-graphql'
import type { Caution } from '../analysis/caution.ts'
import { describedEnum } from '../platform/graphql/described-enum.ts'
import type { Readings, ReadingSet } from '../readings/reading-sets.ts'
import type { ColourCorrection } from './choice.types.ts'

export const ControlLevel = describedEnum('ControlLevel', 'How far capture was controlled, from least to most.', {
  UNCONTROLLED: 'The environment varied, or was not recorded.',
  CE: 'A constant environment.',
  CET: 'A constant environment and time.',
  CED: 'A constant environment, with one device or a correction by device.',
  CEDT: 'The same, at a constant time.',
  CORRECTED: 'One environment, time and device, and a correction by the grey background.',
  GROUND_TRUTH: 'A colorimeter.',
})
export type ControlLevel = keyof typeof ControlLevel

export const CONTROL_WORDS: Record<ControlLevel, string> = {
  UNCONTROLLED: 'uncontrolled',
  CE: 'constant environment',
  CET: 'constant environment and time',
  CED: 'controlled environment and device',
  CEDT: 'controlled environment, device and time',
  CORRECTED: 'fully controlled, and corrected by the background',
  GROUND_TRUTH: 'colorimeter',
}

const Condition = describedEnum('CaptureCondition', 'What is known of one condition of capture.', {
  CONSTANT: 'It was the same throughout.',
  CORRECTED: 'It varied, and is corrected for.',
  VARIED: 'It varied.',
  NOT_RECORDED: 'Some readings do not record it.',
})
type Condition = keyof typeof Condition

@ObjectType('CaptureControl', { description: 'The conditions under which readings were captured.' })
export class Control {
  @Field(() => ControlLevel, { description: 'The grade that follows from them.' })
  level!: ControlLevel

  @Field(() => Condition, { description: 'The place and its lighting.' })
  environment!: Condition

  @Field(() => Condition, { description: "Constant if each subject's readings lie within 24 hours." })
  time!: Condition

  @Field(() => Condition, { description: 'The camera, imaging mode or instrument.' })
  device!: Condition
}

const DAY = 24 * 60 * 60 * 1000

function conditionOf(codes: Int32Array): Condition {
  if (codes.length === 0 || codes.includes(-1)) return 'NOT_RECORDED'
  return codes.every((code) => code === codes[0]) ? 'CONSTANT' : 'VARIED'
}

function timing({ time, subject }: Readings, chosen: Int32Array): Condition {
  const spans = new Map<number, [first: number, last: number]>()
  for (const at of chosen) {
    if (Number.isNaN(time[at])) return 'NOT_RECORDED'
    // Readings without a subject may all be of one person.
    const [first, last] = spans.get(subject[at]!) ?? [Infinity, -Infinity]
    spans.set(subject[at]!, [Math.min(first, time[at]!), Math.max(last, time[at]!)])
  }
  if (spans.size === 0) return 'NOT_RECORDED'
  return [...spans.values()].every(([first, last]) => last - first < DAY) ? 'CONSTANT' : 'VARIED'
}

function levelOf({ environment, time, device }: Omit<Control, 'level'>, correction: ColourCorrection): ControlLevel {
  if (environment !== 'CONSTANT') return 'UNCONTROLLED'
  const oneTime = time === 'CONSTANT'
  if (device !== 'CONSTANT' && device !== 'CORRECTED') return oneTime ? 'CET' : 'CE'
  if (!oneTime) return 'CED'
  return correction.startsWith('BACKGROUND') ? 'CORRECTED' : 'CEDT'
}

/** Of the readings at the positions `chosen`. */
export function controlOf(
  set: ReadingSet,
  readings: Readings,
  chosen: Int32Array,
  correction: ColourCorrection,
): Control {
  const [environment, recorded] = [readings.environment, readings.device].map(({ codes }) =>
    conditionOf(chosen.map((at) => codes[at]!)),
  )
  const conditions = {
    environment: environment!,
    time: timing(readings, chosen),
    device: recorded === 'VARIED' && correction === 'DEVICE' ? 'CORRECTED' : recorded!,
  } as const
  return { ...conditions, level: set.origin === 'COLORIMETER' ? 'GROUND_TRUTH' : levelOf(conditions, correction) }
}

export function controlCautions({ name }: ReadingSet, control: Control): Caution[] {
  if (!['UNCONTROLLED', 'CE', 'CET'].includes(control.level)) return []
  const cause = control.level === 'UNCONTROLLED' ? 'environment' : 'device'
  const fault = control[cause] === 'VARIED' ? 'varied' : 'was not always recorded'
  const message = `The colours of "${name}" come from images whose ${cause} ${fault}. Lightness in such images can differ more between photos of one person than between groups of people.`
  return [{ code: 'UNCONTROLLED_CAPTURE', message }]
}
