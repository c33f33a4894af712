// As `rating`, with a million images.
import type { Benchmark } from '../benchmark.ts'
import rating from './rating.ts'

const tenfold: Benchmark = (workspace) => rating(workspace, 1_000_000)
export default tenfold
