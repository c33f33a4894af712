import * as Plot from '@observablehq/plot'
import { cellColours, cellGrid } from '@tonemark/charts/cell-grid'
import { intervals } from '@tonemark/charts/intervals'
import { colours } from '@tonemark/charts/look'
import { pairedBars } from '@tonemark/charts/paired-bars'

/** Handed to a chart when it is drawn, so that a section's file does not load Plot. */
export const plotKit = { Plot, colours, cellColours, cellGrid, intervals, pairedBars }

export type PlotKit = typeof plotKit
