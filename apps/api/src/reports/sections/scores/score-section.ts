import { Refusal } from '../../../platform/errors.ts'
import { GroupedScores } from '../../../scores/analysis/grouped-scores.ts'
import { OperatingPoint } from '../../../scores/analysis/operating-point.ts'
import { OperatingPointType } from '../../../scores/analysis/operating-point.types.ts'
import { ScoreAnalysis } from '../../../scores/analysis/score-analysis.types.ts'
import { paragraph, sentences } from '../../blocks.ts'
import { recordFilter, recordGroups } from '../../choices.ts'
import type { SectionKind } from '../../section-kind.ts'
import { quoted } from '../../wording.ts'
import { scoreFigures } from './figures.ts'
import { curveBlocks, distributionBlocks, identificationBlocks, zBlocks } from './group-blocks.ts'
import { scoreInputs } from './score-inputs.ts'
import { SCORE_PARTS, type ScorePart } from './score-parts.ts'
import { ScoreSectionInput, wantedBy } from './score-section-input.ts'
import { findings, scoreMethods } from './score-text.ts'
import { differentialBlocks, matrixBlocks, rateBlocks } from './threshold-blocks.ts'

export const scoreSection: SectionKind<ScoreSectionInput> = {
  description: "A biometric matcher's results by group.",
  input: ScoreSectionInput,
  async build(snapshot, workload, input) {
    const wanted = wantedBy(input)
    const scores = await GroupedScores.ask(snapshot, workload, input)
    const { set, by, minGroupSize, eitherWay, resampling } = scores.question
    const whyNot = scores.overall.whyNot()
    if (whyNot) throw new Refusal('BAD_INPUT', `There is nothing to report. ${whyNot}`)
    const point = OperatingPoint.at(scores, input.threshold, input.fmr)!
    const analysis = new ScoreAnalysis(scores)
    const figures = await scoreFigures(analysis, new OperatingPointType(point), wanted)
    const parts: ScorePart[] = []
    for (const part of SCORE_PARTS) parts.push((await part(point, input)) ?? {})

    const [filter, groups] = [await recordFilter(snapshot, input.where), await recordGroups(snapshot, by)]
    const sources = [...groups.sources, ...parts.flatMap(({ sources = [] }) => sources)]
    const focus = { level: resampling.level, distance: set.direction === 'DISTANCE', weight: wanted.weight }
    const { name, algorithm, direction, matedRule, note, hash } = set
    return {
      title: `Scores of ${quoted(name)}${by.length > 0 ? ` by ${groups.title}` : ''}`,
      arguments: {
        scores: { name, algorithm, direction, matedRule, note, sha256: hash },
        ...{ by: groups.recorded, where: filter.recorded, minGroupSize, eitherWay, resampling },
        ...{ threshold: input.threshold ?? null, fmr: input.fmr ?? null, ...wanted },
        ...Object.assign({}, ...parts.map((part) => part.arguments)),
      },
      figures: Object.assign({ scoreAnalysis: figures }, ...parts.map(({ figures }) => figures)),
      cautions: [...(await analysis.cautions()), ...parts.flatMap(({ cautions = [] }) => cautions)],
      summary: [
        ...parts.flatMap(({ summary = [] }) => summary),
        ...findings(figures, input, filter, focus),
        ...(note ? [paragraph(`Recorded with the scores: ${note}`)] : []),
      ],
      details: [
        ...rateBlocks(figures.at, focus),
        ...differentialBlocks(figures, focus),
        ...matrixBlocks(figures.at, focus),
        ...distributionBlocks(figures, focus),
        ...zBlocks(figures),
        ...curveBlocks(figures, focus),
        ...identificationBlocks(figures, focus),
        ...parts.flatMap(({ details = [] }) => details),
      ],
      methods: sentences(
        scoreMethods(scores.question, figures, input, groups, filter),
        ...parts.map(({ methods }) => methods),
      ),
      sources: [...sources, ...filter.sources],
      panels: parts.flatMap(({ panels = [] }) => panels),
      inputs: [...(await scoreInputs(scores, sources)), ...parts.flatMap(({ inputs = [] }) => inputs)],
    }
  },
}
