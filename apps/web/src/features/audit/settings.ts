import { count } from '../../ui/format.ts'

export type Url = Partial<Record<string, string>>

interface Setting {
  label: string
  description?: string
  usual: number
  /** The least and the most, if it is a whole number. */
  whole?: [number, number]
}

const table = {
  threshold: { label: 'Threshold', description: 'A score at or above it is positive.', usual: 0.5 },
  versusThreshold: { label: 'Its threshold', usual: 0.5 },
  margin: {
    label: 'Largest gap that would not matter',
    description: '“No gap was found” is said only if a larger one is ruled out.',
    usual: 0.1,
  },
  minGroupSize: {
    label: 'Smallest group',
    description: 'One with fewer subjects stays out of gaps.',
    usual: 10,
    whole: [1, 1_000_000],
  },
  calibrationBins: { label: 'Calibration bins', description: 'For ECE and its diagram.', usual: 10, whole: [1, 100] },
  resamples: { label: 'Resamples', description: 'More give steadier intervals.', usual: 1000, whole: [10, 10_000] },
  seed: { label: 'Seed', description: 'The same seed gives the same figures.', usual: 0, whole: [0, 2 ** 31 - 1] },
} satisfies Record<string, Setting>

export type SettingName = keyof typeof table

/** The numbers in the page's URL, by their parameters. */
export const settings: Record<SettingName, Setting> = table

/** What is wrong with the text, if anything. An empty one stands for the usual value. */
export function settingFault(name: SettingName, text: string): string | undefined {
  const { whole } = settings[name]
  const value = Number(text)
  if (text.trim() === '') return undefined
  if (!whole) return Number.isFinite(value) ? undefined : 'Give a number, such as 0.5.'
  if (Number.isInteger(value) && value >= whole[0] && value <= whole[1]) return undefined
  return `Give a whole number from ${count(whole[0])} to ${count(whole[1])}.`
}

export const readSetting = (url: Url, name: SettingName, usual = settings[name].usual): number =>
  url[name]?.trim() ? Number(url[name]) : usual

export const faultsIn = (url: Url): string[] =>
  (Object.keys(settings) as SettingName[]).flatMap((name) => {
    const fault = settingFault(name, url[name] ?? '')
    return fault ? `The ${name} in this address is “${url[name]}”. ${fault}` : []
  })
