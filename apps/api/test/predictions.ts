// Puts a model's predictions into a dataset, through the import.
import type { TestClient } from './api.ts'
import { importFiles } from './tables.ts'

/** By default, the columns `id`, `score` and `truth` as the set `m`. */
export const importPredictions = (
  client: TestClient,
  dataset: string,
  files: Record<string, string | Uint8Array>,
  args: object = {},
) =>
  importFiles(client, 'importPredictions', files, {
    dataset,
    name: 'm',
    key: 'id',
    truth: 'truth',
    ...(!('predicted' in args) && { score: 'score' }),
    ...args,
  })

type Column = ArrayLike<string | number | boolean | null>

/** One entry for each key: a score and 0 or 1, or a predicted and a true class. Null leaves the image out. */
export function seedPredictions(
  client: TestClient,
  dataset: string,
  name: string,
  data: { keys: string[]; truth: Column } & ({ score: Column } | { predicted: Column }),
  args: object = {},
) {
  const [kind, output] = 'score' in data ? ['score', data.score] : ['predicted', data.predicted]
  const rows = data.keys.map((key, at) => [key, output[at], data.truth[at]].join())
  const files = { 'predictions.csv': [`id,${kind},truth`, ...rows].join('\n') }
  return importPredictions(client, dataset, files, { name, [kind]: kind, ...args })
}
