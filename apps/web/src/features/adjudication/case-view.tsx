import { Badge, Center, Group, Paper, Stack, Text, Title } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { dateTime } from '../../ui/format.ts'
import { PhotoViewer } from '../../ui/photo-viewer.tsx'
import classes from './adjudication.module.css'
import { decisionText, statusNames, type Case, type Decision } from './cases.ts'

function Photo({ image: { key, url } }: Pick<Case, 'image'>): ReactNode {
  const [failed, setFailed] = useState(false)
  if (url && !failed) return <PhotoViewer src={url} alt={`Image ${key}`} onError={() => setFailed(true)} />
  return (
    <Center h="100%" p="md">
      <Paper p="sm" fz="sm" role={failed ? 'alert' : undefined}>
        {failed ? 'The photo did not load. Reload the page to try again.' : 'No photo is stored for this image.'}
      </Paper>
    </Center>
  )
}

function History({ history }: { history: Decision[] }): ReactNode {
  if (history.length === 0) return null
  return (
    <div>
      <Title order={3}>History</Title>
      <Stack component="ol" aria-label="History" gap={6} m={0} mt={4} p={0}>
        {history.map((decision) => (
          <Text component="li" key={decision.number} size="sm" display="block">
            <b>{decisionText(decision)}</b>
            {decision.reason && `: ${decision.reason}`}
            <Text span display="block" size="xs" c="dimmed">
              {decision.author}, {dateTime(decision.createdAt)}
            </Text>
          </Text>
        ))}
      </Stack>
    </div>
  )
}

function ReviewRequest({ request }: { request: Case['reviewRequest'] }): ReactNode {
  if (!request) return null
  return (
    <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
      {request.reason}
      <Text span display="block" size="xs" c="dimmed">
        Sent by {request.author}, {dateTime(request.createdAt)}
      </Text>
    </Text>
  )
}

/** One image beside its votes and history. The form is its child. */
export function CaseView({ item, children }: { item: Case; children: ReactNode }): ReactNode {
  return (
    <Paper component="section" aria-label="Current image" withBorder className={classes.bench}>
      <div className={classes.photo}>
        <div style={{ position: 'absolute', inset: 0 }}>
          <Photo image={item.image} />
        </div>
      </div>
      <Stack p="md" gap="sm">
        <Group justify="space-between" gap={4}>
          <Title order={2}>{item.image.key}</Title>
          <Badge>{item.status === 'DECIDED' ? decisionText(item.history[0]!) : statusNames[item.status]}</Badge>
        </Group>
        <ReviewRequest request={item.reviewRequest} />
        {children}
        <History history={item.history} />
      </Stack>
    </Paper>
  )
}
