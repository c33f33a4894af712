import { Button, Group, Skeleton, Text } from '@mantine/core'
import { useRouter } from 'next/navigation'
import { useEffect, type ReactNode } from 'react'
import type { JobFragment } from '../../generated/graphql.ts'
import { Figure, Figures } from '../../ui/figures.tsx'
import { count, counted } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Failure, Notice } from '../../ui/notice.tsx'
import { Card } from '../../ui/page.tsx'
import { JobFailure } from '../jobs/job-failure.tsx'
import { JobProgress } from '../jobs/job-progress.tsx'
import { isActive } from '../jobs/use-job.ts'
import { panelPath } from '../panels/panel-path.ts'
import { Cautions } from '../results/cautions.tsx'
import { datasetPath } from '../shell/dataset.ts'

export interface Run {
  dryRun: boolean
  replace: boolean
}

type Summary = NonNullable<JobFragment['importSummary']>

function verdict({ dryRun, changed }: Summary): string {
  if (!changed) return 'The dataset already holds all of this. Nothing changes.'
  return dryRun ? 'No faults found. Nothing is stored yet: this is what the import will do.' : 'Imported.'
}

function ImportSummary({ summary }: { summary: Summary }): ReactNode {
  const { panel, predictions, readings, scores } = summary
  return (
    <>
      <Notice tone="success">{verdict(summary)}</Notice>
      <Figures>
        <Figure label="Rows or files" value={count(summary.rows)} />
        <Figure label="New keys" value={count(summary.keysCreated)} note={`${count(summary.keysMatched)} matched`} />
        <Figure
          label="New values"
          value={count(summary.valuesAdded)}
          note={`${count(summary.valuesUnchanged)} unchanged`}
        />
        <Figure label="Replaced values" value={count(summary.valuesReplaced)} />
        {summary.sources.length > 0 && (
          <Figure label="Label sources" value={count(summary.sources.length)} note={summary.sources.join(', ')} />
        )}
        {panel && (
          <Figure
            label="Ratings"
            value={count(panel.ratings)}
            note={`${counted(panel.abstentions, 'abstention')}, ${panel.raters > 0 ? counted(panel.raters, 'rater') : 'as counts'}`}
          />
        )}
        {!!panel?.skips && <Figure label="Skips" value={count(panel.skips)} note="among the abstentions" />}
        {predictions && (
          <Figure
            label="Predictions"
            value={count(predictions.count)}
            note={`${predictions.positives == null ? `${count(predictions.classCount!)} classes` : `${count(predictions.positives)} positive`}, ${count(predictions.leftOut)} left out`}
          />
        )}
        {readings && <Figure label="Readings" value={count(readings.count)} note={`in ${readings.name}`} />}
        {scores && (
          <>
            <Figure label="Mated" value={count(scores.mated)} note={`by ${scores.matedRule}`} />
            <Figure label="Non-mated" value={count(scores.nonMated)} />
          </>
        )}
      </Figures>
      {scores && (
        <Text size="sm">
          <b>Left out:</b> {counted(scores.selfComparisons, 'self-comparison')},{' '}
          {counted(scores.failed, 'failed comparison')}, {counted(scores.repeatsDropped, 'repeat')}.
        </Text>
      )}
      {!!panel?.leftOut?.length && (
        <Text size="sm">
          <b>Left out:</b> {panel.leftOut.map((kind) => `${kind.description} (${count(kind.count)})`).join(', ')}.
        </Text>
      )}
      <Cautions cautions={summary.warnings.map((message) => ({ message }))} />
    </>
  )
}

function resultOf(
  dataset: string,
  { panel, predictions, readings, scores, sources: [a, b] }: Summary,
): [address: string, label: string] {
  if (panel) return [panelPath(dataset, panel.name), 'Open the panel']
  if (predictions) return [datasetPath(dataset, 'audit', { predictions: predictions.name }), 'Audit the predictions']
  if (scores) return [datasetPath(dataset, 'scores', { scores: scores.name }), 'Analyse the scores']
  if (readings) return [datasetPath(dataset, 'colour', { set: readings.name }), 'See the readings']
  if (!a) return [datasetPath(dataset, 'images'), 'See the images']
  return [datasetPath(dataset, 'compare', b ? { a, b } : { a }), `Compare ${a} with ${b ?? 'another source'}`]
}

function Onward({ dataset, summary, now }: { dataset: string; summary: Summary; now: boolean }): ReactNode {
  const router = useRouter()
  const [next, label] = resultOf(dataset, summary)
  useEffect(() => {
    if (now) router.push(next)
  }, [next, now, router])
  return (
    <>
      <LinkButton href={next}>{label}</LinkButton>
      <LinkButton href={datasetPath(dataset)} variant="default">
        Open the dataset
      </LinkButton>
    </>
  )
}

interface Props {
  run: Run
  /** Go on to the result unasked, unless there is a warning to read. */
  direct: boolean
  job: JobFragment | undefined
  /** Why the job could not be started or followed. */
  error: Error | null
  onRun: (run: Run) => void
  onBack: () => void
  onRestart: () => void
}

/** The dry run, and then the import itself. */
export function RunStep({ run, direct, job, error, onRun, onBack, onRestart }: Props): ReactNode {
  const summary = job?.state === 'SUCCEEDED' ? job.importSummary : undefined
  const settled = error !== null || (job !== undefined && !isActive(job))
  const done = summary && (!summary.dryRun || !summary.changed)
  return (
    <Card level={2} title={run.dryRun ? 'Check' : 'Import'}>
      <Failure error={error} />
      {!settled && (job ? <JobProgress job={job} /> : <Skeleton height={36} role="status" aria-label="Starting" />)}
      {job?.state === 'CANCELLED' && <Notice tone="caution">Cancelled. Nothing was stored.</Notice>}
      {job?.state === 'FAILED' && job.error && <JobFailure error={job.error} />}
      {summary && <ImportSummary summary={summary} />}
      {settled && (
        <Group gap="xs">
          {summary && !done && (
            <Button onClick={() => onRun({ ...run, dryRun: false })}>
              {summary.valuesReplaced > 0 ? 'Import and replace' : 'Import'}
            </Button>
          )}
          {job?.error?.code === 'CONFLICT' && !run.replace && (
            <Button onClick={() => onRun({ dryRun: true, replace: true })}>Check again, replacing stored values</Button>
          )}
          {job && done && (
            <Onward dataset={job.dataset} summary={summary} now={direct && summary.warnings.length === 0} />
          )}
          <Button variant="default" onClick={onBack}>
            {done ? 'Import more from this file' : 'Back'}
          </Button>
          <Button variant="default" onClick={onRestart}>
            Choose another file
          </Button>
        </Group>
      )}
    </Card>
  )
}
