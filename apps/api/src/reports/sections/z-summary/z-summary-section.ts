import { Z_KINDS, zPanels, zText } from '@tonemark/charts/z-summary'
import { DEFAULT_RESAMPLING } from '@tonemark/core'
import { distinctNames } from '../../../exports/label-table.ts'
import type { ScoreQuestion } from '../../../scores/analysis/question.ts'
import { sampleGroupsBy, selectSamples } from '../../../scores/analysis/sample-groups.ts'
import { positionsOf } from '../../../analysis/members.ts'
import { samplesOf } from '../../../scores/load-scores.ts'
import { readZQuestions, summariseZ } from '../../../scores/z-summary/summarise-z.ts'
import { ZSummaryArgs } from '../../../scores/z-summary/z-summary.args.ts'
import type { ZOfAttribute, ZSummary } from '../../../scores/z-summary/z-summary.types.ts'
import { type Block, chart, heading, paragraph, sentences, table } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import type { InputTable } from '../../input-tables.ts'
import type { SectionKind } from '../../section-kind.ts'
import { count, counted, decimal, listed, quoted } from '../../wording.ts'

const NOT_A_TEST = 'Z is an effect size, not a test, and a maximum grows by chance with the number of pairs.'

function largest({ attributes }: ZSummary): string[] {
  return Z_KINDS.map(({ kind, words }) => {
    const { name, [kind]: spread } = attributes.reduce((a, b) => ((b[kind].max ?? -1) > (a[kind].max ?? -1) ? b : a))
    if (!spread.widest) return `${words} scores have no Z. ${spread.reason}`
    const { set, a, b } = spread.widest
    return `${words} scores differ most between ${quoted(a)} and ${quoted(b)} of ${quoted(name)}, in ${quoted(set)}: Z is ${zText(spread.max)}.`
  })
}

function coverageNote({ name, n, exclusions }: ZOfAttribute): string {
  const why = exclusions.map(({ reason, count: left }) => `${reason.slice(0, -1)} (${count(left)})`).join('; ')
  return sentences(`${name}: ${counted(n, 'comparison')}.`, why && `Left out: ${why}.`)
}

function details({ attributes }: ZSummary): Block[] {
  const rows = attributes.flatMap((attribute) =>
    Z_KINDS.map(({ kind, words }) => ({ name: attribute.name, words, ...attribute[kind] })),
  )
  return [
    heading('Across the sets'),
    chart(
      'The maximum Z of each attribute. A line leads back to its median.',
      zPanels(attributes),
      (panels, { termPanels }) => termPanels({ panels, show: 'effects', measure: 'Z', format: decimal }),
    ),
    table(
      'The Z of all pairs of groups, and where each maximum lies.',
      ['Attribute', 'Scores', 'Pairs', 'Median', 'Maximum', 'In the set', 'Groups'],
      rows.map(({ name, words, pairs, median, max, widest }) => [
        ...[name, words, count(pairs), zText(median), zText(max)],
        ...(widest ? [widest.set, `${widest.a} against ${widest.b}`] : ['', '']),
      ]),
      [
        ...attributes.map(coverageNote),
        ...rows.flatMap(({ name, words, reason }) => (reason ? `${name}, ${words.toLowerCase()}: ${reason}` : [])),
      ],
    ),
    heading('Within each set'),
    table(
      'The same within each set.',
      [
        'Attribute',
        'Set',
        'Groups',
        'Comparisons',
        ...Z_KINDS.flatMap(({ words }) => [`${words} median`, `${words} maximum`]),
      ],
      attributes.flatMap(({ name, sets }) =>
        sets.map((set) => [
          ...[name, set.name, count(set.groups.length), count(set.n)],
          ...Z_KINDS.flatMap(({ kind }) => [zText(set[kind].median), zText(set[kind].max)]),
        ]),
      ),
    ),
  ]
}

/** The comparisons are too many to copy, so their checksum stands for them. */
async function samplesInput({ snapshot, set, by, where }: ScoreQuestion, titles: string[]): Promise<InputTable> {
  const [{ names, subject }, { keys }] = [await samplesOf(snapshot, set), await snapshot.units('SUBJECT')]
  const members = positionsOf(await selectSamples(snapshot, set, where))
  const groups = await Promise.all(by.map((one) => sampleGroupsBy(snapshot, set, one)))
  return {
    ...{ description: "The samples of a score set, with each one's groups", unit: 'IMAGE', rowCount: members.length },
    columns: distinctNames(['key', 'subject', ...titles]),
    row(index) {
      const at = members[index]!
      return [
        names[at]!,
        keys[subject[at]!] ?? null,
        ...groups.map(({ names, groupOf }) => names[groupOf[at]!] ?? null),
      ]
    },
  }
}

export const zSummarySection: SectionKind<ZSummaryArgs> = {
  description: 'The median and maximum Z between groups, across score sets.',
  input: ZSummaryArgs,
  async build(snapshot, workload, input) {
    const questions = await readZQuestions(snapshot, workload, input)
    const summary = await summariseZ(snapshot, workload, input)
    const filter = await recordFilter(snapshot, input.where)
    const each = await Promise.all(input.each.map((by) => recordGroups(snapshot, [by])))
    const { minGroupSize } = questions[0]!
    const sets = questions.map(({ set }) => set)
    const inputs: InputTable[] = []
    for (const question of questions)
      inputs.push(
        await samplesInput(
          question,
          summary.attributes.map(({ name }) => name),
        ),
      )
    return {
      title: `Z between groups, in ${counted(sets.length, 'score set')}`,
      arguments: {
        scores: sets.map(({ name, algorithm, direction, hash }) => ({ name, algorithm, direction, sha256: hash })),
        ...{ each: each.flatMap(({ recorded }) => recorded), where: filter.recorded, minGroupSize },
        // Only the report's account of the labels resamples.
        resampling: DEFAULT_RESAMPLING,
      },
      figures: summary,
      cautions: summary.cautions,
      summary: [
        paragraph(...largest(summary), NOT_A_TEST),
        ...(filter.sentence ? [paragraph(filter.sentence)] : []),
        ...(summary.skipped.length > 0
          ? [paragraph(`Plain lists cannot be grouped, and were passed over: ${listed(summary.skipped.map(quoted))}.`)]
          : []),
      ],
      details: details(summary),
      methods: sentences(
        `We grouped the comparisons of ${listed(sets.map(({ name }) => quoted(name)))} in turn by ${each.map(({ words }) => words).join(', and by ')}.`,
        filter.sentence,
        'A comparison was in a group if both of its samples were.',
        `For each two groups of a set with at least ${counted(minGroupSize, 'subject')} each, and for mated and non-mated scores apart, Z was |m₁ − m₂| / √(s₁² + s₂²), from their means and standard deviations.`,
        'Following Drozdowski and others ("Demographic Bias: A Challenge for Fingervein Recognition Systems?"), we give its median and maximum over all pairs of all sets.',
        NOT_A_TEST,
      ),
      ...{ sources: [...each.flatMap(({ sources }) => sources), ...filter.sources], panels: [], inputs },
    }
  },
}
