import { CONTROL_WORDS } from '../../../colours/control.ts'
import { ExplainArgs } from '../../../scores/explain/explain.args.ts'
import { ScoreExplanation } from '../../../scores/explain/explanation.types.ts'
import { scoreWord } from '../../../scores/explain/findings.ts'
import { fitModel } from '../../../scores/explain/fit.ts'
import { type ScoreModel, scoreModel } from '../../../scores/explain/score-model.ts'
import { paragraph, sentences } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import { type InputTable, termColumns, unitTable } from '../../input-tables.ts'
import type { SectionKind } from '../../section-kind.ts'
import { count, counted, leftOut, levelText, listed, quoted } from '../../wording.ts'
import { explanationBlocks } from './explanation-blocks.ts'
import { explanationFigures } from './explanation-figures.ts'

function subjectsInput(model: ScoreModel): Promise<InputTable> {
  const { snapshot, members, mated, terms, set } = model
  const description = `The subjects of the model of ${quoted(set.name)}, with each one's mean mated score and terms`
  return unitTable(snapshot, { description, unit: 'SUBJECT', members }, [
    { name: `mean_${scoreWord(model)}`, cell: (subject) => String(mated.means[subject]) },
    { name: 'mated_comparisons', cell: (subject) => String(mated.counts[subject]) },
    ...termColumns(
      members,
      terms.map(({ raw }) => raw),
      terms,
    ),
  ])
}

function methods(model: ScoreModel, termWords: string[]): string {
  const { set, members, colours, resampling } = model
  const lightness = colours
    ? [
        `mean skin lightness (CIELAB L*, D65) in ${quoted(colours.name)} (level of control: ${CONTROL_WORDS[colours.control.level]})`,
      ]
    : []
  return sentences(
    `For each of ${counted(members.length, 'subject')}, we took the mean ${scoreWord(model)} of their mated comparisons in ${quoted(set.name)}.`,
    `We regressed it by ordinary least squares on ${listed([...lightness, ...termWords])}, with every subject weighted alike.`,
    "Numbers were standardised, and a factor's levels were compared with its first.",
    `The ${levelText(resampling.level)} t intervals and each term's F test used whichever of the classical and the HC3 covariance gave the weaker evidence.`,
    "P-values were adjusted by Holm's method over the terms and their joint test.",
    'Following Howard, Sirotin, Tipton and Vemury ("Reliability and Validity of Image-Based and Self-Reported Skin Phenotype Metrics"),',
    `terms were also selected whole by AIC, stepwise in both directions, on the data and on ${count(resampling.resamples)} bootstrap resamples of the subjects (seed ${resampling.seed}).`,
  )
}

export const explanationSection: SectionKind<ExplainArgs> = {
  description: "A linear model of subjects' mean mated scores.",
  input: ExplainArgs,
  async build(snapshot, workload, input) {
    const model = await scoreModel(snapshot, workload, input)
    const result = new ScoreExplanation(model, await fitModel(model))
    const figures = await explanationFigures(result)
    const filter = await recordFilter(snapshot, input.where)
    const terms = await Promise.all((input.terms ?? []).map((term) => recordGroups(snapshot, [term])))
    const { set, colours, resampling } = model
    const { name, algorithm, direction, hash } = set
    return {
      title: `What explains the scores of ${quoted(name)}`,
      arguments: {
        scores: { name, algorithm, direction, sha256: hash },
        terms: terms.map(({ recorded }, at) => ({
          ...recorded[0],
          numeric: !model.terms.at(at - terms.length)!.levels,
        })),
        lightness: colours && { sites: null, correction: 'NONE', ...input.lightness, method: colours.set.method },
        ...{ where: filter.recorded, resampling },
      },
      figures,
      cautions: await result.cautions(),
      summary: [
        { kind: 'verdict', label: figures.headline, text: figures.summary },
        paragraph(
          `The means are of ${counted(figures.comparisons, 'mated comparison')}.`,
          filter.sentence,
          leftOut(figures),
          'The model shows associations, not causes.',
        ),
      ],
      details: explanationBlocks(model, figures),
      methods: sentences(
        methods(
          model,
          terms.map(({ words }) => words),
        ),
        filter.sentence,
        leftOut(figures),
      ),
      sources: [...terms.flatMap(({ sources }) => sources), ...filter.sources],
      panels: [],
      inputs: [await subjectsInput(model)],
    }
  },
}
