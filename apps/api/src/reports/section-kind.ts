import type { Estimate, Resampling } from '@tonemark/core'
import type { ClassType } from 'type-graphql'
import type { Caution } from '../analysis/caution.ts'
import type { LazyEstimate } from '../analysis/estimate.ts'
import type { Snapshot, Source } from '../analysis/snapshot.ts'
import type { Workload } from '../analysis/workload.ts'
import type { Panel } from '../panels/panels.ts'
import type { Block } from './blocks.ts'
import type { InputTable } from './input-tables.ts'

/** Only `inputs` may hold the key of an image or a subject, so that erasing one never changes a figure. */
export interface Section {
  title: string
  /** Plain JSON, with every default filled in and each grouping's buckets spelled out. */
  arguments: { resampling: Resampling; [name: string]: unknown }
  /** Plain JSON. */
  figures: object
  cautions: Caution[]
  /** A paragraph for a paper. */
  methods: string
  /** The findings. They come before the cautions, and the details after them. */
  summary: Block[]
  details: Block[]
  /** The report says of each how its labels were made. */
  sources: Source[]
  panels: Panel[]
  inputs: InputTable[]
}

/** One kind of analysis that a report can hold. */
export interface SectionKind<Input extends object = never> {
  description: string
  /** The GraphQL input type of its arguments. */
  input: ClassType
  /** All sections of a report read through one snapshot. */
  build(snapshot: Snapshot, workload: Workload, input: Input): Promise<Section>
}

/** Asks for all intervals at once, so that they share one resampling. */
export async function settleAll<Name extends string>(
  estimates: Record<Name, LazyEstimate | Promise<LazyEstimate>>,
): Promise<Record<Name, Estimate>> {
  const entries = Object.entries<LazyEstimate | Promise<LazyEstimate>>(estimates)
  return Object.fromEntries(
    await Promise.all(entries.map(async ([name, lazy]) => [name, await (await lazy).settled()])),
  )
}
