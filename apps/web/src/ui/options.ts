export type Option = { value: string; label: string }

/** The URL may hold a value that is not on the list, such as a grouping by ranges. */
export const including = (options: Option[], value = ''): Option[] =>
  options.some((option) => option.value === value) ? options : [...options, { value, label: value }]

/** What the URL gives, if it is one of the choices. */
export const keyOf = <Key extends string>(choices: Record<Key, unknown>, given?: string): Key | undefined =>
  (Object.keys(choices) as Key[]).find((key) => key === given)

export const optionsOf = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }))
