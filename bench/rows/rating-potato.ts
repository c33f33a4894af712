// The work of rating.ts, done with Potato: `potato start`, which keeps a file for each rater.
import { randomUUID } from 'node:crypto'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { installed } from '../peer.ts'
import { type Loaded, measure, type Rater } from '../peer-rating/measure.ts'
import { HOST, serve } from '../peer-rating/server.ts'
import { Session } from '../peer-rating/session.ts'
import { ANSWER, CHOICES, emailOf, pictureOf, RATINGS_PER_IMAGE, writePictures } from '../peer-rating/workload.ts'

const CONFIG = {
  annotation_task_name: 'bench',
  task_dir: '.',
  output_annotation_dir: 'output',
  data_files: ['items.jsonl'],
  item_properties: { id_key: 'id', text_key: 'image' },
  instance_display: { fields: [{ key: 'image', type: 'image' }] },
  annotation_schemes: [{ annotation_type: 'radio', name: 'tone', description: 'Skin type', labels: CHOICES }],
  user_config: { allow_all_users: true },
  num_annotators_per_item: RATINGS_PER_IMAGE,
  // One item at a time. By default a rater is assigned every item at once, and each save writes that list out again.
  max_annotations_per_user: -1,
}

/**
 * The requests of static/annotation.js on "Next". In Potato's favour, this leaves out the autosave on choosing, the
 * tracking of behaviour, and the new page's requests for spans, colours, schemas and highlights.
 */
const raterOn = (session: Session): Rater => ({
  async submit(item) {
    const answer = await session.post('/updateinstance', {
      instance_id: item,
      annotations: { [`tone:${ANSWER}`]: ANSWER },
      cleared_schemas: [],
      span_annotations: [],
      client_timestamp: new Date().toISOString(),
      response_time_seconds: 1,
    })
    if (JSON.parse(String(answer)).status !== 'success') throw new Error(`A rating failed: ${answer}`)
    await session.post('/annotate', { action: 'next_instance', instance_id: item }, { 'x-potato-navigation': '1' })
  },
  async next() {
    const page = String(await session.get('/annotate'))
    const data = /<script id="instance_data"[^>]*>(.*?)<\/script>/s.exec(page)?.[1]
    if (!data) throw new Error(`Potato showed no item: ${page.slice(0, 200)}`)
    const { id, image } = JSON.parse(data) as { id: string; image: string }
    return { item: id, image }
  },
  download: (image) => session.get(image),
})

function storedItems(folder: string, rater: number): string[] {
  type State = { instance_id_to_label_to_value: Record<string, [label: unknown, value: string][]> }
  const file = join(folder, 'output', emailOf(rater), 'user_state.json')
  if (!existsSync(file)) return []
  const state: State = JSON.parse(readFileSync(file, 'utf8'))
  const answers = Object.entries(state.instance_id_to_label_to_value)
  return answers.filter(([, labels]) => labels[0]?.[1] === ANSWER).map(([item]) => item)
}

export default function ratingPotato(workspace: Workspace): AsyncIterable<Finding> {
  const program = installed('peers/potato', 'potato')
  return measure(async (folder, images, count, stop): Promise<Loaded> => {
    await writePictures(join(folder, 'media'))
    const line = (_: unknown, at: number): string =>
      JSON.stringify({ id: String(at), image: `/media/${pictureOf(at)}` })
    writeFileSync(join(folder, 'items.jsonl'), Array.from({ length: images }, line).join('\n'))
    writeFileSync(join(folder, 'config.yaml'), JSON.stringify(CONFIG))
    const args = ['start', 'config.yaml', '--host', HOST]
    const origin = await serve(folder, stop, (port) => ({ program, args: [...args, '-p', port] }))
    const raters: Rater[] = []
    for (let rater = 0; rater < count; rater++) {
      const session = new Session(origin)
      await session.form('/register', { email: emailOf(rater), pass: randomUUID() })
      raters.push(raterOn(session))
    }
    return { raters, stored: () => raters.map((_, rater) => storedItems(folder, rater)) }
  }, workspace.folder)
}
