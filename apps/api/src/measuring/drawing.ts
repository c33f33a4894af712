import type { Outline } from '@tonemark/vision'
import { z } from 'zod'

export const MAX_CORNERS = 500

export const within = (most: number): z.ZodNumber =>
  z.number().min(0, `must be from 0 to ${most}`).max(most, `must be from 0 to ${most}`)

export function regionRule(width: number, height: number): z.ZodType<Outline | null | undefined> {
  const corners = `must have from 3 to ${MAX_CORNERS} corners`
  return z
    .array(z.object({ x: within(width), y: within(height) }))
    .min(3, corners)
    .max(MAX_CORNERS, corners)
    .nullish()
}
