import * as Plot from '@observablehq/plot'
import { blandAltman } from '@tonemark/charts/bland-altman'
import { calibrationPlot } from '@tonemark/charts/calibration-plot'
import { cellColours, cellGrid } from '@tonemark/charts/cell-grid'
import { cmcPlot } from '@tonemark/charts/cmc-plot'
import { detPlot, rocPlot } from '@tonemark/charts/error-curves'
import { fmrGrid } from '@tonemark/charts/fmr-grid'
import { gapHistogram } from '@tonemark/charts/gap-histogram'
import { groupValues } from '@tonemark/charts/group-values'
import { intervals } from '@tonemark/charts/intervals'
import { lightnessRows } from '@tonemark/charts/lightness-rows'
import { colours } from '@tonemark/charts/look'
import { pairedBars } from '@tonemark/charts/paired-bars'
import { rateRows } from '@tonemark/charts/rate-rows'
import { scoreDistributions } from '@tonemark/charts/score-distributions'
import { termPanels } from '@tonemark/charts/term-panels'

/** Handed to a chart when it is drawn, so that a section's file does not load Plot. */
export const plotKit = {
  Plot,
  colours,
  blandAltman,
  calibrationPlot,
  cellColours,
  cellGrid,
  cmcPlot,
  detPlot,
  fmrGrid,
  gapHistogram,
  groupValues,
  intervals,
  lightnessRows,
  pairedBars,
  rateRows,
  rocPlot,
  scoreDistributions,
  termPanels,
}

export type PlotKit = typeof plotKit
