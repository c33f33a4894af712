// A small synthetic study, from which the files of the documented commands are made.
import sharp from 'sharp'

export const people = Array.from({ length: 30 }, (_, at) => {
  const type = 1 + (at % 6)
  const shade = 30 * type + (at % 5)
  return {
    key: `${100 + at}`,
    type,
    age: 20 + ((7 * at) % 50),
    sex: at % 4 < 2 ? 'female' : 'male',
    lightness: 78 - 8 * type + (at % 7),
    srgb: [265 - shade, 228 - shade, 208 - shade],
  }
})

export const images = Array.from({ length: 2 * people.length }, (_, at) => {
  const person = people[at >> 1]!
  return { at, key: `${person.key}_${at % 2}`, person, malignant: at % 5 < 2 }
})

/** A simulated rater's answer: the person's type, or now and then a step off. */
export function typeOf({ at, person }: (typeof images)[number], rater: number) {
  const slip = [0, 1, 0, 0, -1, 0, 0][(3 * at + 2 * rater) % 7]!
  return Math.min(6, Math.max(1, person.type + slip))
}

type Row = Record<string, string | number | undefined>

/** A header, then a row for each item. */
export function table<Item>(items: Item[], row: (item: Item, at: number) => Row) {
  const rows = items.map(row)
  return [Object.keys(rows[0]!), ...rows.map((cells) => Object.values(cells).map(String))]
}

export const csv: <Item>(items: Item[], row: (item: Item, at: number) => Row) => string = (items, row) =>
  table(items, row).join('\n')

/** Enough of a face for the detector, before a grey backdrop. */
export function drawnFace({ srgb: skin }: (typeof people)[number]) {
  const [side, hair] = [480, [50, 34, 20]]
  const ellipses: [x: number, y: number, across: number, down: number, colour: number[]][] = [
    [240, 195, 112, 115, hair],
    [240, 420, 48, 130, skin],
    [240, 245, 98, 128, skin],
    ...[198, 282].flatMap((x): typeof ellipses => [
      [x, 196, 27, 4, hair],
      [x, 220, 21, 10, [240, 240, 240]],
      [x, 220, 9, 9, hair],
    ]),
    [240, 280, 19, 6, skin.map((value) => 0.6 * value)],
    [240, 318, 34, 11, [150, 68, 68]],
  ]
  const pixels = Array.from({ length: side * side }, (_, at) => {
    const top = ellipses.findLast(
      ([x, y, across, down]) => Math.hypot(((at % side) - x) / across, (at / side - y) / down) < 1,
    )
    return top?.[4] ?? [187, 187, 187]
  })
  return sharp(Uint8Array.from(pixels.flat()), { raw: { width: side, height: side, channels: 3 } })
    .blur(1.5)
    .png()
    .toBuffer()
}
