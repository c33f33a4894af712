import { completeRows, type RatingRows, repeatedRatings, splitRatings } from '@tonemark/core'
import type { GroupBy } from '../analysis/filter.types.ts'
import { marksOf, type MemberGroup, splitMembers } from '../analysis/members.ts'
import { digest } from '../analysis/result-cache.ts'
import { STEPS_TO_COUNT_UNIT, STEPS_TO_LIST_ITEM, STEPS_TO_SORT_UNIT } from '../analysis/workload.ts'
import { panelRatings, ratingsVersion, Standing } from '../panels/panel-ratings.ts'
import { carriedCautions } from '../sources/source-cautions.ts'
import type { Question } from './question.ts'
import { splitRaters } from './rater-filter.ts'
import type { RaterGroupBy } from './rater-filter.types.ts'

/** Positions, ascending, with a short name for them. */
interface Members {
  positions: Int32Array
  key: string
}

export type SelectionGroup = Omit<MemberGroup, 'members'> & { selection: Selection }

const membersOf = (positions: Int32Array): Members => ({ positions, key: digest(positions) })

type Part = Record<'votes' | 'repeats', RatingRows>

async function wholePanel({ snapshot, panel, referrals }: Question, version: string): Promise<Part> {
  return snapshot.cached(`reliability ${version}`, async () => {
    const { standing, ...entries } = await panelRatings(snapshot, panel)
    const all = { ...entries, categories: panel.scale.categories.length }
    const having = (holds: (standing: number) => boolean): RatingRows =>
      splitRatings(all, 1, (entry) => (holds(standing[entry]!) ? 0 : -1))[0]!
    return {
      votes: having((standing) => standing === Standing.COUNTED || (referrals && standing === Standing.EXPERT)),
      repeats: repeatedRatings(having((standing) => standing !== Standing.PRACTICE)),
    }
  })
}

/** The ratings that some raters gave to some images. */
export class Selection {
  /** The votes that are compared. */
  readonly rows: RatingRows

  private constructor(
    readonly question: Question,
    private readonly version: string,
    /** Those that pass the filter, rated or not. */
    readonly images: Members,
    readonly raters: Members,
    readonly part: Part,
  ) {
    this.rows = question.complete ? completeRows(part.votes, question.unknownIsAnswer) : part.votes
  }

  static async of(question: Question, images: Int32Array, raters: Int32Array): Promise<Selection> {
    const { snapshot, panel, referrals } = question
    const version = `${await ratingsVersion(snapshot, panel)} ${referrals}`
    let part = await wholePanel(question, version)
    if (images.length < snapshot.count('IMAGE') || raters.length < question.raters.length) {
      const [ofImage, ofRater] = [marksOf(images, snapshot.count('IMAGE')), marksOf(raters, question.raters.length)]
      // An entry of a panel of counts has no rater.
      part = splitPart(question, part, 1, (image, rater) => (ofImage[image]! & (ofRater[rater] ?? 1)) - 1)[0]!
    }
    return new Selection(question, version, membersOf(images), membersOf(raters), part)
  }

  /** With the dataset's revision, it names the ratings. It goes by the members, since raters' attributes can be edited. */
  get key(): string {
    const { complete, unknownIsAnswer } = this.question
    return `${this.version} ${this.images.key} ${this.raters.key} ${complete} ${unknownIsAnswer}`
  }

  async byImage(by: GroupBy[]): Promise<SelectionGroup[]> {
    const { snapshot, workload } = this.question
    workload.chargeListing((snapshot.count('IMAGE') + snapshot.count('SUBJECT')) * STEPS_TO_SORT_UNIT)
    const groups = await splitMembers(snapshot, 'IMAGE', by, this.images.positions)
    const carried = [...this.question.carried, ...(await carriedCautions(snapshot, null, by))]
    return this.split('images', groups, { ...this.question, carried })
  }

  async byRater(by: RaterGroupBy[]): Promise<SelectionGroup[]> {
    const { raters, workload } = this.question
    workload.chargeListing(raters.length * by.length * STEPS_TO_SORT_UNIT)
    return this.split('raters', await splitRaters(raters, by, this.raters.positions))
  }

  private split(side: 'images' | 'raters', groups: MemberGroup[], question = this.question): SelectionGroup[] {
    const { version } = this
    question.workload.chargeListing(groups.length * STEPS_TO_LIST_ITEM)
    const groupOf = new Int32Array((this[side].positions.at(-1) ?? 0) + 1)
    groups.forEach(({ members }, group) => members.forEach((member) => (groupOf[member] = group)))
    const parts = splitPart(
      question,
      this.part,
      groups.length,
      (image, rater) => groupOf[side === 'images' ? image : rater]!,
    )
    return groups.map(({ members, ...group }, at) => {
      const [images, raters] = side === 'images' ? [membersOf(members), this.raters] : [this.images, membersOf(members)]
      return { ...group, selection: new Selection(question, version, images, raters, parts[at]!) }
    })
  }
}

function splitPart(
  { workload }: Question,
  part: Part,
  groupCount: number,
  groupOf: (image: number, rater: number) => number,
): Part[] {
  const [votes, repeats] = [part.votes, part.repeats].map((rows) => {
    workload.chargeListing(2 * rows.rater.length * STEPS_TO_COUNT_UNIT)
    return splitRatings(rows, groupCount, (entry, image) => groupOf(image, rows.rater[entry]!))
  })
  return votes!.map((rows, group) => ({ votes: rows, repeats: repeats![group]! }))
}
