import { InputError } from '@tonemark/core'
import { distinctCautions } from '../analysis/caution.ts'
import type { Snapshot } from '../analysis/snapshot.ts'
import { Workload } from '../analysis/workload.ts'
import { Refusal } from '../platform/errors.ts'
import { giveWay } from '../platform/give-way.ts'
import type { RunningJob } from '../platform/jobs/job-kind.ts'
import { packageFacts } from '../platform/package-path.ts'
import { storedCautions } from '../sources/source-cautions.ts'
import { sentences } from './blocks.ts'
import { FORMAT_VERSION, type Outline, outlineOf, type ReportDocument } from './document.ts'
import { freezeInputs } from './frozen-inputs.ts'
import { type Accounted, accountForPanel, accountForSource } from './label-accounts.ts'
import { REQUESTS_PER_SECTION } from './limits.ts'
import { maskAddresses } from './mask-addresses.ts'
import type { Section, SectionKind } from './section-kind.ts'
import { type KindName, SECTION_KINDS } from './section-kinds.ts'

export interface ReportRequest {
  title: string
  sections: { kind: KindName; input: object }[]
}

/** Each source and panel once, with intervals as in the first section that uses it. */
async function accountForLabels(snapshot: Snapshot, sections: Section[]): Promise<Accounted[]> {
  const accounts = new Map<string, Accounted>()
  for (const {
    sources,
    panels,
    arguments: { resampling },
  } of sections) {
    for (const source of sources) {
      const key = `source ${source.name}`
      if (!accounts.has(key)) accounts.set(key, await accountForSource(snapshot, source, resampling))
    }
    for (const panel of panels) accounts.set(`panel ${panel.name}`, await accountForPanel(snapshot, panel, resampling))
  }
  return [...accounts.values()]
}

/** Runs the analyses and stores their inputs. What it returns is fit to publish. */
export async function composeReport(
  job: RunningJob,
  snapshot: Snapshot,
  id: string,
  request: ReportRequest,
): Promise<{ document: ReportDocument; outline: Outline }> {
  const savedAt = new Date().toISOString()
  const sections: Section[] = []
  for (const { kind, input } of request.sections) {
    job.report('Working out the figures', sections.length / request.sections.length)
    const inSection = (error: unknown): never => {
      if (request.sections.length > 1 && (error instanceof Refusal || error instanceof InputError)) {
        const [code, message] = [error instanceof Refusal ? error.code : 'BAD_INPUT', error.message] as const
        throw new Refusal(code, `Section ${sections.length + 1}: ${message}`)
      }
      throw error
    }
    const { build }: SectionKind = SECTION_KINDS[kind]
    sections.push(
      await build(snapshot, new Workload(REQUESTS_PER_SECTION, job.signal), input as never).catch(inSection),
    )
    await giveWay()
  }
  job.report('Describing the labels')
  const labels = await accountForLabels(snapshot, sections)
  const tables = [...sections.flatMap(({ inputs }) => inputs), ...labels.flatMap(({ ratings }) => ratings ?? [])]
  const { inputs, numberOf } = await freezeInputs(job, snapshot.dataset.id, id, tables)

  const { slug, name, synthetic, revision, imageCount, subjectCount } = snapshot.dataset
  const { version } = packageFacts()
  const document: ReportDocument = {
    ...{ formatVersion: FORMAT_VERSION, id, title: request.title, savedAt },
    software: { name: 'Tonemark', version },
    dataset: { slug, name, synthetic, revision, images: imageCount, subjects: subjectCount },
    sections: sections.map((section, at) => ({
      kind: request.sections[at]!.kind,
      title: section.title,
      arguments: section.arguments,
      figures: section.figures,
      cautions: distinctCautions([...section.cautions, ...section.sources.flatMap(storedCautions)]),
      methods: sentences(
        synthetic && 'All data were synthetic.',
        section.methods,
        `The analysis used Tonemark ${version}.`,
      ),
      inputs: section.inputs.map((table) => numberOf.get(table)!),
    })),
    labels: labels.map(({ account }) => account),
    inputs,
  }
  return maskAddresses({ document, outline: outlineOf(document, sections) })
}
