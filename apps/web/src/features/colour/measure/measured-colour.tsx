import { Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import type { SkinMeasurementFragment } from '../../../generated/graphql.ts'
import { Facts } from '../../../ui/facts.tsx'
import { decimal, percent } from '../../../ui/format.ts'
import { Notice } from '../../../ui/notice.tsx'

/** Past this share, clipping may have moved the mean. */
const MUCH_CLIPPING = 0.05

export function MeasuredColour({ measurement }: { measurement?: SkinMeasurementFragment | null }): ReactNode {
  if (!measurement) {
    return (
      <Text size="sm" c="dimmed">
        Not measured yet.
      </Text>
    )
  }
  if (!measurement.colour) return <Notice tone="caution">{measurement.reason}</Notice>
  const { lab, hex, ita, itaReason, hue, nearestMonk, background, backgroundReason, clipping } = measurement.colour
  return (
    <Stack gap="xs">
      <div role="img" aria-label={`The mean colour, ${hex}`} style={{ height: 28, borderRadius: 4, background: hex }} />
      <Facts
        facts={[
          ['L*a*b*', [lab.l, lab.a, lab.b].map((value) => decimal(value, 1)).join(', ')],
          ['ITA', ita == null ? itaReason : `${decimal(ita, 1)}°`],
          ['Hue', `${decimal(hue, 1)}°`],
          ['Nearest Monk', nearestMonk],
          ['Background L*', background == null ? 'None' : decimal(background, 1)],
          ['Clipped', percent(clipping)],
        ]}
      />
      {backgroundReason && (
        <Text size="xs" c="dimmed">
          {backgroundReason}
        </Text>
      )}
      {clipping > MUCH_CLIPPING && <Notice tone="caution">Clipped pixels have lost their true colour.</Notice>}
    </Stack>
  )
}
