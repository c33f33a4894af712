import type { ReactNode, SVGProps } from 'react'
import type { CircleInput, PointInput } from '../../generated/graphql.ts'

export type Size = { width: number; height: number }
export type View = Size & { left: number; top: number }

interface Props extends Omit<SVGProps<SVGSVGElement>, 'width' | 'height'> {
  src: string
  label: string
  /** Of the upright original, in whose pixels the outlines are. */
  size: Size
  /** The part that is shown. By default, all. */
  view?: View
  outlines: PointInput[][]
  circle?: CircleInput | null
}

const ring = ({ x, y, radius }: CircleInput): string =>
  `M${x - radius} ${y}${[2, -2].map((across) => `a${radius} ${radius} 0 0 0 ${across * radius} 0`).join('')}`

/** The mask is only outlined, so that what is in it keeps its colour; in black and white, so that it shows on any. */
export function MaskedPhoto({ src, label, size, view, outlines, circle, style, ...svg }: Props): ReactNode {
  const { left, top, width, height } = view ?? { left: 0, top: 0, ...size }
  const polygons = outlines.map((outline) => `M${outline.map(({ x, y }) => `${x} ${y}`).join('L')}Z`).join('')
  const path = polygons + (circle ? ring(circle) : '')
  const line = { d: path, fill: 'none', strokeLinejoin: 'round', vectorEffect: 'non-scaling-stroke' } as const
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`${left} ${top} ${width} ${height}`}
      style={{
        display: 'block',
        width: '100%',
        padding: 8,
        borderRadius: 6,
        background: 'var(--photo-surround)',
        ...style,
      }}
      {...svg}
    >
      <image href={src} {...size} preserveAspectRatio="none" />
      <path {...line} stroke="black" strokeWidth={3} />
      <path {...line} stroke="white" strokeWidth={1.25} />
    </svg>
  )
}
