import { Anchor, Group, SimpleGrid, Stack, Text } from '@mantine/core'
import Link from 'next/link'
import type { CSSProperties, ReactNode } from 'react'
import type { EyeSide, IrisImageFragment } from '../../../generated/graphql.ts'
import { Notice } from '../../../ui/notice.tsx'
import { Swatch } from '../../colour/readings/swatch.tsx'
import { MaskedPhoto } from '../../measuring/masked-photo.tsx'
import { Cautions } from '../../results/cautions.tsx'
import { cropOf, eyeName, SIDES, type Eye, type EyeProps } from './eye.ts'

export function EyePhoto({ image, eye, style }: EyeProps & { style?: CSSProperties }): ReactNode {
  return (
    <MaskedPhoto
      {...cropOf({ image, eye })}
      label={`${eyeName(image.key, eye.side)}${eye.colour ? ', with its iris outlined' : ''}`}
      circle={eye.circle}
      outlines={eye.region ? [eye.region] : []}
      style={{ padding: 0, ...style }}
    />
  )
}

const noteOn = ({ reason, withdrawn, region, circleDrawn }: Eye): string =>
  [reason, circleDrawn && 'Circle corrected.', region && 'Region drawn.', withdrawn && 'Withdrawn, so nothing uses it.']
    .filter(Boolean)
    .join(' ')

interface Props {
  image: IrisImageFragment
  /** The address at which an eye's stages are shown. */
  addressOf: (side: EyeSide) => string
  /** Opens them on this page, with no round trip to the server. */
  onOpen?: (side: EyeSide) => void
}

/** A photo's eyes as they lie in it, or the photo and the reason why it shows none. */
export function PhotoEyes({ image, addressOf, onOpen }: Props): ReactNode {
  const { key, iris, thumbnail, width, height } = image
  const eyes = iris?.eyes.toSorted((a, b) => a.frame.left - b.frame.left) ?? []
  if (!iris || eyes.length === 0) {
    return (
      <>
        <MaskedPhoto
          src={thumbnail!}
          label={key}
          size={{ width: width!, height: height! }}
          outlines={[]}
          style={{ aspectRatio: 1.5 }}
        />
        {iris ? (
          <Notice tone="caution">{iris.reason}</Notice>
        ) : (
          <Text size="sm" c="dimmed">
            Not measured yet.
          </Text>
        )}
      </>
    )
  }
  return (
    <>
      <SimpleGrid cols={eyes.length} spacing="xs">
        {eyes.map((eye) => (
          <Stack key={eye.side} gap={4}>
            <Anchor
              component={Link}
              href={addressOf(eye.side)}
              onNavigate={(event) => {
                if (!onOpen) return
                event.preventDefault()
                onOpen(eye.side)
              }}
              prefetch={false}
              size="sm"
              aria-label={eyeName(key, eye.side)}
            >
              <EyePhoto image={image} eye={eye} style={{ aspectRatio: 1.5 }} />
              <Group justify="space-between" gap="xs" mt={6} wrap="nowrap">
                {SIDES[eye.side]}
                {eye.colour && <Swatch hex={eye.colour.hex} width="35%" height={20} />}
              </Group>
            </Anchor>
            {noteOn(eye) && (
              <Text size="xs" c="dimmed">
                {noteOn(eye)}
              </Text>
            )}
          </Stack>
        ))}
      </SimpleGrid>
      <Cautions cautions={iris.cautions.filter(({ code }) => code === 'GLASSES')} />
    </>
  )
}
