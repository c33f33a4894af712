// MediaPipe's BlazeFace and Face Mesh, as @vladmandic/human ships them, on TensorFlow.js's WebAssembly back end.
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname, join, sep } from 'node:path'
import type * as Tf from '@tensorflow/tfjs-core'
import type { Config, Human } from '@vladmandic/human'
import type { Point } from '../photo/outline.ts'
import { type Raster, squared } from '../photo/raster.ts'

/** The 468 points of Face Mesh, by their published numbers. */
export type Landmarks = Point[]

/** The detector sees the whole at 256 pixels, and the mesh the face at 192. */
const SIDE = 640
const MOST_FACES = 5
const MIN_CONFIDENCE = 0.5
/** Not a scheme that `fetch` knows, so a model can never be asked of the network. */
const MODELS = 'file://models/'
const OFF = { enabled: false }

interface Detector {
  human: Human
  tf: typeof Tf
}

async function readModel(tf: typeof Tf, path: string): Promise<Tf.io.ModelArtifacts> {
  return tf.io.getModelArtifactsForJSON(JSON.parse(await readFile(path, 'utf8')), async (manifest) => {
    const files = await Promise.all(
      manifest.flatMap(({ paths }) => paths).map((name) => readFile(join(dirname(path), name))),
    )
    return [manifest.flatMap(({ weights }) => weights), new Uint8Array(Buffer.concat(files)).buffer]
  })
}

async function loadDetector(): Promise<Detector> {
  const require = createRequire(import.meta.url)
  // The package's `exports` lead only to a build that needs native TensorFlow.
  const builds = dirname(require.resolve('@vladmandic/human'))
  const build = require(join(builds, 'human.node-wasm.js')) as { Human: new (config: Partial<Config>) => Human }
  const human = new build.Human({
    backend: 'wasm',
    // Its default is a CDN.
    wasmPath: dirname(require.resolve('@tensorflow/tfjs-backend-wasm')) + sep,
    modelBasePath: MODELS,
    cacheModels: false,
    // Otherwise a photo that resembles the last one is given the last one's face.
    cacheSensitivity: 0,
    warmup: 'none',
    filter: OFF,
    gesture: OFF,
    body: OFF,
    hand: OFF,
    object: OFF,
    segmentation: OFF,
    face: {
      detector: { maxDetected: MOST_FACES, minConfidence: MIN_CONFIDENCE, rotation: true },
      iris: OFF,
      emotion: OFF,
      description: OFF,
    },
  })
  const tf = human.tf as typeof Tf
  const route = (url: string | string[]): Tf.io.IOHandler => ({
    load: () => readModel(tf, join(builds, '../models', String(url).slice(MODELS.length))),
  })
  tf.io.registerLoadRouter(route)
  await human.load()
  // It only logs a failure, and would go on to find no face in any photo.
  const loaded = human.models.loaded()
  if (tf.getBackend() !== 'wasm' || !loaded.includes('blazeface') || !loaded.includes('facemesh')) {
    throw new Error('The face detector could not be loaded. Install Tonemark again.')
  }
  return { human, tf }
}

let detector: Promise<Detector> | undefined
/** The library keeps the photo in hand in module state, so calls take turns. */
let turn: Promise<unknown> = Promise.resolve()

async function detect(raster: Raster): Promise<Landmarks[]> {
  const [{ human, tf }, pixels] = await Promise.all([(detector ??= loadDetector()), squared(raster, SIDE)])
  const input = tf.tensor4d(new Float32Array(pixels), [1, SIDE, SIDE, 3])
  try {
    const { face, error } = await human.detect(input as Parameters<Human['detect']>[0])
    if (error) throw new Error(`The face detector failed: ${error}`)
    const scale = Math.max(raster.width, raster.height) / SIDE
    return face.map(({ mesh }) => mesh.map(([x, y]) => ({ x: x * scale, y: y * scale })))
  } finally {
    input.dispose()
  }
}

/** The first call in a thread loads the models. */
export function findFaces(raster: Raster): Promise<Landmarks[]> {
  const faces = turn.then(() => detect(raster))
  turn = faces.catch(() => undefined)
  return faces
}
