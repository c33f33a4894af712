import { Checkbox, Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { percent } from '../../../ui/format.ts'
import { Card } from '../../../ui/page.tsx'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { type Labellings, most, type Offer } from './study.ts'

const described = ({ sameScale, scale, coverage, unit }: Offer): string =>
  `${percent(coverage, 0)} of ${unit}s${sameScale ? '' : `, on the scale ${scale}`}`

function Ticks({ study, kind, label }: { study: Labellings; kind: keyof typeof most; label: string }): ReactNode {
  const chosen = study.chosen[kind]
  const offers = new Map(study.offers[kind].map((offer) => [offer.name, offer]))
  // A link may name one that is not offered, such as a single rater.
  const names = [...new Set([...offers.keys(), ...chosen])]
  if (names.length === 0) return null
  return (
    <Checkbox.Group label={label} value={chosen} onChange={(ticked) => changeUrl({ [kind]: JSON.stringify(ticked) })}>
      <Stack gap={6} mt={4}>
        {names.map((name) => (
          <Checkbox
            key={name}
            size="xs"
            value={name}
            disabled={chosen.length >= most[kind] && !chosen.includes(name)}
            label={
              <>
                <Text span size="sm" lh={1}>
                  {name}
                </Text>{' '}
                <Text span inherit c="dimmed" ml={4}>
                  {offers.has(name) && described(offers.get(name)!)}
                </Text>
              </>
            }
          />
        ))}
      </Stack>
    </Checkbox.Group>
  )
}

/** `children` is the field for the margin. */
export function OtherLabels({ study, children }: { study: Labellings; children: ReactNode }): ReactNode {
  const { sources, panels } = study.offers
  return (
    <Card
      level={2}
      title="Other labels to try"
      description={
        sources.length + panels.length === 0
          ? `This dataset has no labels besides ${study.source.name}. Import another source, or have a campaign rate the images.`
          : 'Sources are compared on the images that all of them label. A panel adds its raters’ votes.'
      }
    >
      <Ticks study={study} kind="sources" label="Sources" />
      <Ticks study={study} kind="panels" label="Panels" />
      {children}
    </Card>
  )
}
