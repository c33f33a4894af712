// What a model of scores means, and why to doubt it, in words.
import type { Explanation } from '@tonemark/core'
import { type Caution, distinctCautions } from '../../analysis/caution.ts'
import { smallGroups } from '../../analysis/small-groups.ts'
import { counted, listed, percent, quoted } from '../../platform/wording.ts'
import { carriedCautions, sourceCautions } from '../../sources/source-cautions.ts'
import type { ScoreModel } from './score-model.ts'

export const scoreWord = ({ set }: Pick<ScoreModel, 'set'>): string =>
  set.direction === 'DISTANCE' ? 'distance' : 'similarity'

export function findingsOf(model: ScoreModel, fit: Explanation): { headline: string; summary: string } {
  const terms = model.terms.map((term, at) => ({ ...term, ...fit.terms[at]! }))
  const namesOf = (some: typeof terms): string => listed(some.map(({ name }) => quoted(name)))
  const [found, rest] = [terms.filter(({ found }) => found), terms.filter(({ found }) => !found)]
  const response = `mean mated ${scoreWord(model)}`
  const others = terms.length > 1 ? ', with the other terms held equal' : ''
  const direction = ({ name, levels, effects }: (typeof terms)[number]): string => {
    if (levels && levels.length > 2) {
      const values = [0, ...effects.map(({ value }) => value!)]
      const [lowest, highest] = [Math.min, Math.max].map((end) => quoted(levels[values.indexOf(end(...values))]!))
      return `The ${response} differs by ${quoted(name)}${others}: it is lowest in ${lowest} and highest in ${highest}.`
    }
    const higher = effects[0]!.value! > 0
    const quality = higher === (model.set.direction === 'SIMILARITY') ? 'better' : 'worse'
    const who = levels ? `in ${quoted(levels[1]!)} than in ${quoted(levels[0]!)} of` : 'with more'
    return `The ${response} is ${higher ? 'higher' : 'lower'} (a ${quality} match) ${who} ${quoted(name)}${others}.`
  }
  const entangled = found.length === 0 && fit.together.found
  const kept = terms.filter(({ kept }) => kept)
  return {
    headline: entangled
      ? 'The terms matter together, but none alone'
      : found.length > 0
        ? `Mated scores go with ${namesOf(found)}`
        : 'No term is found to explain the scores',
    summary: [
      `The model accounts for ${percent(fit.rSquared)} of the variance of ${response} among ${counted(model.members.length, 'subject')}.`,
      ...found.map(direction),
      entangled && 'That is more than chance gives, but these subjects do not show which term is behind it.',
      !entangled &&
        rest.length > 0 &&
        `No effect is found for ${namesOf(rest)}, which does not show that there is none.`,
      `Stepwise AIC keeps ${kept.length > 0 ? namesOf(kept) : 'no term'}.`,
    ]
      .filter(Boolean)
      .join(' '),
  }
}

/** Section 4.4 of Howard, Sirotin, Tipton and Vemury. */
function poorLightness({ colours }: ScoreModel): Caution[] {
  if (!colours?.cautions.some(({ code }) => code === 'UNCONTROLLED_CAPTURE')) return []
  const message =
    'With uncontrolled lightness, the model can miss its effect, and credit it to a term that goes with lightness, such as race. The confounding check shows how likely that is.'
  return [{ code: 'UNCONTROLLED_CAPTURE', message }]
}

function missingScores({ mated, set }: ScoreModel): Caution[] {
  return [
    mated.unowned > 0 &&
      `Left out: ${counted(mated.unowned, 'mated comparison')} whose two samples do not have one subject in the dataset.`,
    set.failed > 0 &&
      `The matcher failed on ${counted(set.failed, 'comparison')}. They are in no mean, and may have been the hard ones of some subjects.`,
  ].flatMap((message) => (message ? { code: 'UNEVEN_MISSING' as const, message } : []))
}

export async function modelCautions(model: ScoreModel): Promise<Caution[]> {
  const { snapshot, sourceNames, where, colours, terms, members } = model
  const sources = await Promise.all(sourceNames.map((name) => snapshot.source(name, 'terms')))
  const wording = { consequence: 'So few say little about an effect.' }
  return distinctCautions([
    ...sourceCautions(snapshot, sources),
    ...(await carriedCautions(snapshot, where)),
    ...(colours?.cautions ?? []),
    ...poorLightness(model),
    ...smallGroups([{ name: 'the model', subjects: members.length }], wording),
    ...terms.flatMap(({ name, sizes }) => smallGroups(sizes, { ...wording, within: ` of ${quoted(name)}` })),
    ...missingScores(model),
  ])
}
