import { type ColourModel, evaluateSpace, fitColourModel, pixelVotes, shiftsBetween } from '@tonemark/core'
import { drawIrisStages, extractPhoto } from './extraction/extract-photo.ts'

const voteOnIrises = (model: ColourModel, photos: Uint8Array[][]): number[][] =>
  photos.map((eyes) => pixelVotes(model, eyes))

export const IRIS_TASKS = { drawIrisStages, evaluateSpace, extractPhoto, fitColourModel, shiftsBetween, voteOnIrises }
