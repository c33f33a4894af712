import { isDeepStrictEqual } from 'node:util'
import { NO_ITA, UNKNOWN, UNLABELLED } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import { openDataset } from '../datasets/datasets.ts'
import type { Unit } from '../generated/prisma/enums.ts'
import { applyChange } from '../imports/apply-change.ts'
import type { Change } from '../imports/change.ts'
import type { ImportSummary } from '../imports/import-summary.ts'
import { panelNameRule } from '../panels/panels.ts'
import { inBatches } from '../platform/database/batches.ts'
import { Refusal } from '../platform/errors.ts'
import type { JobKind, RunningJob } from '../platform/jobs/job-kind.ts'
import { validate } from '../platform/validate.ts'
import { counted } from '../platform/wording.ts'
import { originOf } from '../readings/derived-labels.ts'
import { type Colours, coloursOf } from './colours.ts'
import { CONTROL_WORDS } from './control.ts'
import type { LabelFromReadingsArgs } from './label.args.ts'
import { meanColours } from './means.ts'
import { readRule, type Rule } from './rules.ts'

interface Derivation {
  name: string
  colours: Colours
  rule: Rule
  unit: Unit
  /** In words. It is stored with the source. */
  derivation: string
  existing: Source | undefined
}

export async function checkDerivation(snapshot: Snapshot, args: LabelFromReadingsArgs): Promise<Derivation> {
  const name = validate(panelNameRule, args.source, 'source')
  const rule = readRule(await snapshot.scales(), args.rule)
  const colours = await coloursOf(snapshot, args.colours, null, 'colours')
  const unit = args.per ?? (colours.image.some((image) => image >= 0) ? 'IMAGE' : 'SUBJECT')
  if (!colours[unit === 'IMAGE' ? 'image' : 'subject'].some((position) => position >= 0)) {
    const lacks = unit === 'IMAGE' ? 'an image' : 'a subject'
    throw new Refusal('BAD_INPUT', `No reading of "${colours.set.name}" belongs to ${lacks}.`, { field: 'per' })
  }
  const derivation = `The mean colour of each ${unit.toLowerCase()} in ${colours.name}, by ${rule.words}. Level of control: ${CONTROL_WORDS[colours.control.level]}.`
  const existing = (await snapshot.sources()).find((source) => source.name === name)
  if (
    existing &&
    (existing.derivedFrom[0] !== originOf(colours.set) ||
      existing.scale.name !== rule.scale.name ||
      existing.unit !== unit)
  ) {
    const message = `The source "${name}" was not made from these readings, for these units and on this scale. Choose another name.`
    throw new Refusal('BAD_INPUT', message, { field: 'source' })
  }
  if (existing && existing.derivation !== derivation && !args.replace) {
    const message = `The source "${name}" was made in another way: ${existing.derivation} Replace it, or choose another name.`
    throw new Refusal('CONFLICT', message, { field: 'source' })
  }
  return { name, colours, rule, unit, derivation, existing }
}

/** What every result that uses the source must carry. Whether the data are synthetic follows from the dataset. */
function lastingCautions({ name, colours, rule }: Derivation): Caution[] {
  const cautions = colours.cautions.filter(({ code }) => code !== 'SYNTHETIC_DATA')
  if (rule.scale.name !== 'fitzpatrick') return cautions
  const message = `The types in "${name}" were converted from measured colour, so they are apparent types. The Fitzpatrick instrument is a questionnaire about sunburn and tanning.`
  return [...cautions, { code: 'TYPE_FROM_COLOUR', message }]
}

async function labelFromReadings(job: RunningJob, args: LabelFromReadingsArgs): Promise<ImportSummary> {
  const { snapshot, id: datasetId } = await openDataset(job.platform, job.viewer, job.datasetSlug, 'CURATE')
  const checked = await checkDerivation(snapshot, args)
  const { name, colours, rule, unit, derivation, existing } = checked
  const unitOf = unit === 'IMAGE' ? colours.image : colours.subject
  const { l, a, b, readings } = meanColours(colours, unitOf, snapshot.count(unit))
  const [units, before] = await Promise.all([snapshot.units(unit), existing && snapshot.labels(existing)])

  // A unit that has lost its readings loses its label.
  const positions = [...readings.keys()].filter(
    (at) => readings[at]! > 0 || (before?.[at] ?? UNLABELLED) !== UNLABELLED,
  )
  const values: number[] = []
  for await (const [batch] of inBatches(positions)) {
    values.push(
      ...batch.map((at) => (readings[at] ? rule.categoryOf({ l: l[at]!, a: a[at]!, b: b[at]! }) : UNLABELLED)),
    )
  }
  const [unknown, loose] = [values.filter((value) => value === UNKNOWN).length, unitOf.filter((at) => at < 0).length]
  const change: Change = {
    title: `Labelled ${name} from ${colours.name}, by ${rule.words}`,
    rows: unitOf.length,
    unit,
    keys: positions.map((at) => units.keys[at]!),
    columns: [
      {
        kind: 'labels',
        source: {
          ...{ name, scale: rule.scale, derivedFrom: [originOf(colours.set)] },
          method: colours.set.origin === 'COLORIMETER' ? 'INSTRUMENT' : 'ALGORITHM',
          provenance: {
            raters: 'None: the labels were computed.',
            disputes: 'Several readings were averaged.',
            note: colours.set.note,
          },
        },
        values,
        withdraws: true,
      },
    ],
    placeOf: () => ({ file: colours.set.name }),
    warnings: [
      ...colours.exclusions.map(({ reason, count }) => `Left out: ${counted(count, 'reading')}. ${reason}`),
      ...(loose > 0
        ? [`Left out: ${counted(loose, 'reading')} without ${unit === 'IMAGE' ? 'an image' : 'a subject'}.`]
        : []),
      ...(unknown > 0 ? [`Labelled unknown: ${counted(unknown, unit.toLowerCase())}. ${NO_ITA}`] : []),
      ...lastingCautions(checked).map(({ message }) => message),
    ],
    async check(latest) {
      if (isDeepStrictEqual((await checkDerivation(latest, args)).colours, colours)) return
      throw new Refusal('CONFLICT', `The readings of "${colours.set.name}" changed meanwhile. Try again.`)
    },
    async alongside(transaction) {
      const data = { derivation, cautions: lastingCautions(checked).map((caution) => ({ ...caution })) }
      await transaction.labelSource.update({ where: { datasetId_name: { datasetId, name } }, data })
    },
  }
  return applyChange(job, change, args)
}

export const labelFromReadingsJob: JobKind<LabelFromReadingsArgs> = {
  name: 'import-labels-from-readings',
  run: labelFromReadings,
}
