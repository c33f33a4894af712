import type { ReactNode } from 'react'
import type { ApiQuery } from '../../api/use-api-query.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Card } from '../../ui/page.tsx'

interface Props<Data> {
  title: string
  query: ApiQuery<Data>
  height: number
  /** They stay in reach of a part that is refused, since they may be the way out. */
  controls?: ReactNode
  children: (data: Data) => ReactNode
}

/** One of many results that load side by side. While it is slow or refused, its title says which one that is. */
export function Part<Data>({ title, controls, ...props }: Props<Data>): ReactNode {
  const loaded = <Loaded {...props} />
  if (props.query.data !== undefined && !props.query.error) return loaded
  return (
    <Card level={2} title={title}>
      {controls}
      {loaded}
    </Card>
  )
}
