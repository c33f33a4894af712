import { Anchor, Group, List, Text } from '@mantine/core'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { Card } from '../../../ui/page.tsx'
import { datasetPath, useDataset } from '../../shell/dataset.ts'
import type { IrisSource } from '../iris-sources.ts'

/** How to get a model. `children` are a curator's buttons. */
export function FirstModel({ sources, children }: { sources: IrisSource[]; children: ReactNode }): ReactNode {
  const { slug, permissions } = useDataset()
  const curates = permissions.includes('CURATE')
  const labelled = sources.find(({ onIrisScale }) => onIrisScale)
  const step = (text: string, page: string, choices?: Record<string, string>): ReactNode =>
    curates ? (
      <Anchor component={Link} inherit underline="always" href={datasetPath(slug, page, choices)}>
        {text}
      </Anchor>
    ) : (
      text
    )
  return (
    <Card level={2} title="No model yet">
      <Text size="sm">
        A model learns each eye colour from eyes that people have labelled. To get one{!curates && ', ask a curator to'}
        :
      </Text>
      <List type="ordered" size="sm" spacing={4}>
        <List.Item>
          Label a few dozen eyes in {step('a new campaign on the iris scale', 'campaigns/new', { scale: 'iris' })}, with
          ten people or more of each colour.
        </List.Item>
        <List.Item>Publish {step('its panel', 'panels')} as a label source.</List.Item>
        <List.Item>
          {step('Extract the irises', 'iris', { tab: 'extract' })}, and train a model on that source.
        </List.Item>
      </List>
      <Text size="sm">
        {labelled && `The source ${labelled.name} already holds eye colours. `}
        Imported labels serve as well, and a model can be copied from another dataset.
      </Text>
      {children && <Group gap="sm">{children}</Group>}
    </Card>
  )
}
