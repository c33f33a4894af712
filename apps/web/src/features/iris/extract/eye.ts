import type { EyeSide, IrisFailure, IrisImageFragment } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import type { Size, View } from '../../measuring/masked-photo.tsx'

graphql(`
  fragment IrisImage on Image {
    key
    width
    height
    thumbnail: url(size: THUMBNAIL)
    full: url(size: FULL)
    iris {
      reason
      cautions {
        code
        message
      }
      eyes {
        side
        reason
        withdrawn
        frame {
          left
          top
          width
          height
        }
        circle {
          x
          y
          radius
        }
        circleDrawn
        region {
          x
          y
        }
        overlap
        reflections
        colour {
          hex
          lab {
            l
            a
            b
          }
          chromaticity {
            r
            g
          }
        }
        sclera {
          hex
        }
      }
    }
  }
`)

export const irisImageQuery = graphql(`
  query IrisImage($dataset: String!, $key: String!) {
    dataset(slug: $dataset) {
      image(key: $key) {
        ...IrisImage
      }
    }
  }
`)

export type Eye = NonNullable<IrisImageFragment['iris']>['eyes'][number]

export interface EyeProps {
  image: IrisImageFragment
  eye: Eye
}

export const SIDES: Record<EyeSide, string> = { RIGHT: 'Right eye', LEFT: 'Left eye', SINGLE: 'Eye' }

export const FAILURES: Record<IrisFailure, string> = {
  NO_FACE: 'no face',
  SEVERAL_FACES: 'several faces',
  GREYSCALE: 'greyscale',
  CLOSED: 'closed',
  NO_IRIS: 'no iris found',
  TOO_SMALL: 'too small',
  UNREADABLE: 'damaged or missing',
}

export const eyeName = (key: string, side: EyeSide): string => `${SIDES[side]} of ${key}`

/** What a MaskedPhoto needs to show only this eye. */
export const cropOf = ({ image, eye }: EyeProps): { src: string; size: Size; view: View } => ({
  src: image.full!,
  size: { width: image.width!, height: image.height! },
  view: eye.frame,
})
