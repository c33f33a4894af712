import { Modal, MultiSelect, NumberInput, SimpleGrid, Stack, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { type ReactNode, useState } from 'react'
import { DialogButton, quiet } from '../../../ui/dialog-button.tsx'
import { Facts } from '../../../ui/facts.tsx'
import { counted, date } from '../../../ui/format.ts'
import { Card, Section } from '../../../ui/page.tsx'
import { changeUrl, useUrlState } from '../../../ui/use-url-state.ts'
import { ExportMenu } from '../../overview/export-menu.tsx'
import { useDataset } from '../../shell/dataset.ts'
import type { ReadingSet } from './reading-set.ts'
import { ReadingTable, useReadingList } from './reading-table.tsx'
import { SourceForm } from './source-form.tsx'
import { SubjectSwatches } from './subject-swatches.tsx'

/** The API's own default. */
const LIMIT = 5

interface Props {
  set: ReadingSet
  limit: number
}

function factsOf({
  origin,
  method,
  count,
  subjectCount,
  imageCount,
  devices,
  environments,
  provenance,
}: ReadingSet): [string, string][] {
  const { note, fileName, recordedBy, recordedAt } = provenance
  const owners = [imageCount > 0 && counted(imageCount, 'image'), subjectCount > 0 && counted(subjectCount, 'subject')]
  const facts: [string, string | null | undefined][] = [
    [
      'Origin',
      origin === 'COLORIMETER'
        ? 'A colorimeter'
        : method
          ? `Photos, measured by ${method}`
          : 'Photos, measured elsewhere',
    ],
    ['Holds', [counted(count, 'reading'), ...owners].filter(Boolean).join(', ')],
    ['Devices', devices.join('; ') || 'Not recorded'],
    ['Environments', environments.join('; ')],
    ['Recorded', `${date(recordedAt)} by ${recordedBy}${fileName ? `, from ${fileName}` : ''}`],
    ['Note', note],
  ]
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]))
}

function SubjectReadings({ set, subject, limit }: Props & { subject: string }): ReactNode {
  const list = useReadingList({ set: set.name, subject }, 50)
  return (
    <ReadingTable
      label={`Readings of ${subject}`}
      list={list}
      limit={limit}
      empty="This subject has no reading here."
    />
  )
}

function FlaggedRepeats({ set, limit }: Props): ReactNode {
  const list = useReadingList({ set: set.name, deviationAbove: limit })
  return (
    <Section
      title="Repeats that disagree"
      description={`Those more than ΔE ${limit} from the other readings of their subject, site and side. They count until they are withdrawn.`}
    >
      <ReadingTable label="Repeats that disagree" list={list} limit={limit} empty="None is past the limit." />
    </Section>
  )
}

function Listing({ set, limit, withdrawn }: Props & { withdrawn: boolean }): ReactNode {
  const list = useReadingList({ set: set.name, withdrawn })
  const title = withdrawn ? 'Withdrawn readings' : 'All readings'
  if (withdrawn && !list.query.data?.totalCount) return null
  return (
    <Section
      title={title}
      description={withdrawn && 'They count nowhere, and importing their file again leaves them out.'}
    >
      <ReadingTable label={title} list={list} limit={limit} />
    </Section>
  )
}

export function SetView({ set }: Pick<Props, 'set'>): ReactNode {
  const mayCurate = useDataset().permissions.includes('CURATE')
  const { subject } = useUrlState()
  const [sites, setSites] = useState<string[]>([])
  const [typedLimit, setLimit] = useState<string | number>(LIMIT)
  const [typedSearch, setSearch] = useState('')
  const [limit] = useDebouncedValue(typedLimit === '' || !(Number(typedLimit) >= 0) ? LIMIT : Number(typedLimit), 300)
  const [search] = useDebouncedValue(typedSearch, 300)
  const chosen = sites.filter((site) => set.sites.includes(site))
  return (
    <Stack gap="lg">
      <Card
        level={2}
        title={set.name}
        actions={
          <>
            {mayCurate && (
              <DialogButton {...quiet} label="Make labels" title={`Make labels from ${set.name}`}>
                {() => <SourceForm set={set} sites={chosen} />}
              </DialogButton>
            )}
            <ExportMenu table="readings" choices={{ name: set.name }} of={set.name} />
          </>
        }
      >
        <Facts facts={factsOf(set)} />
      </Card>
      {set.subjectCount > 0 && (
        <>
          <SimpleGrid cols={{ base: 1, xs: 3 }} spacing="sm">
            <MultiSelect
              label="Sites"
              placeholder={chosen.length === 0 ? 'All' : undefined}
              data={set.sites}
              disabled={set.sites.length === 0}
              value={chosen}
              onChange={setSites}
            />
            <NumberInput
              label="Flag repeats past ΔE (CIEDE2000)"
              min={0}
              max={200}
              allowNegative={false}
              hideControls
              value={typedLimit}
              onChange={setLimit}
            />
            <TextInput
              label="Find a subject"
              type="search"
              value={typedSearch}
              onChange={(event) => setSearch(event.currentTarget.value)}
            />
          </SimpleGrid>
          <SubjectSwatches set={set} sites={chosen} limit={limit} search={search} />
          <FlaggedRepeats set={set} limit={limit} />
        </>
      )}
      <Listing set={set} limit={limit} withdrawn={false} />
      <Listing set={set} limit={limit} withdrawn />
      <Modal
        opened={subject !== undefined}
        onClose={() => changeUrl({ subject: null })}
        title={`Readings of ${subject ?? 'a subject'}`}
        size={1100}
      >
        {subject !== undefined && <SubjectReadings set={set} subject={subject} limit={limit} />}
      </Modal>
    </Stack>
  )
}
