// The confounding check as Figure 5 B and C of Howard, Sirotin, Tipton and Vemury.
import { decimal } from './numbers.ts'
import type { Figure } from './sketch.ts'
import type { TermPanel } from './term-panels.ts'

/** Every version has the same terms and effects, in the same order. */
export interface FittedVersion {
  name: string
  reference: boolean
  terms: {
    name: string
    role: string
    selected: Figure
    effects: { name: string; simulated: number; estimate: Figure }[]
  }[]
}

const rowsOf = (versions: FittedVersion[], figure: (version: FittedVersion) => Figure): TermPanel['rows'] =>
  versions.map((version) => ({ name: version.name, muted: version.reference, estimate: figure(version) }))

/** `chance` is how often the group would be kept if it stood in for nothing. */
export function selectionPanels(versions: FittedVersion[], chance: number): TermPanel[] {
  return versions[0]!.terms.map(({ name, role }, term) => ({
    title: role === 'GROUP' ? `${name}, which has no effect` : name,
    expected: role === 'GROUP' ? chance : null,
    rows: rowsOf(versions, ({ terms }) => terms[term]!.selected),
  }))
}

export function effectPanels(versions: FittedVersion[]): TermPanel[] {
  return versions[0]!.terms.flatMap(({ effects }, term) =>
    effects.map(({ name, simulated }, effect) => ({
      title: name,
      expected: simulated,
      rows: rowsOf(versions, ({ terms }) => terms[term]!.effects[effect]!.estimate),
    })),
  )
}

/** Scores have no fixed unit, so effects are written to the noise's third significant digit. */
export function effectFormat(noise: number): (value: number) => string {
  const digits = Math.max(0, 2 - Math.floor(Math.log10(noise)))
  return (value) => decimal(value, digits)
}
