import type { BodySide } from '../../generated/prisma/enums.ts'

const NO_SIDE = /^(?:both|none|mid(?:line|dle)?|cent(?:re|er|ral))$/i
const SIDE_IN_SITE = /^(left|right)[\s_-]+(.+)$|^(.+?)[\s_,(-]+(left|right)\)?$/i

/** Null for neither side, and undefined for a cell that is not about sides. */
export function readSide(cell: string): BodySide | null | undefined {
  if (/^l(?:eft)?$/i.test(cell)) return 'LEFT'
  if (/^r(?:ight)?$/i.test(cell)) return 'RIGHT'
  return NO_SIDE.test(cell) ? null : undefined
}

/** `Left cheek`, `cheek (left)` and `ForearmRight` are each a site and a side. */
export function splitSide(text: string): { site: string; side: BodySide | null } {
  const spaced = text.replace(/^([Ll]eft|[Rr]ight)(?=\p{Lu})/u, '$1 ').replace(/(?<=\p{Ll})(Left|Right)$/u, ' $1')
  const found = SIDE_IN_SITE.exec(spaced)
  return found ? { site: found[2] ?? found[3]!, side: readSide(found[1] ?? found[4]!)! } : { site: text, side: null }
}

/** An instrument's label: `Neck 5` is a site and a repeat. */
export function splitRepeat(label: string): { site: string; repeat: string } {
  const repeat = /(?<!\d)\d+$/.exec(label)?.[0] ?? ''
  return { site: label.slice(0, label.length - repeat.length).trim(), repeat }
}
