import { Text } from '@mantine/core'
import { cellColours } from '@tonemark/charts/cell-grid'
import type { Column } from '../../ui/data-table.tsx'
import { count } from '../../ui/format.ts'
import type { Panel } from './panel.ts'

interface Votes {
  votes: number[]
  ratings: number
}

const voteColumn = ({ value, label }: Panel['scale']['categories'][number], index: number): Column<Votes> => ({
  id: `votes ${value}`,
  header: label,
  centred: true,
  cell({ votes, ratings }) {
    const own = votes[index]!
    // The square undoes the heat map's root, under which a lone vote would look like half of them.
    const { fill, text } = cellColours(own && (own / ratings) ** 2)
    return (
      <Text size="sm" miw={34} py={3} bdrs={4} bg={own > 0 ? fill : undefined} c={text}>
        {count(own)}
      </Text>
    )
  },
})

/** A column for each category, shaded by its share of an image's ratings. */
export const voteColumns = ({ scale }: Panel): Column<Votes>[] => scale.categories.map(voteColumn)
