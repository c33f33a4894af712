import { Code } from '@mantine/core'
import type { ReactNode } from 'react'
import { Notice } from '../../ui/notice.tsx'
import { useTrainer } from './trainer.ts'

/** Says what is missing, if the server has no trainer. Its children say what can be done without one. */
export function NoTrainer({ children }: { children: ReactNode }): ReactNode {
  const reason = useTrainer().data?.reason
  if (!reason) return null
  return (
    <Notice tone="caution">
      {reason.split('`').map((text, at) => (at % 2 ? <Code key={at}>{text}</Code> : text))} {children}
    </Notice>
  )
}
