import { Text } from '@mantine/core'
import { useMemo, type ReactNode } from 'react'
import { count } from '../../ui/format.ts'
import { Card } from '../../ui/page.tsx'
import { Chart } from '../results/chart.tsx'
import { differencePlot } from './difference-plot.ts'
import { excludesZero } from './gap-words.ts'
import { useDetail } from './details.ts'
import { Part } from './part.tsx'
import type { Question } from './question.ts'
import type { Audit } from './results.ts'

const title = 'Each pair of groups'
const mostDrawn = 15
/** The API's limit. */
const mostGroups = 50

interface Props {
  question: Question
  audit: Audit
}

function PairChart({ question: { variables, metric, style, context }, audit: { groups } }: Props): ReactNode {
  const query = useDetail({ ...variables, metric }, 'pairs', ({ disparity }) => disparity.pairs)
  const pairs = query.data
  const drawing = useMemo(() => {
    const sizes = new Map(groups.filter(({ compared }) => compared).map(({ name, n }) => [name, n]))
    const rows = (pairs ?? []).map(({ a, b, difference }) => ({
      name: `${a} minus ${b}`,
      estimate: difference,
      n: (sizes.get(a) ?? 0) + (sizes.get(b) ?? 0),
      current: excludesZero(difference),
    }))
    const size = ({ estimate }: (typeof rows)[number]): number => Math.abs(estimate.value ?? 0)
    const telling = rows.toSorted((x, y) => Number(y.current) - Number(x.current) || size(y) - size(x))
    const drawn = rows.length > mostDrawn ? telling.slice(0, mostDrawn) : rows
    return {
      plot: differencePlot({ rows: drawn, headers: ['pair', `Difference in ${style.words}`] }).plot,
      table: {
        columns: [
          'a',
          'b',
          `${style.title}, a minus b`,
          'low',
          'high',
          'a over b',
          'ratio low',
          'ratio high',
          'reason',
        ],
        rows: (pairs ?? []).map(({ a, b, difference, ratio }) => [
          ...[a, b, difference.value, difference.low, difference.high],
          ...[ratio.value, ratio.low, ratio.high, difference.reason ?? ratio.reason],
        ]),
      },
    }
  }, [groups, pairs, style])
  return (
    <Part title={title} query={query} height={170}>
      {({ length }) => (
        <Chart
          level={2}
          title={title}
          description="Two groups differ where their interval misses zero. Those rows are tinted. The 95% intervals allow for the number of pairs."
          {...{ context, drawing, query: query.sent }}
        >
          {length > mostDrawn && (
            <Text size="xs" c="dimmed">
              The {mostDrawn} clearest and widest of {count(length)} pairs. The CSV has them all.
            </Text>
          )}
        </Chart>
      )}
    </Part>
  )
}

export function Pairs(props: Props): ReactNode {
  const compared = props.audit.groups.length - props.audit.disparity.omitted.length
  if (compared < 2) return null
  if (compared <= mostGroups) return <PairChart {...props} />
  return (
    <Card
      level={2}
      title={title}
      description={`Pairs are listed for up to ${mostGroups} groups, and here are ${compared}.`}
    />
  )
}
