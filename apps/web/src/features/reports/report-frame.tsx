import { Paper } from '@mantine/core'
import { useEffect, useState, type ReactNode, type RefObject } from 'react'

interface Props {
  url: string
  title: string
  ref: RefObject<HTMLIFrameElement | null>
}

/** The saved document itself, as tall as its text, so that the page has one scroll bar. */
export function ReportFrame({ url, title, ref }: Props): ReactNode {
  const [body, setBody] = useState<HTMLElement>()
  const [height, setHeight] = useState(600)
  useEffect(() => {
    if (!body) return
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setHeight(body.scrollHeight + 1)))
    observer.observe(body)
    return () => observer.disconnect()
  }, [body])
  return (
    <Paper withBorder style={{ overflow: 'hidden' }} aria-busy={!body}>
      <iframe
        ref={ref}
        src={url}
        title={title}
        onLoad={({ currentTarget }) => setBody(currentTarget.contentDocument?.body)}
        style={{ display: 'block', width: '100%', height, border: 0 }}
      />
    </Paper>
  )
}
