// Synthetic close-ups of eyes, and the calls that extract, train and classify.
import type { Srgb } from '@tonemark/core'
import { type EyeLook, syntheticEye } from '../../../packages/vision/test/eyes.ts'
import { followJob } from '../src/cli/follow-job.ts'
import type { TestClient } from './api.ts'

export const IRIS_COLOURS = { brown: [110, 66, 38], green: [98, 122, 76], blue: [90, 128, 168] } satisfies Record<
  string,
  Srgb
>
export type IrisColourName = keyof typeof IRIS_COLOURS

export const eyePhoto = async (colour: IrisColourName, seed: number, look: Partial<EyeLook> = {}) =>
  (await syntheticEye({ colour: IRIS_COLOURS[colour], seed, ...look })).png

/** So many of each colour, named such as `blue-0`. */
export async function eyePhotos(each: number, firstSeed = 0) {
  const names = Object.keys(IRIS_COLOURS) as IrisColourName[]
  const colours = names.flatMap((colour) => Array<IrisColourName>(each).fill(colour))
  const keys = colours.map((colour, at) => `${colour}-${at % each}`)
  const photos = await Promise.all(colours.map((colour, at) => eyePhoto(colour, firstSeed + at)))
  return { keys, colours, files: Object.fromEntries(keys.map((key, at) => [`${key}.png`, photos[at]!])) }
}

/** Runs a mutation that starts a job, and gives these fields of the job. */
export async function jobOf(client: TestClient, call: string, fields: string) {
  const { job } = await client.query(`mutation { job: ${call} { id } }`)
  await followJob(client, job.id)
  return (await client.query(`{ job(id: "${job.id}") { result: ${fields} } }`)).job.result
}

export const measureIris = (client: TestClient, dataset: string, more = 'framing: CLOSE_UP') =>
  jobOf(
    client,
    `measureIris(dataset: "${dataset}" ${more})`,
    'irisSummary { set opened changed warnings tally { photos measured pending failures { failure count examples } } }',
  )
