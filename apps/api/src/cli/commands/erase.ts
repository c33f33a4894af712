import { Command } from 'commander'
import type { ErasurePreview } from '../../erasure/preview.types.ts'
import { Refusal } from '../../platform/errors.ts'
import { withClient } from '../connect.ts'
import { followJob } from '../follow-job.ts'
import { showProgress } from '../progress.ts'

const PREVIEW = `query ($dataset: String!, $subject: String!) {
  dataset(slug: $dataset) { erasurePreview(subject: $subject) { counts { description count } sharedPhotos } } }`
const ERASE = `mutation ($dataset: String!, $subject: String!) {
  eraseSubject(dataset: $dataset, subject: $subject, confirm: $subject) { id } }`

function describe({ counts, sharedPhotos }: ErasurePreview): string {
  const shared = { description: 'Photos that stay, since another image has the same bytes', count: sharedPhotos }
  return [{ description: 'Subject', count: 1 }, ...counts, shared]
    .flatMap(({ description, count }) => (count > 0 ? `${count.toLocaleString('en').padStart(9)}  ${description}` : []))
    .join('\n')
}

function erase(subject: string, { dataset, yes }: { dataset: string; yes?: boolean }): Promise<void> {
  return withClient(async (client) => {
    const found = await client.query<{ dataset: { erasurePreview: ErasurePreview } | null }>(PREVIEW, {
      dataset,
      subject,
    })
    if (!found.dataset) throw new Refusal('NOT_FOUND', `There is no dataset "${dataset}".`)
    console.log(describe(found.dataset.erasurePreview))
    if (!yes) return console.log('Nothing was erased. To erase all this for good, add --yes.')
    const { id } = (await client.query<{ eraseSubject: { id: string } }>(ERASE, { dataset, subject })).eraseSubject
    await followJob(client, id, showProgress).finally(() => showProgress(''))
    console.log(`Erased. The audit log knows this erasure as ${id}.`)
  })
}

export const eraseCommand = new Command('erase')
  .description('remove data for good')
  .addCommand(
    new Command('subject')
      .description('show what a dataset holds of a subject and, with --yes, erase it')
      .argument('<key>', "the subject's key")
      .requiredOption('--dataset <slug>', 'the dataset')
      .option('--yes', 'erase it, which cannot be undone')
      .action(erase),
  )
