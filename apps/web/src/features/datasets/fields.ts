import type { Attribute, Catalogue, Source } from './catalogue.ts'

/** An image's attribute and a subject's may share a name, and so may a source. An id tells them apart. */
export const attributeId = ({ of, name }: Pick<Attribute, 'of' | 'name'>): string => `${of.toLowerCase()}:${name}`
export const sourceId = ({ name }: Pick<Source, 'name'>): string => `source:${name}`

export const attributeTitle = ({ of, name }: Pick<Attribute, 'of' | 'name'>): string =>
  of === 'SUBJECT' ? `${name} (subject)` : name

export const imageAttributes = (attributes: Pick<Attribute, 'of' | 'name'>[]): string[] =>
  attributes.flatMap(({ name, of }) => (of === 'IMAGE' ? name : []))

export function findField(
  { sources, attributes }: Catalogue,
  id: string | undefined,
): { source?: Source; attribute?: Attribute } {
  return {
    source: sources.find((source) => sourceId(source) === id),
    attribute: attributes.find((attribute) => attributeId(attribute) === id),
  }
}

/** Attributes and sources as the groups of a select. */
export function fieldOptions({
  sources,
  attributes,
}: Catalogue): { group: string; items: { value: string; label: string }[] }[] {
  return [
    {
      group: 'Attributes',
      items: attributes.map((attribute) => ({ value: attributeId(attribute), label: attributeTitle(attribute) })),
    },
    { group: 'Label sources', items: sources.map((source) => ({ value: sourceId(source), label: source.name })) },
  ].filter(({ items }) => items.length > 0)
}
