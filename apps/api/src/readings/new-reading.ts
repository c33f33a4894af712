import type { BodySide, ReadingOrigin } from '../generated/prisma/enums.ts'
import type { Fault } from '../platform/faults.ts'

export interface NewReadingSet {
  name: string
  origin: ReadingOrigin
  /** Only for Tonemark's own measurements of pixels. */
  method?: string | null
  note?: string | null
}

/** It belongs to the image with the key `image` or, without one, to the subject with the key `subject`. */
export interface NewReading {
  image?: string | null
  subject?: string | null
  site?: string | null
  side?: BodySide | null
  /** 1 by default. */
  repeat?: number | null
  device?: string | null
  environment?: string | null
  /** In milliseconds since 1970. */
  time?: number | null
  l: number
  a: number
  b: number
  red?: number | null
  green?: number | null
  blue?: number | null
  melanin?: number | null
  erythema?: number | null
  background?: number | null
  clipping?: number | null
  place?: Pick<Fault, 'file' | 'row'>
}

export const CONDITIONS = ['device', 'environment', 'time'] as const

type Placed = Pick<NewReading, 'site' | 'side' | (typeof CONDITIONS)[number]>

/**
 * Within one image or subject, the readings of a series are told apart by their repeat. An image was taken once, so
 * its conditions are values. A subject may be measured again, so theirs tell two occasions apart.
 */
export const seriesOf = (reading: Placed, ofImage: boolean): string =>
  JSON.stringify([reading.site, reading.side, ...(ofImage ? [] : CONDITIONS.map((name) => reading[name]))])
