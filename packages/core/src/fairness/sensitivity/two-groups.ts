import type { Extremes } from '../gap.ts'
import type { Metric } from '../metrics.ts'
import type { AuditSample, GroupedImages } from '../sample.ts'
import { groupUnder, type Relabelling, type Units, unitsOf } from './relabelling.ts'
import type { RunningValue } from './running-value.ts'

/** Where an image stands. To the signed difference, all other groups are one. */
export const [HIGH, LOW, ELSEWHERE] = [0, 1, 2]

/** Stands for a category, to give a unit its own label back. */
export const OWN = -1

/** The side of the gap that each image is on, under its own label or another. */
export class Sides<Sample extends GroupedImages = AuditSample> {
  readonly relabelling: Relabelling<Sample>
  readonly extremes: Extremes
  readonly units: Units
  readonly unitCount: number

  constructor(relabelling: Relabelling<Sample>, extremes: Extremes) {
    this.relabelling = relabelling
    this.extremes = extremes
    this.units = unitsOf(relabelling)
    this.unitCount = this.units.starts.length - 1
  }

  firstImage(unit: number): number {
    return this.units.images[this.units.starts[unit]!]!
  }

  of(image: number, category: number): number {
    const { relabelling, extremes } = this
    const group = category === OWN ? relabelling.sample.groupOf[image] : groupUnder(relabelling, image, category)
    return group === extremes.highest ? HIGH : group === extremes.lowest ? LOW : ELSEWHERE
  }

  /** Whether the category takes one of the unit's images to another side. */
  changes(unit: number, category: number): boolean {
    const { starts, images } = this.units
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      if (this.of(images[at]!, category) !== this.of(images[at]!, OWN)) return true
    }
    return false
  }
}

export type AnySides = Sides<GroupedImages>

/** The signed difference, kept exact as units are relabelled. */
export class TwoGroups {
  private readonly sides: AnySides
  private readonly values: RunningValue[]
  private readonly sideNow: Uint8Array
  /** At `subject * 2 + side`. */
  private readonly imagesHeld: Int32Array
  private readonly subjectsHeld = new Int32Array(2)

  constructor(sides: AnySides, emptyGroup: () => RunningValue) {
    const { subjects, groupOf } = sides.relabelling.sample
    this.sides = sides
    this.values = [emptyGroup(), emptyGroup()]
    this.sideNow = new Uint8Array(groupOf.length).fill(ELSEWHERE)
    this.imagesHeld = new Int32Array(subjects.starts.length * 2)
    for (let unit = 0; unit < sides.unitCount; unit++) this.relabel(unit, OWN)
  }

  private count(image: number, side: number, sign: number): void {
    if (side === ELSEWHERE) return
    this.values[side]!.count(image, sign)
    const held = this.sides.relabelling.sample.subjects.subjectOf[image]! * 2 + side
    this.subjectsHeld[side]! += Math.sign(this.imagesHeld[held]! + sign) - Math.sign(this.imagesHeld[held]!)
    this.imagesHeld[held]! += sign
  }

  relabel(unit: number, category: number): void {
    const { starts, images } = this.sides.units
    for (let at = starts[unit]!; at < starts[unit + 1]!; at++) {
      const image = images[at]!
      const side = this.sides.of(image, category)
      if (side === this.sideNow[image]) continue
      this.count(image, this.sideNow[image]!, -1)
      this.count(image, side, 1)
      this.sideNow[image] = side
    }
  }

  /** NaN if either group has no value, or too few subjects. */
  difference(minSubjects = 0): number {
    if (Math.min(this.subjectsHeld[HIGH]!, this.subjectsHeld[LOW]!) < minSubjects) return NaN
    return this.values[HIGH]!.value() - this.values[LOW]!.value()
  }

  /** The difference if a unit that still has its own label had this one. */
  differenceIf(unit: number, category: number, minSubjects = 0): number {
    this.relabel(unit, category)
    const difference = this.difference(minSubjects)
    this.relabel(unit, OWN)
    return difference
  }
}

/** Roughly the arithmetic to move one image, read the difference and move it back. */
export const trialSteps = (metric: Metric): number => (metric === 'AUC' ? 400 : 100)
