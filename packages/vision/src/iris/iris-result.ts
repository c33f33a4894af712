// Plain data, which can cross a worker thread. Coordinates are in pixels of the upright original.
import type { Srgb } from '@tonemark/core'
import type { Outline } from '../photo/outline.ts'

/** AUTO takes a face if one is found, and otherwise a close-up of one eye. */
export type Framing = 'AUTO' | 'FACE' | 'CLOSE_UP'

/** The person's own left and right; SINGLE in a close-up. */
export type EyeSide = 'LEFT' | 'RIGHT' | 'SINGLE'

export interface Circle {
  x: number
  y: number
  radius: number
}

/** Whole pixels inside the photo: exactly the area that the stage pictures show. */
export interface EyeFrame {
  left: number
  top: number
  width: number
  height: number
}

/** A corrected circle, or a pupil-free region, which wins: its pixels, less reflections, are the iris. */
export interface EyeEdit {
  circle?: Circle | null
  region?: Outline | null
}

export type EyeEdits = Partial<Record<EyeSide, EyeEdit>>

export type EyeFailure = 'CLOSED' | 'NO_IRIS' | 'TOO_SMALL'
export type PhotoFailure = 'NO_FACE' | 'SEVERAL_FACES' | 'GREYSCALE' | 'UNREADABLE'

export interface FoundIris {
  failure: null
  /** Null only with a region and no circle found around it. */
  circle: Circle | null
  /** The share of the circle's perimeter that lies on edges. Null if edited. */
  overlap: number | null
  /** sRGB, three bytes each: at most 2,000 pixels, evenly sampled, without reflections. */
  pixels: Uint8Array
  /** The share of the iris that was masked. */
  reflections: number
  /** The mean colour of the white of the eye. Null if too little is seen, or it is clipped. */
  sclera: Srgb | null
}

export interface MissingIris {
  failure: EyeFailure
  reason: string
}

export type Eye = { side: EyeSide; frame: EyeFrame } & (FoundIris | MissingIris)

export type IrisResult = { version: number } & (
  | { failure: null; framing: 'FACE' | 'CLOSE_UP'; eyes: Eye[]; /** Null in a close-up. */ glasses: boolean | null }
  | { failure: PhotoFailure; reason: string }
)
