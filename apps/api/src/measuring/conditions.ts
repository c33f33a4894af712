import type { Capture } from '@tonemark/vision'
import type { Snapshot } from '../analysis/snapshot.ts'
import { READERS } from '../panels/import/detail-readers.ts'
import { type CONDITIONS, type NewReading } from '../readings/new-reading.ts'
import { type ReadingSet, readingsOf } from '../readings/reading-sets.ts'
import { spellingsOf } from '../readings/spellings.ts'
import { count } from '../tables/limits.ts'

type Condition = (typeof CONDITIONS)[number]

/** For each condition, the image attribute that holds it. */
export type ConditionAttributes = Partial<Record<Condition, string | null>>
export type Conditions = Pick<NewReading, Condition>

export interface ConditionReader {
  read(position: number, exif: Capture): Conditions
  warnings: string[]
}

/** The attribute that is named or, without a name, one that is called as the condition is. */
async function textsOf(
  snapshot: Snapshot,
  condition: Condition,
  names: ConditionAttributes,
): Promise<{ name?: string; at: (position: number) => string | undefined }> {
  const named = names[condition]
  const attribute = named
    ? await snapshot.attribute(named, 'IMAGE', condition)
    : (await snapshot.attributes()).find(({ unit, name }) => unit === 'IMAGE' && name.toLowerCase() === condition)
  const values = attribute && (await snapshot.values(attribute))
  return { name: attribute?.name, at: (position) => values?.dictionary[values.codes[position]!] }
}

/** An image's own attributes come first, and EXIF fills in a device or a time that they lack. */
export async function conditionReader(snapshot: Snapshot, names: ConditionAttributes): Promise<ConditionReader> {
  const device = await textsOf(snapshot, 'device', names)
  const environment = await textsOf(snapshot, 'environment', names)
  const time = await textsOf(snapshot, 'time', names)
  const spell = await spellingsOf()
  const texts = Array.from({ length: snapshot.count('IMAGE') }, (_, position) => time.at(position))
  const times = texts.map((text) => (text === undefined ? undefined : READERS.ratedAt.read(text)))
  const unread = texts.filter((text, position) => text !== undefined && times[position] === undefined)
  const warning = `Values of "${time.name}" that are not a time were not used: ${count(unread.length)}, such as "${unread[0]?.slice(0, 50)}". ${READERS.ratedAt.problem}`
  return {
    warnings: unread.length > 0 ? [warning] : [],
    read(position, exif) {
      const [camera, room] = [device.at(position) ?? exif.device, environment.at(position)]
      return {
        device: camera && spell.device(camera),
        environment: room && spell.environment(room),
        time: times[position] ?? exif.time?.getTime(),
      }
    },
  }
}

/** A standing reading keeps its conditions, which may have come from attributes that only its job was told of. */
export async function keptConditions(snapshot: Snapshot, set?: ReadingSet): Promise<ConditionReader['read']> {
  const usual = (await conditionReader(snapshot, {})).read
  if (!set) return usual
  const { image, device, environment, time } = await readingsOf(snapshot, set)
  return (position, exif) => {
    const at = image.indexOf(position)
    if (at < 0) return usual(position, exif)
    return {
      device: device.dictionary[device.codes[at]!],
      environment: environment.dictionary[environment.codes[at]!],
      time: Number.isNaN(time[at]) ? null : time[at],
    }
  }
}
