import { NativeSelect, Text, TextInput } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiMutation } from '../../../api/use-api-mutation.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { graphql } from '../../../generated/index.ts'
import { Form } from '../../../ui/form.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { changeUrl } from '../../../ui/use-url-state.ts'
import { useDataset } from '../../shell/dataset.ts'
import { noClassifying } from './classify.tsx'
import { modelsQuery, modelTitle } from './model.ts'

const datasetsQuery = graphql(`
  query IrisModelOrigins {
    datasets(first: 1000) {
      nodes {
        slug
        name
        permissions
      }
    }
  }
`)
const copyMutation = graphql(`
  mutation CopyIrisModel($dataset: String!, $from: String!, $model: String!, $version: Int!, $name: String) {
    copyIrisModel(dataset: $dataset, from: $from, model: $model, version: $version, name: $name) {
      name
      version
    }
  }
`)

function Choice({ origins, onDone }: { origins: { value: string; label: string }[]; onDone: () => void }): ReactNode {
  const { slug } = useDataset()
  const [{ from, at }, choose] = useState({ from: origins[0]!.value, at: 0 })
  const [name, setName] = useState('')
  const models = useApiQuery(modelsQuery, { dataset: from }, ({ dataset }) => found(dataset).irisModels)
  const model = models.data?.[at]
  const copy = useApiMutation(copyMutation, {
    onSuccess({ copyIrisModel }) {
      onDone()
      changeUrl({ model: copyIrisModel.name, version: String(copyIrisModel.version), ...noClassifying })
    },
  })
  return (
    <Form
      submit="Copy"
      status={copy}
      disabled={!model}
      onSubmit={() =>
        model &&
        copy.mutate({ dataset: slug, from, model: model.name, version: model.version, name: name.trim() || null })
      }
    >
      <NativeSelect
        label="From the dataset"
        data={origins}
        value={from}
        onChange={({ target }) => choose({ from: target.value, at: 0 })}
      />
      <Loaded query={models} height={60}>
        {(models) =>
          models.length === 0 ? (
            <Text size="sm" c="dimmed">
              That dataset has no iris model.
            </Text>
          ) : (
            <NativeSelect
              label="Model to copy"
              description="Its rates need not hold under another camera or light"
              data={models.map((model, at) => ({ value: String(at), label: modelTitle(model) }))}
              value={at}
              onChange={({ target }) => choose({ from, at: Number(target.value) })}
            />
          )
        }
      </Loaded>
      <TextInput
        label="Name of the copy"
        placeholder={model?.name}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </Form>
  )
}

export function CopyForm({ onDone }: { onDone: () => void }): ReactNode {
  const own = useDataset().slug
  const origins = useApiQuery(datasetsQuery, {}, ({ datasets }) =>
    datasets.nodes
      .filter(({ slug, permissions }) => slug !== own && permissions.includes('READ'))
      .map(({ slug, name }) => ({ value: slug, label: name === slug ? name : `${name} (${slug})` })),
  )
  return (
    <Loaded query={origins} height={240}>
      {(origins) =>
        origins.length > 0 ? (
          <Choice origins={origins} onDone={onDone} />
        ) : (
          <Text size="sm">There is no other dataset that you may read.</Text>
        )
      }
    </Loaded>
  )
}
