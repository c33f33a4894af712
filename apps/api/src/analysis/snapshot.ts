import { UNLABELLED } from '@tonemark/core'
import type { Attribute, Dataset, LabelSource, Unit } from '../generated/prisma/client.ts'
import { raterSource } from '../panels/rater-source.ts'
import { Refusal } from '../platform/errors.ts'
import type { Platform } from '../platform/platform.ts'
import { type FactColumn, fileFacts, labelFacts, readFacts, subjectFacts, valueFacts } from '../revisions/facts.ts'
import { positionOf, readUnits, type Units } from '../revisions/units.ts'
import { type GroupedScale, loadScales } from '../scales/scales.ts'

/** Stored labels, or a view such as one rater of a panel. */
export interface Source extends Omit<LabelSource, 'id'> {
  scale: GroupedScale
  /** With the dataset's revision, it names the labels. A campaign's ratings change without a new revision. */
  cacheKey: string
  /** Uncached: use `Snapshot.labels`. */
  readLabels(): Promise<Int16Array>
}

export interface StoredSource extends Source {
  id: number
}

/** An attribute's values: unit i has `dictionary[codes[i]]`, or no value where its code is -1. */
export interface Values {
  codes: Int32Array
  dictionary: string[]
}

export const choices = (items: { name: string }[]): string =>
  items.length === 0
    ? 'It has none.'
    : `It has: ${[...new Set(items.map(({ name }) => name))].slice(0, 30).join(', ')}.`

/**
 * One dataset at one revision, as compact vectors indexed by position. A request reads through one snapshot, so all
 * its figures describe the same data, even while an import is being published. The vectors are shared: never change one.
 */
export class Snapshot {
  private readonly memo = new Map<string, unknown>()
  /** Selects the rows of a table that this revision has. */
  readonly published: { where: { datasetId: number; revision: { lte: number } }; orderBy: { id: 'asc' } }

  constructor(
    readonly platform: Platform,
    readonly dataset: Dataset,
  ) {
    this.published = { where: { datasetId: dataset.id, revision: { lte: dataset.revision } }, orderBy: { id: 'asc' } }
  }

  /** Makes something once for this snapshot. */
  once<T>(key: string, make: () => T): T {
    if (!this.memo.has(key)) this.memo.set(key, make())
    return this.memo.get(key) as T
  }

  /** Makes something once for this revision, across requests. It must follow from the revision and `key` alone. */
  cached<T extends object>(key: string, load: () => Promise<T>): Promise<T> {
    return this.platform.cache.get(`${this.dataset.id}@${this.dataset.revision} ${key}`, load)
  }

  scales(): Promise<GroupedScale[]> {
    return this.once('scales', () => loadScales(this.platform.prisma, this.dataset.id))
  }

  /** Without the raters of panels, who may be thousands. */
  sources(): Promise<StoredSource[]> {
    return this.once('sources', async () => {
      const [rows, scales] = await Promise.all([
        this.platform.prisma.labelSource.findMany(this.published),
        this.scales(),
      ])
      return rows.map((row) => ({
        ...row,
        scale: scales.find(({ id }) => id === row.scaleId)!,
        cacheKey: `source ${row.id}`,
        readLabels: () => this.storedLabels(row),
      }))
    })
  }

  /** A stored source, or the rater `PANEL/RATER`. */
  findSource(name: string): Promise<Source | undefined> {
    return this.once(`source ${name}`, async () =>
      name.includes('/') ? raterSource(this, name) : (await this.sources()).find((source) => source.name === name),
    )
  }

  /** `field` is the argument that an error blames. */
  async source(name: string, field: string): Promise<Source> {
    const source = await this.findSource(name)
    if (source) return source
    const advice = name.includes('/')
      ? 'A rater is named PANEL/RATER, as the panel lists them.'
      : choices(await this.sources())
    throw new Refusal('NOT_FOUND', `The dataset has no label source "${name}". ${advice}`, { field })
  }

  attributes(): Promise<Attribute[]> {
    return this.once('attributes', async () => await this.platform.prisma.attribute.findMany(this.published))
  }

  async attribute(name: string, of: Unit | null | undefined, field: string): Promise<Attribute> {
    const attributes = (await this.attributes()).filter(({ unit }) => !of || unit === of)
    const found = attributes.filter((attribute) => attribute.name === name)
    if (found.length === 1) return found[0]!
    throw found.length === 0
      ? new Refusal('NOT_FOUND', `The dataset has no attribute "${name}". ${choices(attributes)}`, { field })
      : new Refusal('BAD_INPUT', `Images and subjects both have "${name}". Say which with \`of\`.`, { field })
  }

  count(unit: Unit): number {
    return unit === 'IMAGE' ? this.dataset.imageCount : this.dataset.subjectCount
  }

  units(unit: Unit): Promise<Units> {
    return this.cached(unit, () => readUnits(this.platform.database.sql, this.dataset, unit))
  }

  /** The position of each image's subject, or -1. */
  subjectOfImage(): Promise<Int32Array> {
    return this.cached('subject of image', async () => {
      const vector = new Int32Array(this.count('IMAGE')).fill(-1)
      if (this.count('SUBJECT') === 0) return vector
      const subjects = await this.units('SUBJECT')
      await this.read<number>(
        'IMAGE',
        subjectFacts(this.dataset.id),
        (at, id) => (vector[at] = positionOf(subjects, id)),
      )
      return vector
    })
  }

  /** 1 for each image with pixels. */
  hasPixels(): Promise<Uint8Array> {
    return this.cached('has pixels', async () => {
      const vector = new Uint8Array(this.count('IMAGE'))
      await this.read('IMAGE', { ...fileFacts(this.dataset.id), valueColumn: 'width' }, (at) => (vector[at] = 1))
      return vector
    })
  }

  /** A category index, UNKNOWN or UNLABELLED for each of the source's units. */
  labels(source: Source): Promise<Int16Array> {
    return this.cached(`labels ${source.cacheKey}`, source.readLabels)
  }

  /** The same for each image: a subject's label holds for its images. */
  async imageLabels(source: Source): Promise<Int16Array> {
    if (source.unit === 'IMAGE') return this.labels(source)
    return this.cached(`image labels ${source.cacheKey}`, async () => {
      const labels = await this.labels(source)
      return Int16Array.from(await this.subjectOfImage(), (subject) => labels[subject] ?? UNLABELLED)
    })
  }

  /** For each of the attribute's units. A value that was replaced may linger in the dictionary. */
  values(attribute: Attribute): Promise<Values> {
    return this.cached(`values ${attribute.id}`, async () => {
      const codes = new Int32Array(this.count(attribute.unit)).fill(-1)
      const codeOf = new Map<string, number>()
      await this.read<string>(attribute.unit, valueFacts(attribute.unit, attribute.id), (at, value) => {
        if (!codeOf.has(value)) codeOf.set(value, codeOf.size)
        codes[at] = codeOf.get(value)!
      })
      return { codes, dictionary: [...codeOf.keys()] }
    })
  }

  private async storedLabels({ id, unit }: LabelSource): Promise<Int16Array> {
    const vector = new Int16Array(this.count(unit)).fill(UNLABELLED)
    await this.read<number>(unit, labelFacts(unit, id), (at, label) => (vector[at] = label))
    return vector
  }

  /** Visits the facts of this revision by position, older ones first. */
  async read<Value>(unit: Unit, column: FactColumn, visit: (at: number, value: Value) => void): Promise<void> {
    const units = await this.units(unit)
    await readFacts<Value>(this.platform.database.sql, column, this.dataset.revision, (id, value) =>
      visit(positionOf(units, id), value),
    )
  }
}
