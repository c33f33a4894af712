import { count, decimal } from '@tonemark/charts/numbers'

export { count, decimal }

const locale = 'en-GB'
const day = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' })
const moment = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' })

export const counted = (value: number, noun: string): string => `${count(value)} ${noun}${value === 1 ? '' : 's'}`

export const percent = (share: number, digits = 1): string => `${decimal(share * 100, digits)}%`

export const date = (iso: string): string => day.format(new Date(iso))

export const dateTime = (iso: string): string => moment.format(new Date(iso))

/** An enum value as a word: `OWNER` is "Owner". */
export const word = (value: string): string => value.charAt(0) + value.slice(1).toLowerCase()

/** A name fit for a URL or a file. */
export const slugify = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
