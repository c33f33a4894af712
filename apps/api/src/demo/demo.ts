import { findDatasets, requireMayCreate, slugTaken } from '../datasets/datasets.ts'
import type { Job } from '../generated/prisma/client.ts'
import { createJobDataset } from '../imports/apply-change.ts'
import type { SignedInContext } from '../platform/graphql/context.ts'
import type { JobKind } from '../platform/jobs/job-kind.ts'
import { campaignStep } from './campaign-step.ts'
import type { DemoStep } from './demo-step.ts'
import { labelStep, subjectStep } from './label-steps.ts'
import { panelStep } from './panel-step.ts'
import { pictureStep } from './picture-step.ts'
import { generatePopulation } from './population.ts'
import { predictionStep } from './prediction-step.ts'
import { colorimeterStep, imageColourStep } from './reading-steps.ts'
import { reportStep } from './report-step.ts'
import { scoreStep } from './score-step.ts'

/** In order. A demo made by an earlier version gains the steps that it lacks. */
const STEPS: DemoStep[] = [
  subjectStep,
  pictureStep,
  labelStep,
  panelStep,
  campaignStep,
  predictionStep,
  reportStep,
  colorimeterStep,
  imageColourStep,
  scoreStep,
]

const DETAILS = {
  name: 'Synthetic demo',
  description:
    'Synthetic data for trying Tonemark. Every subject, picture and label is generated: none shows or comes from a person, and no figure here says anything about real skin or real raters.',
  synthetic: true,
}

export const demoJob: JobKind<object> = {
  name: 'create-demo',
  async run(job) {
    // A real dataset may have taken the slug while the job waited.
    if (!(await createJobDataset(job, DETAILS)).synthetic) throw slugTaken(job.datasetSlug)
    const population = generatePopulation()
    for (const step of STEPS) await step(job, population)
    return {}
  },
}

/** The viewer's own demo, or else the first of `demo`, `demo-2` and so on that is free. */
async function demoDataset({ platform, viewer }: SignedInContext): Promise<{ slug: string; id: number | null }> {
  const where = { slug: { startsWith: 'demo' } }
  const taken = new Set((await platform.prisma.dataset.findMany({ where })).map(({ slug }) => slug))
  const demos = await findDatasets(platform, viewer, { ...where, synthetic: true }, taken.size)
  const own = demos.find(({ role }) => role === 'OWNER')
  if (own) return own
  let slug = 'demo'
  for (let number = 2; taken.has(slug); number++) slug = `demo-${number}`
  return { slug, id: null }
}

export async function startDemo(context: SignedInContext): Promise<Job> {
  const { viewer, jobs } = context
  requireMayCreate(viewer)
  return jobs.start(demoJob, {
    title: 'Generate the synthetic demo',
    viewer,
    dataset: await demoDataset(context),
    input: {},
  })
}
