import { SimpleGrid } from '@mantine/core'
import type { ReactNode } from 'react'
import { Facts } from '../../ui/facts.tsx'
import { count } from '../../ui/format.ts'
import { Card } from '../../ui/page.tsx'
import { conditionsOf } from '../filters/filter.ts'
import { useDataset } from '../shell/dataset.ts'
import type { ExperimentImagesInput } from './design/draft.ts'
import { designOf, type Experiment } from './experiment.ts'
import { GroupSupply } from './group-supply.tsx'

function Images({ dataset, images }: { dataset: string; images: ExperimentImagesInput }): ReactNode {
  const { source, grouping, target, positive, negative, together, where } = images
  const conditions = conditionsOf(where ?? undefined).map(({ text }) => text)
  return (
    <Card level={2} title={`Images of ${dataset}`}>
      <Facts
        facts={[
          ['Label source', source],
          ['Grouping', grouping || 'The scale’s default'],
          ['Diagnosis', target],
          ['Malignant', positive.join(', ')],
          ['Benign', negative?.join(', ') || 'All other values'],
          ['Kept together', together ? `By subject, and by ${together}` : 'By subject'],
          ['Filter', conditions.join(', and ') || 'None'],
        ]}
      />
    </Card>
  )
}

export function DesignTab({ experiment }: { experiment: Experiment }): ReactNode {
  const { slug } = useDataset()
  const design = designOf(experiment)
  const { trainSize = 0, testSize = 0, seeds = 0, firstSeed, others = [] } = design
  const { model, mode, pretrained, weights, epochs, batchSizes, learningRates, imageSize } = experiment.training
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      {[{ ...design, dataset: slug }, ...others].map((images) => (
        <Images key={images.dataset} dataset={images.dataset} images={images} />
      ))}
      <Card level={2} title="Groups" description="As they were when the splits were drawn.">
        <GroupSupply {...experiment} />
      </Card>
      <Card level={2} title="Sizes">
        <Facts
          facts={[
            ['Train size', `${count(trainSize)} for each arm, of which a fifth validate`],
            ['Test size', `${count(testSize)} for each group`],
            ['Seeds', `${count(seeds)}, from ${firstSeed}`],
          ]}
        />
      </Card>
      <Card level={2} title="Training">
        <Facts
          facts={[
            ['Model', model],
            ['What learns', mode === 'HEAD' ? 'A linear head (fast mode)' : 'The whole network'],
            ['Weights', weights ?? (pretrained ? 'Pretrained' : 'Random')],
            ['Epochs', count(epochs)],
            ['Batch sizes', batchSizes.join(', ')],
            ['Learning rates', learningRates.join(', ')],
            ['Image size', `${count(imageSize)} pixels`],
          ]}
        />
      </Card>
    </SimpleGrid>
  )
}
