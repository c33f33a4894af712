// An experiment's results as the command, the page and a report all set them out.
import { decimal } from './numbers.ts'
import type { TermPanel } from './term-panels.ts'

type Test = { p: number } | null | undefined

interface Cell {
  group: string
  mean: number
  sd?: number | null
}

interface Comparison {
  group: string
  arm: string
  baseline: string
  difference: number
  independent?: Test
  paired?: Test
  corrected?: Test
}

export const METRIC_NAMES = { AUC: 'AUC', BALANCED_ACCURACY: 'Balanced accuracy', ECE: 'ECE' }

export interface MetricResults {
  metric: keyof typeof METRIC_NAMES
  /** The balanced arm, each group's own, then the merged ones. */
  rows: { arm: string; cells: Cell[] }[]
  balancedGap: number
  perGroupGap: number
  comparisons: Comparison[]
}

export interface TextTable {
  caption: string
  columns: string[]
  rows: string[][]
  notes: string[]
}

const LEVEL = 0.05

const signed = (value: number): string => `${value > 0 ? '+' : ''}${decimal(value)}`
const pText = (test: Test): string => (!test ? 'n/a' : test.p < 0.001 ? '<0.001' : test.p.toFixed(3))

function cellText({ comparisons }: MetricResults, arm: string, { group, mean, sd }: Cell): string {
  const p = comparisons.find((one) => one.arm === arm && one.group === group)?.independent?.p ?? 1
  return `${decimal(mean)}${sd == null ? '' : ` ± ${decimal(sd)}`}${p < LEVEL ? ' *' : ''}`
}

const groupsOf = ({ rows }: MetricResults): string[] => rows[0]!.cells.map(({ group }) => group)
const starNote = (against: string): string => `* p < ${LEVEL} against ${against}, by the plain t-test.`

/** The paper's Tables 1 to 3. */
export function groupTable(results: MetricResults): TextTable {
  const [groups, { rows, metric, balancedGap, perGroupGap }] = [groupsOf(results), results]
  const line = ({ arm, cells }: MetricResults['rows'][number]): string[] =>
    cells.map((one) => cellText(results, arm, one))
  const own = rows.slice(1, groups.length + 1)
  return {
    caption: `${METRIC_NAMES[metric]} on each test group: mean ± SD over the seeds.`,
    columns: ['Trained on', ...groups, 'Fairness gap'],
    rows: [
      [rows[0]!.arm, ...line(rows[0]!), decimal(balancedGap)],
      ...own.map((row) => [row.arm, ...line(row), '']),
      ['each group, for itself', ...own.map((row, at) => line(row)[at]!), decimal(perGroupGap)],
    ],
    notes: [starNote('the balanced arm')],
  }
}

/** The paper's Tables 4 and 5: one for each merged arm. */
export function mergedTables(results: MetricResults): TextTable[] {
  const { rows, metric, comparisons } = results
  return rows.slice(groupsOf(results).length + 1).map((merged) => {
    const groups = comparisons.flatMap(({ arm, group }) => (arm === merged.arm ? group : []))
    const starred = { ...results, comparisons: comparisons.filter(({ arm }) => arm === merged.arm) }
    return {
      caption: `${METRIC_NAMES[metric]} of the merged arm ${merged.arm}, beside its groups' own.`,
      columns: ['Trained on', ...groups],
      rows: [merged, ...rows.filter(({ arm }) => groups.includes(arm))].map(({ arm, cells }) => [
        arm,
        ...cells.filter(({ group }) => groups.includes(group)).map((cell) => cellText(starred, arm, cell)),
      ]),
      notes: [starNote("the group's own arm")],
    }
  })
}

export const testTable = ({ metric, comparisons }: MetricResults): TextTable => ({
  caption: `${METRIC_NAMES[metric]}: two-tailed t-tests.`,
  columns: ['Arms', 'Tested on', 'Difference', 'Plain p', 'Paired p', 'Corrected p'],
  rows: comparisons.map(({ arm, baseline, group, difference, independent, paired, corrected }) => [
    ...[`${arm} against ${baseline}`, group, signed(difference)],
    ...[independent, paired, corrected].map(pText),
  ]),
  notes: [],
})

export const tablesOf = (results: MetricResults): TextTable[] => [
  groupTable(results),
  ...mergedTables(results),
  testTable(results),
]

/** What the tests say, in a sentence or two. */
export function finding({ metric, comparisons, balancedGap, perGroupGap }: MetricResults): string {
  const gaps = `The fairness gap in ${metric === 'BALANCED_ACCURACY' ? 'balanced accuracy' : metric} is ${decimal(balancedGap)} with the balanced model, and ${decimal(perGroupGap)} with a model for each group.`
  if (!comparisons.some(({ corrected }) => corrected)) return `${gaps} There is no test without seeds that differ.`
  const clear = comparisons
    .filter(({ corrected }) => corrected && corrected.p < LEVEL)
    .map(({ group, arm, baseline, difference }) => `on ${group}, ${arm} against ${baseline} (${signed(difference)})`)
  return `${gaps} ${clear.length > 0 ? `The corrected test finds a difference ${clear.join('; ')}.` : 'The corrected test finds no difference between arms.'}`
}

/** A panel for each test group. Arms that never saw that group are muted. */
export const armPanels = (results: MetricResults): TermPanel[] =>
  groupsOf(results).map((group, at) => ({
    title: `Tested on ${group}`,
    expected: null,
    rows: results.rows.map(({ arm, cells }, row) => {
      const { mean, sd } = cells[at]!
      return {
        name: arm,
        estimate: { value: mean, low: sd == null ? null : mean - sd, high: sd == null ? null : mean + sd },
        muted: row > 0 && !results.comparisons.some((one) => one.arm === arm && one.group === group),
      }
    }),
  }))
