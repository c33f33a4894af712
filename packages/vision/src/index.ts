export { inspectPhoto, type PhotoSize } from './photo/inspect-photo.ts'
export { openPhoto } from './photo/open-photo.ts'
export { RENDITION_TYPE, RENDITION_VERSION, type RenditionSize, renderPhoto, squarePhoto } from './photo/rendition.ts'
export { UnreadablePhoto, unreadableFormat } from './photo/unreadable-photo.ts'
export { type Capture, readCapture } from './photo/read-capture.ts'
export {
  measureSkin,
  SKIN_METHOD_VERSION,
  type MeasuredSkin,
  type SkinFailure,
  type SkinMask,
  type SkinResult,
} from './skin/measure-skin.ts'
export type { Outline, Point } from './photo/outline.ts'
export { extractIrises, IRIS_METHOD_VERSION } from './iris/extract-irises.ts'
export type {
  Circle,
  Eye,
  EyeEdit,
  EyeEdits,
  EyeFailure,
  EyeFrame,
  EyeSide,
  Framing,
  IrisResult,
  PhotoFailure,
} from './iris/iris-result.ts'
export { type IrisStageName, irisStages } from './iris/iris-stages.ts'
export { compareVeins, extractVeins, VEIN_METHOD_VERSION } from './vein/match-veins.ts'
export type { VeinFailure, VeinMatcher, VeinResult, VeinStageName } from './vein/vein-result.ts'
export { veinStages } from './vein/vein-stages.ts'
