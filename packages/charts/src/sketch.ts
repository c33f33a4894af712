import type { PlotOptions } from '@observablehq/plot'

/** A chart at any width. It must give a bare SVG, so no Plot title, caption or legend. */
export type Sketch = (width: number) => PlotOptions

/** A value with its interval. */
export type Figure = Partial<Record<'value' | 'low' | 'high', number | null>>
