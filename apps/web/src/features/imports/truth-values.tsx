import { Checkbox, Group, Stack } from '@mantine/core'
import { useState, type ReactNode } from 'react'
import { found } from '../../api/request.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { graphql } from '../../generated/index.ts'
import { count } from '../../ui/format.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import type { TableFormProps } from './import-kind.ts'
import { isBinary, isUsuallyPositive } from './prediction-guesses.ts'

const valuesQuery = graphql(`
  query ColumnValues($upload: ID!, $table: TableOptions, $column: String!) {
    upload(id: $upload) {
      columnValues(table: $table, column: $column) {
        value
        count
      }
    }
  }
`)

interface GroupProps {
  label: string
  description: string
  options: { value: string; count: number }[]
  value: string[]
  onChange: (values: string[]) => void
}

function ValueChoice({ options, ...group }: GroupProps): ReactNode {
  return (
    <Checkbox.Group {...group}>
      <Group my={4} p={2} gap="8px 20px" mah={200} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
        {options.map((option) => (
          <Checkbox key={option.value} value={option.value} label={`${option.value} (${count(option.count)})`} />
        ))}
      </Group>
    </Checkbox.Group>
  )
}

interface TruthValues {
  /** The import's arguments. Undefined until they can be sent. */
  named?: { positive?: string[]; negative?: string[] }
  picker: ReactNode
}

/** Asks which values of the truth's `column` are positive. Without a column, it asks nothing. */
export function useTruthValues(file: TableFormProps['file'], column: string): TruthValues {
  const query = useApiQuery(
    valuesQuery,
    { ...file, column },
    ({ upload }) => found(upload, 'upload').columnValues ?? [],
    {
      enabled: column !== '',
    },
  )
  const [choices, setChoices] = useState<{ column: string; positive: string[]; leftOut: string[] }>()
  if (column === '') return { picker: null }

  const values = query.data?.map(({ value }) => value) ?? []
  const chosen = choices?.column === column ? choices : undefined
  const positive = (chosen?.positive ?? values.filter(isUsuallyPositive)).filter((value) => values.includes(value))
  const others = values.filter((value) => !positive.includes(value))
  const leftOut = others.filter((value) => chosen?.leftOut.includes(value))
  const negative = others.filter((value) => !leftOut.includes(value))
  const choose = (change: object): void => setChoices({ column, positive, leftOut, ...change })

  const usual = !chosen && values.length > 0 && values.every(isBinary)
  const complete = positive.length > 0 && (leftOut.length === 0 || negative.length > 0)
  const picker = (
    <Loaded query={query} height={60}>
      {(options) =>
        options.length === 0 ? (
          <Notice tone="caution">This column is empty, or has too many different values to be the truth.</Notice>
        ) : (
          <Stack>
            <ValueChoice
              label="Positive values"
              description="Those that a high score stands for. The others are negative."
              options={options}
              value={positive}
              onChange={(positive) => choose({ positive })}
            />
            {positive.length > 0 && (others.length > 1 || leftOut.length > 0) && (
              <ValueChoice
                label="Values to leave out"
                description="Those that are neither positive nor negative."
                options={options.filter(({ value }) => others.includes(value))}
                value={leftOut}
                onChange={(leftOut) => choose({ leftOut })}
              />
            )}
          </Stack>
        )
      }
    </Loaded>
  )
  return { picker, named: usual ? {} : complete ? { positive, ...(leftOut.length > 0 && { negative }) } : undefined }
}
