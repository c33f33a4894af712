import type { Snapshot } from '../analysis/snapshot.ts'
import type { Method, PredictionKind, Unit } from '../generated/prisma/enums.ts'
import type { Transaction } from '../platform/database/database.ts'
import type { Fault, FaultList } from '../platform/faults.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import type { StoredPrediction } from '../predictions/prediction-sets.ts'
import type { Draft } from '../revisions/draft.ts'
import type { GroupedScale } from '../scales/scales.ts'
import type { ProvenanceInput } from '../sources/provenance.ts'
import type { ImportSummary } from './import-summary.ts'

export interface NewSource {
  name: string
  scale: GroupedScale
  method: Method
  provenance?: ProvenanceInput | null
  derivedFrom?: string[]
}

export interface NewFile {
  hash: string
  name: string
  width: number
  height: number
}

export interface NewPredictionSet {
  name: string
  kind: PredictionKind
  positive: string[]
  negative: string[]
  note?: string
}

export interface PredictionColumn {
  kind: 'predictions'
  set: NewPredictionSet
  values: (StoredPrediction | null)[]
}

/** One value for each key of the change. Null, or UNLABELLED for a label, says nothing and leaves what is stored. */
export type ChangeColumn = {
  /** What the file calls it, for faults. */
  header?: string
} & (
  | {
      kind: 'labels'
      source: NewSource
      values: ArrayLike<number>
      /** 1 where UNKNOWN stands for a blank cell. */
      blanks?: ArrayLike<number>
      /** Whether UNLABELLED withdraws a stored label. */
      withdraws?: boolean
      /** Of each category, for images. A label whose probabilities differ replaces the stored one. */
      probabilities?(index: number): number[] | null
    }
  | { kind: 'attribute'; name: string; values: (string | null)[] }
  | { kind: 'subject'; values: (string | null)[] }
  | { kind: 'file'; values: (NewFile | null)[] }
  | PredictionColumn
)

/** How the values of a change compare with those that a dataset holds. */
export interface Differences {
  /** For each key; 0 where the unit is new, until it is staged. */
  ids: Int32Array
  added: number
  unchanged: number
  /** Values that differ from stored ones. */
  conflicts: FaultList
}

export interface PartPlan {
  summary: Pick<ImportSummary, 'warnings' | 'panel'>
  /** Called once every key has its id. */
  stage(draft: Draft): Promise<void>
}

/** What is not one value for each key, such as ratings. It counts its own values into `differences`. */
export type ChangePart = (job: RunningJob, snapshot: Snapshot | null, differences: Differences) => Promise<PartPlan>

/** All that an import wants stored, already read and checked. */
export interface Change {
  /** For the dataset's history, such as "Imported labels". */
  title: string
  file?: { name: string; hash?: string }
  /** Rows or files read. */
  rows: number
  unit: Unit
  /** Distinct, and not empty. */
  keys: string[]
  columns: ChangeColumn[]
  part?: ChangePart
  /** Where the key with this index came from. */
  placeOf(index: number): Pick<Fault, 'file' | 'row'>
  warnings?: string[]
  summary?: Pick<ImportSummary, 'predictions' | 'readings' | 'scores'>
  /** Stores the blobs of the keys with these indexes, once the change is known to be acceptable. */
  storeFiles?(datasetId: number, indexes: number[]): Promise<void>
  /** May refuse the change, seeing the dataset as its only writer does. */
  check?(snapshot: Snapshot): Promise<void>
  /** Writes what must be stored together with the change, even one that turns out to change nothing. */
  alongside?(transaction: Transaction): Promise<void>
}

export interface ChangeOptions {
  dryRun: boolean
  /** Whether values that differ from stored ones supersede them. Otherwise they are refused. */
  replace: boolean
}
