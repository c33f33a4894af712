import type { ReactNode } from 'react'
import { LinkButton } from '../../ui/link-button.tsx'
import { Empty } from '../../ui/page.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'

/** An empty state that leads to the import wizard, for those who may use it. */
export function ImportOffer({
  title,
  what,
  children,
}: {
  title: string
  what: string
  children: ReactNode
}): ReactNode {
  const { slug, permissions } = useDataset()
  const may = permissions.includes('CURATE')
  return (
    <Empty title={title} action={may && <LinkButton href={datasetPath(slug, 'import')}>Import {what}</LinkButton>}>
      {children} {!may && `A curator of this dataset can import ${what}.`}
    </Empty>
  )
}
