// Synthetic ratings by 500 raters, five to an image, as CSV.
import { createHash } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { randomInt, randomLcg } from 'd3-random'

const RATERS = 500
const RATINGS_PER_IMAGE = 5
const CATEGORIES = 6

const FLAGS =
  '--panel p --key image --rater rater --value type --seconds seconds --scale fitzpatrick --method image-crowd'

export interface Table {
  file: string
  counts: { ratings: number; abstentions: number; images: number; categories: number[] }
}

/** Keys are hashes and rows are shuffled, as in a log of a crowd's work, so that no index is filled in order. */
export function writeTable(folder: string, name: string, size: number): Table {
  const draw = randomInt.source(randomLcg(size))
  const below = (limit: number): number => draw(limit)()
  const categories = Array<number>(CATEGORIES).fill(0)
  const counts = { ratings: 0, abstentions: 0, images: size / RATINGS_PER_IMAGE, categories }
  const rows: string[] = []
  for (let image = 0; image < counts.images; image++) {
    const key = createHash('md5').update(`${name} ${image}`).digest('hex')
    const raters = new Set<number>()
    while (raters.size < RATINGS_PER_IMAGE) raters.add(below(RATERS))
    for (const rater of raters) {
      const category = below(20) === 0 ? undefined : below(CATEGORIES)
      counts[category === undefined ? 'abstentions' : 'ratings']++
      if (category !== undefined) categories[category]!++
      // Fisher and Yates's shuffle, as the rows come.
      const place = below(rows.length + 1)
      rows.push(rows[place]!)
      rows[place] = `${key}.jpg,rater-${rater},${category === undefined ? 'NA' : category + 1},${below(9000) / 1000}`
    }
  }
  const file = join(folder, `${name}.csv`)
  writeFileSync(file, `image,rater,type,seconds\n${rows.join('\n')}\n`)
  return { file, counts }
}

export const importing = ({ file }: Table): string[] => [
  'import',
  'ratings',
  file,
  '--dataset',
  'd',
  ...FLAGS.split(' '),
]
