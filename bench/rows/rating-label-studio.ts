// The work of rating.ts, done with Label Studio Community: `label-studio start`, on its default SQLite.
import { execFileSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Workspace } from '../../test/support/tonemark.ts'
import type { Finding } from '../benchmark.ts'
import { installed } from '../peer.ts'
import { type Loaded, measure, type Rater } from '../peer-rating/measure.ts'
import { HOST, serve } from '../peer-rating/server.ts'
import { Session } from '../peer-rating/session.ts'
import { ANSWER, CHOICES, emailOf, pictureOf, RATINGS_PER_IMAGE, writePictures } from '../peer-rating/workload.ts'

const BATCH = 25_000

const LABEL_CONFIG = `<View>
  <Image name="image" value="$image"/>
  <Choices name="tone" toName="image">${CHOICES.map((value) => `<Choice value="${value}"/>`).join('')}</Choices>
</View>`

const settings = (folder: string): Record<string, string> => ({
  LABEL_STUDIO_BASE_DATA_DIR: join(folder, 'data'),
  LOCAL_FILES_SERVING_ENABLED: 'true',
  LOCAL_FILES_DOCUMENT_ROOT: folder,
  COLLECT_ANALYTICS: 'false',
  LATEST_VERSION_CHECK: 'false',
  FEATURE_FLAGS_OFFLINE: 'true',
  SENTRY_DSN: '',
  FRONTEND_SENTRY_DSN: '',
})

/** The first account makes the organization, and the others join it. */
async function signUp(origin: string, email: string): Promise<Session> {
  const session = new Session(origin)
  await session.get('/user/signup/')
  const csrfmiddlewaretoken = session.cookies.get('csrftoken')!
  const fields = { email, password: randomUUID(), how_find_us: 'Search engine', csrfmiddlewaretoken }
  await session.form('/user/signup/', fields)
  return session
}

async function createProject(owner: Session, pictures: string, images: number): Promise<string> {
  const project = { title: 'bench', label_config: LABEL_CONFIG, maximum_annotations: RATINGS_PER_IMAGE }
  const { id } = JSON.parse(String(await owner.post('/api/projects', project))) as { id: number }
  // A local file is served only if a storage of the project holds it.
  await owner.post('/api/storages/localfiles', { project: id, path: pictures })
  for (let from = 0; from < images; from += BATCH) {
    const task = (_: unknown, at: number): object => ({
      image: `/data/local-files/?d=pictures/${pictureOf(from + at)}`,
    })
    await owner.post(`/api/projects/${id}/import`, Array.from({ length: Math.min(BATCH, images - from) }, task))
  }
  return String(id)
}

/** A request that failed after it had stored its annotation is refused when it is sent again. */
function unlessStored(error: Error): void {
  if (!error.message.includes('HTTP 409')) throw error
}

/**
 * The requests of the "Label All Tasks" stream on "Submit". In Label Studio's favour, this leaves out the saving of
 * drafts, and the request for label links that follows each new task.
 */
const raterOn = (session: Session, project: string): Rater => ({
  submit: (item) =>
    session
      .post(`/api/tasks/${item}/annotations?project=${project}`, {
        lead_time: 1,
        result: [{ value: { choices: [ANSWER] }, id: 'choice', from_name: 'tone', to_name: 'image', type: 'choices' }],
        draft_id: 0,
        parent_prediction: null,
        parent_annotation: null,
        started_at: new Date().toISOString(),
        unique_id: randomUUID(),
        project,
      })
      .catch(unlessStored),
  async next() {
    const answer = await session.post(`/api/dm/actions?id=next_task&project=${project}`, { project })
    const { id, data } = JSON.parse(String(answer)) as { id: number; data: { image: string } }
    return { item: String(id), image: data.image }
  },
  download: (image) => session.get(image),
})

export default function ratingLabelStudio(workspace: Workspace): AsyncIterable<Finding> {
  const program = installed('peers/label-studio', 'label-studio')
  return measure(async (folder, images, count, stop): Promise<Loaded> => {
    await writePictures(join(folder, 'pictures'))
    const args = ['start', '--no-browser', '--internal-host', HOST]
    const env = settings(folder)
    const origin = await serve(folder, stop, (port) => ({ program, args: [...args, '--port', port], env }))
    const sessions: Session[] = []
    for (let rater = 0; rater < count; rater++) sessions.push(await signUp(origin, emailOf(rater)))
    const project = await createProject(sessions[0]!, join(folder, 'pictures'), images)
    const database = join(folder, 'data', 'label_studio.sqlite3')
    return {
      raters: sessions.map((session) => raterOn(session, project)),
      stored: () => {
        const script = fileURLToPath(new URL('../peers/label-studio/stored.py', import.meta.url))
        const items = JSON.parse(execFileSync('python3', [script, database, ANSWER], { encoding: 'utf8' }))
        return sessions.map((_, rater) => items[emailOf(rater)] ?? [])
      },
    }
  }, workspace.folder)
}
