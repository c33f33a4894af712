import { effectFormat, effectPanels, selectionPanels } from '@tonemark/charts/confounding-panels'
import type { TermPanel } from '@tonemark/charts/term-panels'
import type { Estimate } from '@tonemark/core'
import { CONTROL_WORDS } from '../../../colours/control.ts'
import type { Simulation } from '../../../confounding/check.args.ts'
import type { Check } from '../../../confounding/check.types.ts'
import { type Block, chart, heading, paragraph, table } from '../../blocks.ts'
import {
  count,
  counted,
  decimal,
  type Format,
  intervalText,
  levelText,
  listed,
  percent,
  quoted,
  valueText,
} from '../../wording.ts'

/** A taller chart would not fit a printed page, and its table says the same. */
const MAX_CHART_LINES = 44

export function confoundingSummary(check: Check, ...more: (string | false)[]): Block[] {
  const { headline, summary, n, groups, rSquared, syntheticCohort, versions } = check
  const group = versions[0]!.terms.find(({ role }) => role === 'GROUP')!.name
  return [
    { kind: 'verdict', label: headline, text: summary },
    paragraph(
      `The ${syntheticCohort ? 'synthetic ' : ''}cohort has ${counted(n, 'subject')}: ${listed(groups.map(({ name, n }) => `${name} (${count(n)})`))}.`,
      `Among them, ${syntheticCohort ? 'the group' : quoted(group)} explains ${percent(rSquared)} of the variance of true lightness.`,
      ...more,
    ),
  ]
}

function panelChart(caption: string, panels: TermPanel[], show: 'shares' | 'effects', format: Format): Block[] {
  if (panels.reduce((lines, { rows }) => lines + rows.length + 1.5, 0) > MAX_CHART_LINES) return []
  const measure = show === 'shares' ? 'Fits that keep the term' : 'Effect on the score'
  return [chart(caption, panels, (panels, { termPanels }) => termPanels({ panels, show, measure, format }))]
}

export function confoundingDetails({ versions, chance }: Check, { noise, resampling }: Simulation): Block[] {
  const format = effectFormat(noise)
  const [shares, effects] = [selectionPanels(versions, chance), effectPanels(versions)]
  const lines = (panels: TermPanel[], format: Format): string[][] =>
    panels.flatMap(({ title, rows }) =>
      rows.map(({ name, estimate }) => [
        title,
        name,
        valueText(estimate as Estimate, format),
        intervalText(estimate as Estimate, format) ?? 'n/a',
      ]),
    )
  return [
    heading('Versions of lightness'),
    table(
      'Each version, and the risk that it makes the group look like a cause.',
      ['Version', 'Level of control', 'r with true lightness', 'Risk'],
      versions.map(({ name, control, correlation, risk }) => [
        name,
        control ? CONTROL_WORDS[control.level] : 'synthetic',
        decimal(correlation),
        risk.toLowerCase(),
      ]),
    ),
    heading('Terms kept'),
    ...panelChart(
      'How often each term is kept. The red line is the share that chance gives.',
      shares,
      'shares',
      percent,
    ),
    table(
      'The share of fits that keep each term.',
      ['Term', 'Version', 'Kept', '95% interval'],
      lines(shares, percent),
      ["The intervals cover only the simulation's own error."],
    ),
    heading('Estimates'),
    ...panelChart(
      'Estimates in the fits that keep the term. Red lines are the simulated effects.',
      effects,
      'effects',
      format,
    ),
    table(
      'The mean estimate in the fits that keep the term.',
      ['Effect', 'Version', 'Estimate', `Central ${levelText(resampling.level)}`],
      lines(
        effects.map((panel) => ({ ...panel, title: `${panel.title} (${format(panel.expected!)})` })),
        format,
      ),
      ['In brackets: the effect that was simulated. n/a: no fit kept the term and could estimate it.'],
    ),
  ]
}
