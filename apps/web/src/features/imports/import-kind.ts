import type { ComponentType } from 'react'
import type { BuiltInScalesQuery, PreviewQuery, Preset, TableOptions } from '../../generated/graphql.ts'

export type Preview = NonNullable<PreviewQuery['upload']>['preview']
export type ScaleChoice = BuiltInScalesQuery['scales'][number]

/** The arguments that every import takes. The wizard supplies them. */
interface ImportTarget {
  dataset: string
  upload: string
  table?: TableOptions
  dryRun: boolean
  replace: boolean
}

/** Starts the job. It is called for the dry run, and again for the import. */
export type StartImport = (target: ImportTarget) => Promise<{ job: { id: string } }>

export interface ImportFormProps {
  /** `direct` skips the dry run and goes on to the result: for a known file, where no choice can be wrong. */
  onReady: (start: StartImport, options?: { direct: boolean }) => void
}

export interface TableFormProps extends ImportFormProps {
  preview: Preview
  /** For reading more of the file than its top. */
  file: Pick<ImportTarget, 'upload' | 'table'>
  /** The scales that labels can be on. */
  scales: ScaleChoice[]
}

/** One kind of table that the wizard can import. To add one, write a file in kinds/ and list it in kinds/index.ts. */
export interface TableKind {
  title: string
  description: string
  /** If set, the kind is offered for that known file only, and chosen for it. */
  preset?: Preset
  /** Whether the file looks like this kind. */
  suits?: (preview: Preview) => boolean
  Form: ComponentType<TableFormProps>
}
