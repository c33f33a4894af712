// A large synthetic campaign with its raters, for the rating benchmarks and the tests of faults.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import type { Client } from '../../apps/api/src/cli/client.ts'
import { followJob } from '../../apps/api/src/cli/follow-job.ts'
import { hashSecret, newSecret } from '../../apps/api/src/platform/auth/secrets.ts'
import type { Platform } from '../../apps/api/src/platform/platform.ts'
import type { Workspace } from './tonemark.ts'
import { inStore, tonemark, withServer } from './built-server.ts'

export const DATASET = 'photos'
const PICTURES = 20
const GOLD = 50
const KEYS_AN_IMPORT = 1_000_000

export interface Crowd {
  campaign: string
  tokens: string[]
}

export const pictureOf = (image: number): string => `${image % PICTURES}.jpg`
export const emailOf = (rater: number): string => `rater-${rater}@example.org`

/** Writes a synthetic label for each of `images` keys, and returns the command that imports them. */
export function labelImport(workspace: Workspace, source: string, images: number, first = 0): string[] {
  const file = join(workspace.folder, `${source}.csv`)
  writeFileSync(
    file,
    `key,type\n${Array.from({ length: images }, (_, at) => `${first + at},${1 + (at % 6)}`).join('\n')}`,
  )
  const flags = ['--key', 'key', '--source', `${source}=type`, '--scale', 'fitzpatrick', '--method', 'algorithm']
  return ['import', 'labels', file, '--dataset', DATASET, ...flags]
}

export async function importLabels(workspace: Workspace, source: string, images: number): Promise<void> {
  for (let first = 0; first < images; first += KEYS_AN_IMPORT) {
    await tonemark(workspace, ...labelImport(workspace, source, Math.min(KEYS_AN_IMPORT, images - first), first))
  }
}

export async function writePictures(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true })
  for (let at = 0; at < PICTURES; at++) {
    const noise = { type: 'gaussian', mean: 80 + 5 * at, sigma: 4 } as const
    const create = { width: 800, height: 600, channels: 3, background: 'grey', noise } as const
    await sharp({ create }).toFile(join(folder, pictureOf(at)))
  }
}

async function importPictures(workspace: Workspace): Promise<void> {
  const folder = join(workspace.folder, 'pictures')
  await writePictures(folder)
  await tonemark(workspace, 'import', 'images', folder, '--dataset', DATASET)
}

/** Straight into the database: every image shares one of the few pictures, and each rater gets an account. */
async function multiply({ database, prisma }: Platform, raters: number): Promise<string[]> {
  await database.sql(
    `INSERT INTO "ImageFile" SELECT (jsonb_populate_record(file, jsonb_build_object('imageId', image.id))).*
       FROM "Image" image JOIN "Image" original ON original.key = (image.key::int % ${PICTURES})::text
       JOIN "ImageFile" file ON file."imageId" = original.id WHERE image.id <> original.id`,
  )
  const tokens = Array.from({ length: raters }, () => newSecret())
  for (const [rater, token] of tokens.entries()) {
    const memberships = { create: { role: 'ANNOTATOR' as const, dataset: { connect: { slug: DATASET } } } }
    const apiTokens = { create: { name: 'benchmark', secretHash: hashSecret(token) } }
    await prisma.user.create({
      data: { email: emailOf(rater), name: `Synthetic ${rater}`, role: 'GUEST', memberships, apiTokens },
    })
  }
  return tokens
}

async function start(client: Client, raters: number): Promise<string> {
  const on = `dataset: "${DATASET}", campaign: "bench"`
  const { createCampaign, startCampaign } = await client.query<Record<string, { id: string }>>(
    `mutation ($gold: [ReferenceInput!], $emails: [String!]!) {
      createCampaign(dataset: "${DATASET}", name: "bench", references: $gold,
        settings: { ratingsPerImage: 3, goldRate: 0.1, repeatRate: 0.05 }) { id }
      enrolRaters(${on}, emails: $emails) { rater }
      startCampaign(${on}) { id }
    }`,
    {
      gold: Array.from({ length: GOLD }, (_, at) => ({ image: String(at), use: 'GOLD', answers: ['3'] })),
      emails: Array.from({ length: raters }, (_, rater) => emailOf(rater)),
    },
  )
  await followJob(client, startCampaign!.id)
  return createCampaign!.id
}

export async function setUpCampaign(workspace: Workspace, images: number, raters: number): Promise<Crowd> {
  await withServer(workspace, async () => {
    await importLabels(workspace, 'first', images)
    await importPictures(workspace)
  })
  const tokens = await inStore(workspace, (platform) => multiply(platform, raters))
  return { tokens, campaign: await withServer(workspace, (client) => start(client, raters)) }
}
