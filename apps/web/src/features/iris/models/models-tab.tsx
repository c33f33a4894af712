import { Group, NativeSelect, Stack } from '@mantine/core'
import { useEffect, type ReactNode } from 'react'
import { found } from '../../../api/request.ts'
import { useApiQuery } from '../../../api/use-api-query.ts'
import { DialogButton } from '../../../ui/dialog-button.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { including } from '../../../ui/options.ts'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { useDataset } from '../../shell/dataset.ts'
import { useIrisSources, type IrisSource } from '../iris-sources.ts'
import { ClassifyJob, noClassifying } from './classify.tsx'
import { CopyForm } from './copy-form.tsx'
import { FirstModel } from './first-model.tsx'
import { ModelView } from './model-view.tsx'
import { modelsQuery, type ModelName } from './model.ts'
import { TrainForm } from './train-form.tsx'
import { TrainJob } from './train-job.tsx'

function Models({ models, sources }: { models: ModelName[]; sources: IrisSource[] }): ReactNode {
  const curates = useDataset().permissions.includes('CURATE')
  const url = useUrlState()
  const model = url.model ?? models[0]?.name
  const versions = models.filter(({ name }) => name === model).map(({ version }) => String(version))
  const version = url.version && /^\d{1,9}$/.test(url.version) ? url.version : versions[0]
  const unnamed = model !== url.model || version !== url.version
  // The latest changes with each training, so a copied link must name its own.
  useEffect(() => {
    if (unnamed) changeUrl({ model, version }, { replace: true })
  }, [model, version, unnamed])
  const options = (values: string[], chosen?: string): ReturnType<typeof including> =>
    including(
      [...new Set(values)].map((value) => ({ value, label: value })),
      chosen,
    )

  const actions = curates && (
    <>
      <DialogButton
        label="Train a model"
        variant={model ? 'default' : 'filled'}
        width="lg"
        disabled={sources.length === 0}
      >
        {(close) => <TrainForm sources={sources} name={model} onStart={close} />}
      </DialogButton>
      <DialogButton label="Copy a model">{(close) => <CopyForm onDone={close} />}</DialogButton>
    </>
  )
  return (
    <Stack gap="lg">
      {model && (
        <Group align="flex-end" gap="sm">
          <NativeSelect
            label="Model"
            data={options(
              models.map(({ name }) => name),
              model,
            )}
            value={model}
            onChange={({ target }) => changeUrl({ model: target.value, version: null, ...noClassifying })}
          />
          <NativeSelect
            label="Version"
            data={options(versions, version)}
            value={version}
            onChange={({ target }) => changeUrl({ version: target.value, ...noClassifying })}
          />
          {actions}
        </Group>
      )}
      {curates && url.training && <TrainJob id={url.training} />}
      {curates && url.classifying && <ClassifyJob id={url.classifying} trainedOn={url.against} />}
      {model ? (
        <ModelView name={model} version={version ? Number(version) : undefined} />
      ) : (
        <FirstModel sources={sources}>{actions}</FirstModel>
      )}
    </Stack>
  )
}

export function ModelsTab(): ReactNode {
  const models = useApiQuery(modelsQuery, { dataset: useDataset().slug }, ({ dataset }) => found(dataset).irisModels)
  const sources = useIrisSources()
  return (
    <Loaded query={models} height={400}>
      {(models) => (
        <Loaded query={sources} height={400}>
          {(sources) => <Models models={models} sources={sources} />}
        </Loaded>
      )}
    </Loaded>
  )
}
