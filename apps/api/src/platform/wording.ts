const MOST_LISTED = 10
const list = new Intl.ListFormat('en-GB')

/** "a, b and c", cut short after ten. */
export function listed(names: string[]): string {
  const more = names.length - MOST_LISTED
  return list.format(more > 1 ? [...names.slice(0, MOST_LISTED), `${more} more`] : names)
}

export const quoted = (name: string): string => `"${name}"`

export const percent = (rate: number): string => `${(100 * rate).toFixed(1)}%`

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`
