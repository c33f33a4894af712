import { Command } from 'commander'
import { Refusal } from '../../platform/errors.ts'
import { withClient } from '../connect.ts'
import { writeOutput } from '../write-output.ts'
import { chosenFormat, type OutputFlags, reportRoute, withOutputFlags } from './report-output.ts'
import { reportSaveCommand } from './report-save.ts'

interface Listed {
  id: string
  title: string
  savedAt: string
}

// One page holds all the reports that a dataset may have.
const LIST = `query ($dataset: String!) { dataset(slug: $dataset) { reports(first: 1000) { nodes {
  id title savedAt savedBy revision redactedAt sections { kind title } inputs { number description rowCount sha256 }
} } } }`
const DELETE = 'mutation ($dataset: String!, $id: ID!) { deleteReport(dataset: $dataset, id: $id) }'

function list({ dataset, json }: { dataset: string; json?: boolean }): Promise<void> {
  return withClient(async (client) => {
    const found = (await client.query<{ dataset: { reports: { nodes: Listed[] } } | null }>(LIST, { dataset })).dataset
    if (!found) throw new Refusal('NOT_FOUND', `There is no dataset "${dataset}".`)
    const { nodes } = found.reports
    if (json) console.log(JSON.stringify(nodes, null, 2))
    else if (nodes.length === 0) console.error('The dataset has no reports.')
    else for (const { id, savedAt, title } of nodes) console.log(`${id}  ${savedAt.slice(0, 16)}Z  ${title}`)
  })
}

const download = (id: string, part: string, { dataset, out }: OutputFlags): Promise<void> =>
  withClient(async (client) => writeOutput(out, (await client.fetch(reportRoute(dataset, id, part))).body!))

const inDataset = (name: string, description: string): Command =>
  new Command(name).description(description).requiredOption('--dataset <slug>', 'the dataset')

const ofReport = (name: string, description: string): Command =>
  inDataset(name, description).argument('<id>', 'as `report list` prints it')

export const reportCommand = new Command('report')
  .description('save analyses as a report to publish, and read saved ones')
  .addCommand(reportSaveCommand)
  .addCommand(inDataset('list', 'list saved reports, newest first').option('--json', 'print JSON').action(list))
  .addCommand(
    withOutputFlags(ofReport('show', 'print or write a saved report'), 'markdown').action(
      (id: string, flags: OutputFlags) => download(id, chosenFormat(flags) ?? 'markdown', flags),
    ),
  )
  .addCommand(
    ofReport('input', "print or write one of a report's frozen input tables, as CSV")
      .option('--number <number>', 'as the report numbers its inputs', '1')
      .option('--out <file>', 'the file to write (default: standard output)')
      .action((id: string, flags: OutputFlags & { number: string }) =>
        download(id, `inputs/${encodeURIComponent(flags.number)}`, flags),
      ),
  )
  .addCommand(
    ofReport('delete', 'delete a report and its inputs for good').action((id: string, { dataset }: OutputFlags) =>
      withClient(async (client) => void (await client.query(DELETE, { dataset, id }))),
    ),
  )
