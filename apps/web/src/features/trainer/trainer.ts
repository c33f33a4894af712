import { useApiQuery, type ApiQuery } from '../../api/use-api-query.ts'
import type { TrainerQuery } from '../../generated/graphql.ts'
import { graphql } from '../../generated/index.ts'

const trainerQuery = graphql(`
  query Trainer {
    trainer {
      available
      reason
    }
  }
`)

export type Trainer = TrainerQuery['trainer']

/** Whether this server can train networks. */
export const useTrainer = (): ApiQuery<Trainer> => useApiQuery(trainerQuery, {}, ({ trainer }) => trainer)
