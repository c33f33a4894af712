// The numbers in the page's URL that an audit's lacks. Rates are typed and kept as percentages.
import { settingFault, type Url } from '../audit/settings.ts'

export const USUAL_FMRS = '1, 0.1, 0.01'
export const USUAL_WEIGHT = '0.5'
export const USUAL_RANK = '5'
export const MOST_FMRS = 3

/** "0.1" or "0.1%" is 0.001. Dividing by 100 would leave rounding errors in queries and reports. */
const shareOf = (text: string): number => Number((Number(text.replace(/%\s*$/, '')) / 100).toPrecision(12))
const isRate = (share: number): boolean => share > 0 && share < 1

export const sharesOf = (text: string): number[] =>
  text
    .split(/[\s,;%]+/)
    .filter(Boolean)
    .map(shareOf)

const checks = {
  fmr: (text: string) => isRate(shareOf(text)) || 'Give a percentage above 0 and below 100, such as 0.1.',
  fmrs(text: string) {
    const shares = sharesOf(text)
    return (
      (shares.length > 0 && shares.length <= MOST_FMRS && shares.every(isRate)) ||
      `Give up to ${MOST_FMRS} percentages above 0 and below 100, such as ${USUAL_FMRS}.`
    )
  },
  probes: (text: string) => ['both', 'stated'].includes(text) || 'Give both or stated.',
  rank: (text: string) => /^\s*([1-9]\d?|100)\s*$/.test(text) || 'Give a whole number from 1 to 100.',
  weight: (text: string) => (Number(text) >= 0 && Number(text) <= 1) || 'Give a number from 0 to 1, such as 0.5.',
}

type Name = keyof typeof checks

/** What is wrong with the text, if anything. An empty one stands for the usual value. */
export function faultOf(name: Name, text: string): string | undefined {
  const verdict = text.trim() === '' || checks[name](text)
  return verdict === true ? undefined : verdict
}

export const faultsIn = (url: Url): string[] =>
  (Object.keys(checks) as Name[]).flatMap((name) => {
    const fault = faultOf(name, url[name] ?? '')
    return fault ? `The ${name} in this address is “${url[name]}”. ${fault}` : []
  })

export const faultyNames = (url: Url): string[] => [
  ...(settingFault('threshold', url.threshold ?? '') ? ['threshold'] : []),
  ...(Object.keys(checks) as Name[]).filter((name) => faultOf(name, url[name] ?? '')),
]

/** Both are absent for the threshold of the overall EER. */
export interface At {
  threshold?: number
  fmr?: number
}

export function readAt({ threshold, fmr }: Url): At {
  if (threshold?.trim()) return { threshold: Number(threshold) }
  return fmr?.trim() ? { fmr: shareOf(fmr) } : {}
}
