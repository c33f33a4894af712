import * as Plot from '@observablehq/plot'
import { blandAltman } from '@tonemark/charts/bland-altman'
import { calibrationPlot } from '@tonemark/charts/calibration-plot'
import { cellColours, cellGrid } from '@tonemark/charts/cell-grid'
import { gapHistogram } from '@tonemark/charts/gap-histogram'
import { groupValues } from '@tonemark/charts/group-values'
import { intervals } from '@tonemark/charts/intervals'
import { lightnessRows } from '@tonemark/charts/lightness-rows'
import { colours } from '@tonemark/charts/look'
import { pairedBars } from '@tonemark/charts/paired-bars'
import { termPanels } from '@tonemark/charts/term-panels'

/** Handed to a chart when it is drawn, so that a section's file does not load Plot. */
export const plotKit = {
  Plot,
  colours,
  blandAltman,
  calibrationPlot,
  cellColours,
  cellGrid,
  gapHistogram,
  groupValues,
  intervals,
  lightnessRows,
  pairedBars,
  termPanels,
}

export type PlotKit = typeof plotKit
