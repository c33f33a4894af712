// What the shares of a confounding check mean, in words.
import type { TermSelection } from '@tonemark/core'
import type { Caution } from '../analysis/caution.ts'
import { capitalised, percent, quoted } from '../reports/wording.ts'
import type { Check, Risk, Role, SelectedTerm, VersionResult } from './check.types.ts'

/** Over the share with true lightness. */
const RAISED_BY = 0.1
/** The customary power of a study. */
const ENOUGH_POWER = 0.8

const ANY_OF = new Intl.ListFormat('en-GB', { type: 'disjunction' })

const shareOf = ({ selected }: Pick<TermSelection, 'selected'>): number => selected.value!
const termIn = ({ terms }: VersionResult, role: Role): SelectedTerm => terms.find((term) => term.role === role)!
const kept = (version: VersionResult, role: Role): number => shareOf(termIn(version, role))

export function riskOf(group: TermSelection, withTrueLightness: TermSelection): Risk {
  if (shareOf(group) >= 0.5) return 'HIGH'
  return shareOf(group) >= shareOf(withTrueLightness) + RAISED_BY ? 'RAISED' : 'LOW'
}

export function weakDesign(reference: VersionResult): Caution[] {
  const share = kept(reference, 'LIGHTNESS')
  if (share >= ENOUGH_POWER) return []
  const message = `Even true lightness is kept in only ${percent(share)} of fits. These subjects are too few, or lightness follows their group too closely, to show an effect of this size, however well it is measured.`
  return [{ code: 'SMALL_GROUP', message }]
}

export function conclusionOf(
  { versions, chance, syntheticCohort }: Pick<Check, 'versions' | 'chance' | 'syntheticCohort'>,
  effect: number,
): Pick<Check, 'risk' | 'headline' | 'summary'> {
  const [reference, ...measured] = versions
  const named = ({ name }: VersionResult): string =>
    syntheticCohort ? `lightness ${name.toLowerCase()}` : quoted(name)
  const worst = measured.reduce((a, b) => (kept(b, 'GROUP') > kept(a, 'GROUP') ? b : a))
  const group = syntheticCohort ? 'the group' : quoted(termIn(worst, 'GROUP').name)
  const shares = (version: VersionResult): string =>
    `lightness in ${percent(kept(version, 'LIGHTNESS'))} of fits and ${group} in ${percent(kept(version, 'GROUP'))}`
  const alike = ANY_OF.format(measured.filter(({ risk }) => risk === worst.risk).map(named))
  const [headline, meaning] = {
    HIGH: [
      `${group} would probably be blamed`,
      `A study that used ${alike} would more often than not report an effect of ${group} that is not there.`,
    ],
    RAISED: [
      `${group} could be blamed`,
      `A study that used ${alike} would run a raised risk of reporting an effect of ${group} that is not there.`,
    ],
    LOW: [
      'Measurement adds little risk',
      `At this size of study and of effect, no measured version makes a false effect of ${group} much more likely.`,
    ],
  }[worst.risk]
  const summary = [
    effect > 0
      ? `Scores were simulated so that lightness matters and ${group} does not.`
      : 'Scores were simulated from noise alone.',
    `With true lightness, the model kept ${shares(reference!)}.`,
    `Chance alone would keep ${group} in about ${percent(chance)}.`,
    `With ${named(worst)}, the model kept ${shares(worst)}.`,
    meaning,
  ].join(' ')
  return { risk: worst.risk, headline: capitalised(headline!), summary }
}
