import type { TableKind } from '../import-kind.ts'
import { attributes } from './attributes.tsx'
import { fitzpatrick17k } from './fitzpatrick17k.tsx'
import { labels } from './labels.tsx'
import { predictions } from './predictions.tsx'
import { ratings } from './ratings.tsx'
import { readings } from './readings.tsx'
import { scores } from './scores.tsx'
import { subjects } from './subjects.tsx'

/** The first that is offered for a file is chosen for it, unless another suits it. */
export const tableKinds: TableKind[] = [
  fitzpatrick17k,
  labels,
  ratings,
  attributes,
  subjects,
  scores,
  predictions,
  readings,
]
