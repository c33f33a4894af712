import { NativeSelect } from '@mantine/core'
import type { ReactNode } from 'react'
import { including } from '../../ui/options.ts'
import { changeUrl } from '../../ui/use-url-state.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { fieldOptions, findField } from '../datasets/fields.ts'
import { suggestedBins } from '../results/breakdown-choice.tsx'
import { parseBins } from '../results/breakdown.ts'
import { groupingOptions } from '../scales/scale.ts'
import { factorSuffixes, type Factor } from './factors.ts'
import { UrlInput } from './url-input.tsx'

type Chosen = Pick<Factor, 'id' | 'grouping' | 'bins'>

const labels = ['Group by', 'Crossed with', 'Then with', 'Lastly with']

/** Writes them without holes, so that taking one away moves the later ones up. */
export const factorParameters = (factors: Chosen[]): Record<string, string | undefined> =>
  Object.fromEntries(
    factorSuffixes.flatMap((suffix, at) => [
      [`by${suffix}`, factors[at]?.id],
      [`grouping${suffix}`, factors[at]?.grouping],
      [`bins${suffix}`, factors[at]?.bins],
    ]),
  )

/** These belong to the source that makes the groups. */
const sensitivityChoices = { sources: null, panels: null, sweep: null }

interface Props {
  catalogue: Catalogue
  factors: Factor[]
  /** One past the last offers a further factor. */
  at: number
  /** The first may be left empty too. */
  optional?: boolean
}

export function FactorFields({ catalogue, factors, at, optional }: Props): ReactNode {
  const factor = factors[at]
  const suffix = factorSuffixes[at]!
  const choose = (id: string): void => {
    const { source, attribute } = findField(catalogue, id)
    const grouping = source?.scale.name === factor?.source?.scale.name ? factor?.grouping : undefined
    const chosen: Chosen[] = id ? [{ id, grouping, bins: suggestedBins(attribute) }] : []
    changeUrl({
      ...factorParameters((factors as Chosen[]).toSpliced(at, 1, ...chosen)),
      ...((source ?? factor?.source) && sensitivityChoices),
    })
  }
  const unlisted = factor && !factor.source && !factor.attribute ? [{ value: factor.id, label: factor.id }] : []
  return (
    <>
      <NativeSelect
        label={labels[at]}
        description={factor?.source?.variable}
        data={[
          ...(at > 0 || optional ? [{ value: '', label: 'Nothing' }] : []),
          ...unlisted,
          ...fieldOptions(catalogue),
        ]}
        value={factor?.id ?? ''}
        onChange={(event) => choose(event.currentTarget.value)}
      />
      {factor?.source && (
        <NativeSelect
          label={at === 0 ? 'Grouping' : `Grouping of ${factor.title}`}
          data={including(groupingOptions(factor.source.scale), factor.grouping)}
          value={factor.grouping}
          onChange={(event) => changeUrl({ [`grouping${suffix}`]: event.currentTarget.value })}
        />
      )}
      {(factor?.attribute?.numeric || factor?.bins) && (
        <UrlInput
          parameter={`bins${suffix}`}
          label={`Cut ${factor.title} at`}
          placeholder="20, 40, 60"
          fault={(text) => (parseBins(text) ? undefined : 'Give numbers, with commas between them.')}
        />
      )}
    </>
  )
}
