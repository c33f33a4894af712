// As `rating-postgres`, with ten million images.
import type { Benchmark } from '../benchmark.ts'
import ratingOnPostgres from './rating-postgres.ts'

const tenfold: Benchmark = (workspace) => ratingOnPostgres(workspace, 10_000_000)
export default tenfold
