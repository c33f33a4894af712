import { keepPreviousData, useQueries, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { request, type Operation } from './request.ts'

/** What was sent, for showing beside its result. */
export interface SentQuery {
  text: string
  variables: unknown
}

export interface ApiQuery<Data> extends Pick<UseQueryResult<Data>, 'data' | 'error' | 'isPlaceholderData'> {
  retry: () => void
  sent: SentQuery
}

interface Options<Result> {
  enabled?: boolean
  /** Keep the last result on the page, dimmed, while the next loads. */
  keepPrevious?: boolean
  /** Ask again whenever the page is opened, however recent the last result. */
  alwaysFresh?: boolean
  /** Ask again at short intervals for as long as this holds. */
  pollWhile?: (result: Result) => boolean
  /** In milliseconds. */
  pollEvery?: number
}

export function useApiQuery<Result, Variables, Data>(
  operation: Operation<Result, Variables>,
  variables: NoInfer<Variables>,
  select: (result: Result) => Data,
  { enabled, keepPrevious, alwaysFresh, pollWhile, pollEvery = 500 }: Options<Result> = {},
): ApiQuery<Data> {
  const text = operation.toString()
  const { data, error, isPlaceholderData, refetch } = useQuery({
    queryKey: [text, variables],
    queryFn: ({ signal }) => request(operation, variables, signal),
    select,
    enabled,
    refetchOnMount: alwaysFresh ? 'always' : true,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: ({ state }) => (state.data && pollWhile?.(state.data) ? pollEvery : false),
  })
  return { data, error, isPlaceholderData, retry: () => void refetch(), sent: { text, variables } }
}

/** One query under each of several sets of variables. It has data once all have; `sent` is the first. */
export function useApiQueries<Result, Variables, Data>(
  operation: Operation<Result, Variables>,
  each: NoInfer<Variables>[],
  select: (result: Result) => Data,
): ApiQuery<Data[]> {
  const text = operation.toString()
  const combined = useQueries({
    queries: each.map((variables) => ({
      queryKey: [text, variables],
      queryFn: ({ signal }: { signal: AbortSignal }) => request(operation, variables, signal),
      select,
    })),
    combine: (queries) => ({
      data: queries.every(({ isSuccess }) => isSuccess) ? queries.map(({ data }) => data as Data) : undefined,
      error: queries.find(({ error }) => error)?.error ?? null,
      retry: () => queries.forEach(({ error, refetch }) => error && void refetch()),
    }),
  })
  return { ...combined, isPlaceholderData: false, sent: { text, variables: each[0] } }
}
