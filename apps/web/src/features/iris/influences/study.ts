import type { IrisFactorName, IrisInfluencesQuery, IrisInfluencesQueryVariables } from '../../../generated/graphql.ts'
import { graphql } from '../../../generated/index.ts'
import { decimal } from '../../../ui/format.ts'
import { conditionsOf, parseFilter } from '../../filters/filter.ts'
import type { IrisSource } from '../iris-sources.ts'

export const influencesQuery = graphql(`
  query IrisInfluences(
    $dataset: String!
    $source: String
    $illumination: String
    $glasses: String
    $camera: String
    $side: String
    $sclera: Boolean!
    $drawnOnly: Boolean!
    $where: Filter
  ) {
    dataset(slug: $dataset) {
      irisInfluences(
        source: $source
        illumination: $illumination
        glasses: $glasses
        camera: $camera
        side: $side
        sclera: $sclera
        drawnOnly: $drawnOnly
        where: $where
      ) {
        eyes
        cautions {
          message
        }
        exclusions {
          reason
          count
        }
        points {
          image
          side
          colour
          hex
          r
          g
          levels
        }
        colours {
          name
          eyes
          subjects
          centre {
            r
            g
          }
        }
        colourDistances {
          from
          to
          distance
        }
        factors {
          name
          basis
          reason
          levels {
            name
            eyes
          }
          shifts {
            from
            to
            subjects
            r {
              ...Estimate
            }
            g {
              ...Estimate
            }
            distance {
              ...Estimate
            }
            relativeToColours
          }
        }
      }
    }
  }
`)

export type Study = NonNullable<NonNullable<IrisInfluencesQuery['dataset']>['irisInfluences']>
export type Factor = Study['factors'][number]
export type Shift = Factor['shifts'][number]

/** `parameter` names the attribute, in the URL and in the query. `usual` are the attributes that serve without it. */
export const FACTORS = {
  ILLUMINATION: {
    title: 'Illumination',
    parameter: 'illumination',
    usual: ['illumination', 'environment'],
    otherwise: 'Not recorded',
  },
  GLASSES: { title: 'Glasses', parameter: 'glasses', usual: ['glasses'], otherwise: 'As detected' },
  CAMERA: { title: 'Camera', parameter: 'camera', usual: ['camera', 'device'], otherwise: 'From EXIF' },
  SIDE: { title: 'Left against right', parameter: 'side', usual: ['side', 'eye'], otherwise: 'The two eyes of a face' },
} as const satisfies Record<IrisFactorName, unknown>

/** The URL's `colours` is this, or a source's id. */
export const NO_SOURCE = 'none'
const SOURCE_ID = /^source:/

export const chromatic = (value: number): string => decimal(value, 4)
export const shiftName = ({ from, to }: { from: string; to: string }): string => `${from} → ${to}`

export interface Question {
  variables: Omit<IrisInfluencesQueryVariables, 'dataset'>
  /** The choices in words, for downloads. */
  context: string[]
}

export function readQuestion(sources: IrisSource[], url: Partial<Record<string, string>>): Question {
  const { colours, illumination, glasses, camera, side } = url
  const named = colours === NO_SOURCE ? undefined : colours?.replace(SOURCE_ID, '')
  const source = colours ? named : sources.find(({ onIrisScale }) => onIrisScale)?.name
  const [sclera, drawnOnly] = [url.sclera === 'yes', url.drawn === 'yes']
  const where = parseFilter(url.where)
  const conditions = conditionsOf(where).map(({ text }) => text)
  return {
    variables: { source, illumination, glasses, camera, side, sclera, drawnOnly, where },
    context: [
      `${drawnOnly ? 'Drawn regions' : 'Irises'}, ${sclera ? 'corrected by the sclera' : 'uncorrected'}${source ? `, with the colours of ${source}` : ''}`,
      ...(conditions.length > 0 ? [`Where ${conditions.join(', and ')}`] : []),
    ],
  }
}
