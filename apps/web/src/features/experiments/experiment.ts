import { found } from '../../api/request.ts'
import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { ExperimentDesignInput, ExperimentQuery, ExperimentsQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'
import { isActive } from '../jobs/use-job.ts'
import { datasetPath, useDataset } from '../shell/dataset.ts'

const listQuery = graphql(`
  query Experiments($dataset: String!) {
    dataset(slug: $dataset) {
      experiments {
        name
        design
        recordedAt
        runCount
        finishedRuns
        groups {
          name
        }
        training {
          model
          mode
        }
        job {
          state
        }
      }
    }
  }
`)

const experimentQuery = graphql(`
  query Experiment($dataset: String!, $name: String!) {
    dataset(slug: $dataset) {
      experiment(name: $name) {
        name
        design
        recordedBy
        recordedAt
        runCount
        finishedRuns
        training {
          model
          mode
          pretrained
          weights
          epochs
          batchSizes
          learningRates
          imageSize
        }
        groups {
          name
          benign
          malignant
          subjects
        }
        arms {
          name
        }
        exclusions {
          reason
          count
        }
        cautions {
          message
        }
        job {
          ...JobStatus
        }
        results {
          seeds
          note
          tables {
            metric
            balancedGap
            perGroupGap
            rows {
              arm
              cells {
                group
                mean
                sd
              }
            }
            comparisons {
              group
              arm
              baseline
              difference
              independent {
                p
              }
              paired {
                p
              }
              corrected {
                p
              }
            }
          }
        }
      }
    }
  }
`)

export type ListedExperiment = NonNullable<ExperimentsQuery['dataset']>['experiments'][number]
export type Experiment = NonNullable<NonNullable<ExperimentQuery['dataset']>['experiment']>

export const following = { alwaysFresh: true, pollEvery: 1500 }

export const isTraining = (experiment?: Pick<ListedExperiment, 'job'> | null): boolean =>
  experiment?.job != null && isActive(experiment.job)

export const useExperiments = (): ApiQuery<ListedExperiment[]> =>
  useApiQuery(listQuery, { dataset: useDataset().slug }, ({ dataset }) => found(dataset).experiments, {
    ...following,
    pollWhile: ({ dataset }) => dataset?.experiments.some(isTraining) ?? false,
  })

export const useExperiment = (name: string): ApiQuery<Experiment> =>
  useApiQuery(
    experimentQuery,
    { dataset: useDataset().slug, name },
    ({ dataset }) => found(dataset?.experiment, 'experiment'),
    { ...following, pollWhile: ({ dataset }) => isTraining(dataset?.experiment) },
  )

/** The API keeps it as it was sent, with the defaults filled in. */
export const designOf = ({ design }: Pick<Experiment, 'design'>): ExperimentDesignInput =>
  design as ExperimentDesignInput

export const experimentPath = (slug: string, name: string): string => datasetPath(slug, 'experiments', { name })
