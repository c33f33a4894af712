import * as Plot from '@observablehq/plot'
import { calibrationPlot } from '@tonemark/charts/calibration-plot'
import { cellColours, cellGrid } from '@tonemark/charts/cell-grid'
import { gapHistogram } from '@tonemark/charts/gap-histogram'
import { groupValues } from '@tonemark/charts/group-values'
import { intervals } from '@tonemark/charts/intervals'
import { colours } from '@tonemark/charts/look'
import { pairedBars } from '@tonemark/charts/paired-bars'
import { termPanels } from '@tonemark/charts/term-panels'

/** Handed to a chart when it is drawn, so that a section's file does not load Plot. */
export const plotKit = {
  Plot,
  colours,
  calibrationPlot,
  cellColours,
  cellGrid,
  gapHistogram,
  groupValues,
  intervals,
  pairedBars,
  termPanels,
}

export type PlotKit = typeof plotKit
