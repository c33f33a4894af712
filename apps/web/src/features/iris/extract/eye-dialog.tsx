import { Button, Group, Modal, SimpleGrid, Stack } from '@mantine/core'
import { useRef, useState, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import type { EyeSide } from '../../../generated/graphql.ts'
import { Facts } from '../../../ui/facts.tsx'
import { decimal, percent } from '../../../ui/format.ts'
import { Loaded } from '../../../ui/loaded.tsx'
import { Failure, Notice } from '../../../ui/notice.tsx'
import { keyOf } from '../../../ui/options.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { Cautions } from '../../results/cautions.tsx'
import { CategoryLabel } from '../../scales/category-label.tsx'
import { useDataset } from '../../shell/dataset.ts'
import { CircleForm } from './circle-form.tsx'
import { useCorrection } from './correction.ts'
import { eyeName, irisImageQuery, SIDES, type Eye, type EyeProps } from './eye.ts'
import { IrisRegionForm } from './iris-region-form.tsx'
import { EyePhoto } from './photo-eyes.tsx'
import { Stages } from './stages.tsx'

const figures = (values: number[], digits: number): string => values.map((value) => decimal(value, digits)).join(', ')
const swatch = (hex: string): ReactNode => <CategoryLabel label={hex} swatch={hex} />

function factsOf({ colour, sclera, circle, circleDrawn, region, overlap, reflections }: Eye): [string, ReactNode][] {
  const rg = colour?.chromaticity
  const facts: [string, ReactNode][] = [
    ['Colour', colour && swatch(colour.hex)],
    ['L*a*b*', colour && figures([colour.lab.l, colour.lab.a, colour.lab.b], 1)],
    ['r, g', rg && figures([rg.r, rg.g], 3)],
    ['Sclera', colour && (sclera ? swatch(sclera.hex) : 'Too little is seen, or it is clipped')],
    ['Centre', circle && figures([circle.x, circle.y], 1)],
    ['Radius', circle && decimal(circle.radius, 1)],
    ['Circle', circleDrawn ? 'Corrected' : overlap != null && `Found, with ${percent(overlap, 0)} on edges`],
    ['Region', region && 'Drawn, and used instead of the circle'],
    ['Reflections', reflections != null && percent(reflections)],
  ]
  return facts.filter(([, value]) => value)
}

type Editing = 'circle' | 'region'

function EyeView({
  image,
  eye,
  onEdit,
  onRemoved,
}: EyeProps & { onEdit: (what: Editing) => void; onRemoved: () => void }): ReactNode {
  const curates = useDataset().permissions.includes('CURATE')
  const removal = useCorrection({ image, eye }, onRemoved)
  return (
    <Stack gap="md">
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <EyePhoto image={image} eye={eye} style={{ maxHeight: 280 }} />
        <Stack gap="xs">
          {eye.reason && <Notice tone="caution">{eye.reason}</Notice>}
          {eye.withdrawn && <Notice tone="caution">Its reading is withdrawn, so nothing uses this eye.</Notice>}
          <Facts facts={factsOf(eye)} />
          <Cautions cautions={image.iris?.cautions ?? []} />
        </Stack>
      </SimpleGrid>
      {curates && (
        <Group gap="xs">
          <Button variant="default" onClick={() => onEdit('circle')}>
            Correct the circle
          </Button>
          <Button variant="default" onClick={() => onEdit('region')}>
            {eye.region ? 'Redraw the region' : 'Draw a region'}
          </Button>
          {(eye.circleDrawn || eye.region) && (
            <Button
              variant="default"
              loading={removal.isPending}
              onClick={() => removal.save({ circle: null, region: null })}
            >
              Remove the correction
            </Button>
          )}
        </Group>
      )}
      <Failure error={removal.error} />
      <Stages image={image} eye={eye} />
    </Stack>
  )
}

function ChosenEye({ photo, side }: { photo: string; side: EyeSide }): ReactNode {
  const query = useApiQuery(irisImageQuery, { dataset: useDataset().slug, key: photo }, ({ dataset }) => {
    const image = found(found(dataset).image, 'image')
    return {
      image,
      eye: found(
        image.iris?.eyes.find((eye) => eye.side === side),
        'eye',
      ),
    }
  })
  const [editing, setEditing] = useState<Editing>()
  const holder = useRef<HTMLDivElement>(null)
  // The button that was pressed goes away, and would take the keyboard's focus out of the dialog.
  const show = (what?: Editing): void => {
    setEditing(what)
    holder.current?.focus({ preventScroll: true })
  }
  const Editor = editing === 'circle' ? CircleForm : IrisRegionForm
  return (
    <div ref={holder} tabIndex={-1} style={{ outline: 'none' }}>
      <Loaded query={query} height={560}>
        {(chosen) =>
          editing ? (
            <Editor {...chosen} onDone={() => show()} />
          ) : (
            <EyeView {...chosen} onEdit={show} onRemoved={() => show()} />
          )
        }
      </Loaded>
    </div>
  )
}

/** Shows the eye that the URL's `photo` and `eye` name. */
export function EyeDialog(): ReactNode {
  const { photo, eye } = useUrlState()
  const side = keyOf(SIDES, eye) ?? 'SINGLE'
  return (
    <Modal
      opened={photo !== undefined}
      onClose={() => changeUrl({ photo: null, eye: null })}
      title={photo && eyeName(photo, side)}
      size="56rem"
    >
      {photo !== undefined && <ChosenEye key={`${side} ${photo}`} photo={photo} side={side} />}
    </Modal>
  )
}
