import { Button, Group, Paper, SimpleGrid } from '@mantine/core'
import IconChevronDown from '@tabler/icons-react/icons/IconChevronDown'
import IconChevronUp from '@tabler/icons-react/icons/IconChevronUp'
import { useId, useState, type ReactNode } from 'react'
import type { Filter } from '../../generated/graphql.ts'
import { quiet } from '../../ui/dialog-button.tsx'
import { changeUrl, useUrlState } from '../../ui/use-url-state.ts'
import type { Catalogue } from '../datasets/catalogue.ts'
import { FilterEditor } from '../filters/filter-editor.tsx'
import { filterText } from '../filters/filter.ts'
import type { SettingName } from './settings.ts'
import { SettingInput } from './url-input.tsx'

export const fieldGrid = { cols: { base: 1, xs: 2, md: 3 }, verticalSpacing: 'xs' }

interface Props {
  /** Without it there is no filter. */
  catalogue?: Catalogue
  where?: Filter
  /** Kept under “More settings”. */
  folded: SettingName[]
  children: ReactNode
}

/** The fields that choose an analysis, over its filter and its rarer settings. */
export function QuestionForm({ catalogue, where, folded, children }: Props): ReactNode {
  const url = useUrlState()
  const [open, setOpen] = useState(folded.some((name) => url[name]))
  const foldId = useId()
  const Chevron = open ? IconChevronUp : IconChevronDown
  return (
    <Paper withBorder p="md">
      {children}
      <Group justify="space-between" mt="sm" gap="xs">
        {catalogue && (
          <FilterEditor
            catalogue={catalogue}
            value={where}
            onChange={(filter) => changeUrl({ where: filterText(filter) })}
          />
        )}
        <Button
          {...quiet}
          aria-expanded={open}
          aria-controls={foldId}
          rightSection={<Chevron size={14} aria-hidden />}
          onClick={() => setOpen(!open)}
        >
          More settings
        </Button>
      </Group>
      <div id={foldId} hidden={!open}>
        <SimpleGrid {...fieldGrid} cols={{ base: 2, md: 4 }} mt="sm">
          {folded.map((name) => (
            <SettingInput key={name} name={name} />
          ))}
        </SimpleGrid>
      </div>
    </Paper>
  )
}
