const locale = 'en-GB'
const whole = new Intl.NumberFormat(locale)

export const count = (value: number): string => whole.format(value)

export const decimal = (value: number, digits = 3): string =>
  value
    .toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits, signDisplay: 'negative' })
    .replace('-', '−')
