import * as z from 'zod/mini'

export const choiceShape = z.strictObject({
  readings: z.string(),
  sites: z.optional(z.array(z.string())),
  correction: z.optional(z.enum(['NONE', 'DEVICE', 'BACKGROUND', 'BACKGROUND_DIFFERENCE'])),
})

/** A damaged list throws, as a damaged filter does. */
export function listIn<Item>(shape: z.ZodMiniType<Item>, text = '[]'): Item[] {
  try {
    return z.array(shape).parse(JSON.parse(text))
  } catch {
    throw new Error('A list of choices in this address is damaged. The link may have been cut short.')
  }
}
