import { InputError } from '@tonemark/core'
import type { Tools } from './plane.ts'
import type { Region } from './region.ts'

export interface Features {
  template(): Uint8Array | Promise<Uint8Array>
  /** A PNG of what the template holds. */
  picture(): Promise<Uint8Array>
}

export interface Matcher<Prepared = unknown> {
  /** `region` is enhanced. The result is used after the tools are gone. */
  extract(tools: Tools, region: Region): Features
  /** The work that all comparisons of a template share. Throws InputError. */
  prepare(template: Uint8Array): Prepared
  /** A finite similarity. It need not be symmetric: the caller settles the order. */
  compare(a: Prepared, b: Prepared): number
}

export const foreignTemplate = (template: Uint8Array): InputError =>
  new InputError(`A template of ${template.length} bytes was not made by this matcher.`)
