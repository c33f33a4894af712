export type Estimates = Record<string, { value: number; low: number; high: number }>

/** The two draw different resamples. This share of an interval's width is five standard errors of an end's difference. */
const INTERVAL_TOLERANCE = 0.15

/** Where our figures are not the peer's. */
export function differences(ours: Estimates, peer: Estimates, parts: ('value' | 'low' | 'high')[]): string[] {
  return Object.entries(peer).flatMap(([name, theirs]) =>
    parts.flatMap((part) => {
      const tolerance = part === 'value' ? 1e-9 : INTERVAL_TOLERANCE * (theirs.high - theirs.low)
      const own = ours[name]?.[part] ?? NaN
      return Math.abs(own - theirs[part]) <= tolerance ? [] : `${name}.${part} is ${own}, not ${theirs[part]}`
    }),
  )
}
