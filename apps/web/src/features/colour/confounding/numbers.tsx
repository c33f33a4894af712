import type { ReactNode } from 'react'
import type { Resampling } from '../../../generated/graphql.ts'
import { count } from '../../../ui/format.ts'
import { readSetting, settingFault, type Url } from '../../audit/settings.ts'
import { SettingInput, UrlInput } from '../../audit/url-input.tsx'
import { parseBins } from '../../results/breakdown.ts'

interface NumberField {
  label: string
  description: string
  usual: string
  range: [least: number, most: number]
  whole?: boolean
  /** The longest list, if it takes one. */
  most?: number
}

const size = {
  description: 'In the synthetic cohort.',
  range: [10, 10_000],
  whole: true,
} satisfies Partial<NumberField>

/** By their URL parameters. The usual values are the paper's. */
const fields = {
  darker: { ...size, label: 'Subjects in the darker group', usual: '181' },
  lighter: { ...size, label: 'Subjects in the lighter group', usual: '164' },
  rSquared: {
    label: 'R² of lightness on group',
    description: 'How closely the two go together.',
    usual: '0.72',
    range: [0, 0.99],
  },
  correlations: {
    label: 'r of each measured version',
    description: 'With true lightness.',
    usual: '0.45, 0.78, 0.92',
    range: [0, 1],
    most: 8,
  },
  effect: { label: 'Effect', description: 'On the score, per SD of lightness.', usual: '0.01', range: [0, 1000] },
  noise: { label: 'Noise', description: 'The SD of the rest of the score.', usual: '0.03', range: [0.000001, 1000] },
} satisfies Record<string, NumberField>

export type FieldName = keyof typeof fields

const valuesOf = (name: FieldName, text = ''): number[] | null => parseBins(text.trim() || fields[name].usual)

function faultOf(name: FieldName, text = ''): string | undefined {
  const { range, whole, most = 1 }: NumberField = fields[name]
  const values = valuesOf(name, text) ?? []
  const fits = (value: number): boolean => value >= range[0] && value <= range[1] && (!whole || Number.isInteger(value))
  if (values.length > 0 && values.length <= most && values.every(fits)) return undefined
  const what = most > 1 ? `up to ${most} numbers` : whole ? 'a whole number' : 'a number'
  return `Give ${what} from ${range[0]} to ${count(range[1])}.`
}

export const readNumbers = (url: Url, name: FieldName): number[] => valuesOf(name, url[name]) ?? []

/** Of an address that was typed or altered. */
export const numberFaults = (url: Url, names: FieldName[]): string[] =>
  [
    ...[...names, 'effect' as const, 'noise' as const].map((name) => [name, faultOf(name, url[name])] as const),
    ...(['resamples', 'seed'] as const).map((name) => [name, settingFault(name, url[name] ?? '')] as const),
  ].flatMap(([name, fault]) => (fault ? `The ${name} in this address is “${url[name]}”. ${fault}` : []))

export function readSimulation(url: Url): { effect: number; noise: number; resampling: Resampling } {
  return {
    effect: readNumbers(url, 'effect')[0]!,
    noise: readNumbers(url, 'noise')[0]!,
    resampling: { resamples: readSetting(url, 'resamples'), seed: readSetting(url, 'seed') },
  }
}

export function NumberInput({ name }: { name: FieldName }): ReactNode {
  const { label, description, usual } = fields[name]
  return <UrlInput {...{ label, description, usual }} parameter={name} fault={(text) => faultOf(name, text)} />
}

export function SimulationInputs(): ReactNode {
  return (
    <>
      <NumberInput name="effect" />
      <NumberInput name="noise" />
      <SettingInput name="resamples" />
      <SettingInput name="seed" />
    </>
  )
}
