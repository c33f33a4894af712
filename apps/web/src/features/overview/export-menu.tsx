import { Button, Menu } from '@mantine/core'
import IconChevronDown from '@tabler/icons-react/icons/IconChevronDown'
import type { ReactNode } from 'react'
import { quiet } from '../../ui/dialog-button.tsx'
import { datasetPath, useDataset } from '../shell/dataset.ts'

type Formats = Record<string, Record<string, string>>

const tables: Formats = { CSV: { format: 'csv' }, 'JSON Lines': { format: 'jsonl' }, Parquet: { format: 'parquet' } }
const tools: Formats = {
  'For crowd-kit': { format: 'crowd-kit' },
  'Label Studio JSON, with raters': { format: 'label-studio' },
  'For import into Label Studio': { format: 'label-studio', anonymous: 'true' },
}

interface Props {
  table?: 'labels' | 'ratings' | 'workers' | 'predictions' | 'readings' | 'scores'
  choices?: Record<string, string>
  /** Whether the ratings have raters, which other tools' formats need. */
  forTools?: boolean
  /** Names what is exported, where the menu stands in a table's row. */
  of?: string
}

export function ExportMenu({ table = 'labels', choices, forTools, of }: Props): ReactNode {
  const { slug } = useDataset()
  const items = (formats: Formats): ReactNode =>
    Object.entries(formats).map(([name, format]) => (
      <Menu.Item
        key={name}
        component="a"
        download
        href={datasetPath(slug, `exports/${table}`, { ...choices, ...format })}
      >
        {name}
      </Menu.Item>
    ))
  return (
    <Menu
      position="bottom-end"
      withinPortal={false}
      floatingStrategy={of ? 'fixed' : undefined}
      withInitialFocusPlaceholder={false}
    >
      <Menu.Target>
        <Button
          variant="default"
          rightSection={<IconChevronDown size={14} aria-hidden />}
          {...(of && { ...quiet, 'aria-label': `Export ${of}` })}
        >
          {of ? 'Export' : `Export ${table}`}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {items(tables)}
        {forTools && (
          <>
            <Menu.Divider />
            {items(tools)}
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
