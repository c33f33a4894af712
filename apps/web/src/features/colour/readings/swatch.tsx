import type { CSSProperties, ReactNode } from 'react'
import { decimal } from '../../../ui/format.ts'

/** Without a colour, it is an empty frame. */
export function Swatch({ hex, width, height }: { hex?: string } & Pick<CSSProperties, 'width' | 'height'>): ReactNode {
  return (
    <span
      role="img"
      aria-label={hex ? `Swatch ${hex}` : 'No colour yet'}
      style={{
        display: 'block',
        flex: 'none',
        width,
        height,
        borderRadius: 4,
        backgroundColor: hex,
        boxShadow: 'inset 0 0 0 1px #0003',
      }}
    />
  )
}

export const itaText = (ita: number | null | undefined): string => (ita == null ? 'n/a' : `${decimal(ita, 1)}°`)
