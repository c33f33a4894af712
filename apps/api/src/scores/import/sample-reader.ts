import { NO_SUBJECT } from '../../imports/attribute-columns.ts'
import { Dictionary } from '../../imports/cell-readers.ts'
import { KeyReader } from '../../imports/key-reader.ts'
import { inBatches } from '../../platform/database/batches.ts'
import { Refusal } from '../../platform/errors.ts'
import type { FaultList } from '../../platform/faults.ts'
import { counted } from '../../platform/wording.ts'
import { cellProblem } from '../../tables/cells.ts'
import { count } from '../../tables/limits.ts'
import { SCORE_LIMITS } from '../limits.ts'
import type { NewSample } from '../store-scores.ts'
import type { ScoreTable } from './score-tables.ts'

export type Side = 'probe' | 'reference'

/** One way in which one side's cells spell a sample. Its name and subject are indexes of keys, or NONE. */
interface Mention {
  side: Side
  name: number
  subject: number
  row: number | undefined
}

const NONE = -1
const SEVERAL = -2

export interface FileSamples {
  samples: NewSample[]
  /** Distinct, and the same whatever the order of the rows. */
  keys: string[]
  /** For each mention. */
  sampleOf: Int32Array
  warnings: string[]
}

export const tooManySamples = (): Refusal =>
  new Refusal(
    'LIMIT_EXCEEDED',
    `A score set has at most ${count(SCORE_LIMITS.samples)} samples. Check the columns of probes and references.`,
  )

/** Numbers the mentions of samples as they come. Only the whole file shows which of them are one sample. */
export class SampleReader {
  private readonly mentions: Mention[] = []
  private readonly names: KeyReader
  private readonly subjects = new KeyReader('SUBJECT')
  /** For each name, the one subject that it comes with. */
  private readonly subjectOfName: number[] = []

  constructor(
    private readonly source: ScoreTable,
    private readonly faults: FaultList,
    private readonly options: { keepFolders: boolean; bob: boolean },
  ) {
    this.names = new KeyReader('IMAGE', options.keepFolders)
  }

  /** Gives the number of the mention in a row. Cells are checked once, in the first row that has them. */
  readerOf(side: Side): (name: string, subject: string, row?: number) => number {
    const spellings = new Dictionary()
    const numbers: number[] = []
    // Most files keep one side the same for many rows.
    let [lastName, lastSubject, last] = ['', '', NONE]
    return (name, subject, row) => {
      if (name === lastName && subject === lastSubject && last !== NONE) return last
      const code = spellings.codeOf(subject === '' ? name : `${name}\0${subject}`)
      if (code === SCORE_LIMITS.samples) throw tooManySamples()
      lastName = name
      lastSubject = subject
      return (last = numbers[code] ??= this.mention(side, name, subject, row))
    }
  }

  private mention(side: Side, nameCell: string, subjectCell: string, row: number | undefined): number {
    const { table, columns } = this.source
    const file = table.fileName
    const keyOf = (reader: KeyReader, value: string, column: string | null | undefined): number => {
      const key = cellProblem(value) ?? reader.read(value.normalize('NFC'), row ?? 0)
      if (typeof key === 'number') return key
      this.faults.add({ file, row, column: column ?? undefined, value: value || undefined, message: key })
      return NONE
    }
    // bob compares identities as text, whatever they spell, and often labels a template with its identity.
    const { bob } = this.options
    const hasSubject = bob || !columns[side] || !NO_SUBJECT.test(subjectCell)
    const hasName = !hasSubject || (nameCell !== '' && !(bob && nameCell === subjectCell))
    const subject = hasSubject ? keyOf(this.subjects, subjectCell, columns[`${side}Subject`]) : NONE
    const name = hasName ? keyOf(this.names, nameCell, columns[side]) : NONE
    if (name !== NONE && subject !== NONE) {
      this.subjectOfName[name] = (this.subjectOfName[name] ?? subject) === subject ? subject : SEVERAL
    }
    return this.mentions.push({ side, name, subject, row }) - 1
  }

  /** A name is an image's key, unless it comes with several subjects: then it names one sample of each. */
  async finish(): Promise<FileSamples> {
    const [names, subjects] = [this.names.keys.texts, this.subjects.keys.texts]
    const keys = new Dictionary()
    const samples: NewSample[] = []
    const sampleOf = new Int32Array(this.mentions.length)
    for await (const [batch, offset] of inBatches(this.mentions)) {
      batch.forEach(({ side, row, ...mention }, at) => {
        const owner = this.subjectOfName[mention.name] ?? NONE
        const isImage = mention.name !== NONE && owner !== SEVERAL
        const subject = subjects[isImage ? owner : mention.subject] ?? null
        let name = names[mention.name] ?? ''
        if (owner === SEVERAL && subject === null) {
          const message = 'Other rows give this name to several subjects, so this row must say whose it is.'
          this.faults.add({ file: this.source.table.fileName, row, value: name, message })
        }
        // In bob, a subject's model 1 is not their probe 1.
        if (!isImage && name && side === 'reference' && this.options.bob) name = `model ${name}`
        const sample = keys.codeOf(isImage ? name : [name, subject, name ? '' : side].join('\0'))
        samples[sample] ??= { name, isImage, subject, row }
        sampleOf[offset + at] = sample
      })
    }
    if (samples.length > SCORE_LIMITS.samples) throw tooManySamples()
    return { samples, keys: keys.texts, sampleOf, warnings: this.warnings() }
  }

  private warnings(): string[] {
    const { keys, twoExtensions } = this.names
    const shared = keys.texts.filter((_, name) => this.subjectOfName[name] === SEVERAL)
    const [merged] = twoExtensions
    const warnings: string[] = []
    if (shared.length > 0) {
      warnings.push(
        `Several subjects share ${counted(shared.length, 'name')}, such as "${shared[0]}". Such a name is no image's key: it stands for one sample of each subject.`,
      )
    }
    if (merged !== undefined) {
      warnings.push(
        `Names that differ only in their extension, as with "${keys.texts[merged]}", were taken as one image.`,
      )
    }
    return warnings
  }
}
