import type { ReactNode, SVGProps } from 'react'
import type { PointInput } from '../../../generated/graphql.ts'

interface Props extends Omit<SVGProps<SVGSVGElement>, 'width' | 'height'> {
  src: string
  label: string
  /** Of the upright original, in whose pixels the outlines are. */
  size: { width: number; height: number }
  outlines: PointInput[][]
}

/** The mask is only outlined, so that the skin keeps its colour; in black and white, so that it shows on any skin. */
export function MaskedPhoto({ src, label, size, outlines, style, ...svg }: Props): ReactNode {
  const path = outlines.map((outline) => `M${outline.map(({ x, y }) => `${x} ${y}`).join('L')}Z`).join('')
  const line = { d: path, fill: 'none', strokeLinejoin: 'round', vectorEffect: 'non-scaling-stroke' } as const
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${size.width} ${size.height}`}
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
