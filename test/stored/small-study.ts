// A synthetic study with a little of everything that Tonemark stores.
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Client } from '../../apps/api/src/cli/client.ts'
import { Browser, PASSWORD, REDEEM, tokenOf } from '../../apps/api/test/browser-session.ts'
import { TestClient } from '../../apps/api/test/client.ts'
import { settings } from '../docs/page-files.ts'
import { tonemark } from '../support/built-server.ts'
import type { Workspace } from '../support/tonemark.ts'

export const EMAIL = 'administrator@example.org'

const PAGES = ['importing', 'images', 'readings', 'importing-scores', 'iris-colour', 'finger-veins', 'experiments']

const COMMANDS = `
  import attributes metadata.csv --dataset study --key image_id --subject patient_id
  import subjects people.csv --dataset study --key patient_id --columns age sex
  import labels wide.csv --dataset study --key image --source a=first --source b=second --scale fitzpatrick --method algorithm
  import labels wide.csv --dataset study --key image --source b=third --scale fitzpatrick --method algorithm --replace
  import ratings long.csv --dataset study --panel crowd --key image --rater worker --value type --scale fitzpatrick --method image-crowd
  consensus --dataset study --panel crowd --name final --model dawid-skene
  import predictions model.csv --dataset study --name model --key image_id --score probability --truth malignant
  import readings visits.csv --dataset study --origin colorimeter --subject person --site site --lab l_1,a_1,b_1
  import scores pairs.csv.gz --dataset study --direction similarity --probe probe --reference reference --score score --name matcher --mated genuine
  import scores scores-dev --dataset study --direction similarity --name bob --format bob
  import images photos --dataset study
  measure skin --dataset study
  report save --dataset study --title Synthetic --predictions model --source a b
  import attributes pad/metadata.csv --dataset pad --key img_id --subject patient_id
  import labels pad/metadata.csv --dataset pad --key img_id --source type=fitspatrick --scale fitzpatrick --method algorithm
  experiment granularity --dataset pad --source type --target diagnostic --positive BCC --seeds 2 --export runs.zip
  import images eyes --dataset eyes
  import labels eyes.csv --dataset eyes --key key --source planted=raters --scale iris --method algorithm
  measure iris --dataset eyes
  iris train --dataset eyes --source planted --name eyes
  iris classify --dataset eyes --model eyes --name eye-colour
  import images captures --dataset veins
  import attributes index.csv --dataset veins --key file --subject subject
  match vein --dataset veins --name run --matcher maximum-curvature --instance hand finger`

export const QUESTION = `{
  viewer { user { email } }
  study: dataset(slug: "study") {
    revision imageCount imagesWithPixels subjectCount
    agreement(a: "a", b: "final") { n kappa { value } }
    reliability(panel: "crowd") { ratingCount alpha { value } }
    audit(predictions: "model", by: [{ attribute: "sex" }]) { disparity(metric: AUC) { gap { value } } }
    scoreAnalysis(scores: "matcher") { overall { eer { value } } }
    campaign(name: "round") { state progress { answers } participants { nodes { workerId answered } } }
    adjudication(panel: "crowd") { case(key: "100_0") { history { reason } } }
    reports { nodes { title savedAt } }
  }
  eyes: dataset(slug: "eyes") { irisModels { name } agreement(a: "planted", b: "eye-colour") { n exact { value } } }
  pad: dataset(slug: "pad") { experiments { name } }
  veins: dataset(slug: "veins") { scoreSets { name } }
}`.replace(/\s+/g, ' ')

async function signUp(operator: Client, url: string) {
  const { invitation } = await operator.query<{ invitation: { url: string } }>(
    `mutation { invitation: inviteUser(email: "${EMAIL}", role: ADMINISTRATOR) { url } }`,
  )
  const browser = new Browser(url)
  await browser.graphql(REDEEM, { token: tokenOf(invitation.url), name: 'Synthetic', password: PASSWORD })
  await browser.signIn(EMAIL, PASSWORD)
  return (await browser.graphql('mutation { createApiToken(name: "fixture") { secret } }')).data.createApiToken
    .secret as string
}

async function collect(client: TestClient) {
  const on = 'dataset: "study", campaign: "round"'
  const { draft } = await client.query('mutation { draft: createCampaign(dataset: "study", name: "round") { id } }')
  await client.query(
    `mutation { enrolRaters(${on}, emails: ["${EMAIL}"]) { email } createCrowdLink(${on}, name: "Link") { id } }`,
  )
  await client.runJob(`mutation { startCampaign(${on}) { id } }`)
  const rate = `mutation ($all: [SubmissionInput!]!) { rate(campaign: "${draft.id}", submissions: $all, hold: 2) { assignments { id } } }`
  const { assignments } = (await client.query(rate, { all: [] })).rate
  await client.query(rate, {
    all: assignments.map(({ id }) => ({ assignment: id, answers: [{ category: '2' }], comment: 'Synthetic' })),
  })
  await client.query(`mutation {
    adjudicate(dataset: "study", panel: "crowd", key: "100_0", lastSeen: 0, kind: DECIDED, category: "2", reason: "Synthetic") { reason }
    createSelfReportLinks(dataset: "study", subjects: ["100"]) { url }
    inviteMember(dataset: "study", email: "analyst@example.org", role: ANALYST) { url } }`)
}

/** Returns an administrator's client and token, and the routes whose bytes show what is stored. */
export async function fillStudy(workspace: Workspace, operator: Client, url: string) {
  for (const page of PAGES) {
    for (const [name, content] of Object.entries(await settings[`docs/${page}.md`]!.files!())) {
      const path = join(workspace.folder, page === 'experiments' ? 'pad' : '', name)
      mkdirSync(dirname(path), { recursive: true })
      writeFileSync(path, content)
    }
  }
  for (const line of COMMANDS.trim().split(/\n\s*/)) await tonemark(workspace, ...line.split(' '))
  const token = await signUp(operator, url)
  const client = new TestClient(url, token)
  await collect(client)
  const [{ id }] = (await client.query('{ dataset(slug: "study") { reports { nodes { id } } } }')).dataset.reports.nodes
  const exports = [
    'labels?',
    'ratings?panel=crowd',
    'predictions?name=model',
    'readings?name=colorimeter',
    'scores?name=matcher',
  ]
  const paths = [...exports.map((name) => `exports/${name}`), `reports/${id}/html`, `reports/${id}/inputs/1`]
  return { client, token, paths: paths.map((path) => `/datasets/study/${path}`) }
}
