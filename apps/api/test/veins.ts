import { emptyCapture, syntheticFinger } from '../../../packages/vision/test/fingers.ts'

/** Synthetic captures of two fingers of each subject, and one capture that shows none. */
export async function veinCaptures(subjects: number, each: number) {
  const rows = Array.from({ length: 2 * subjects * each }, (_, at) => {
    const number = Math.floor(at / each)
    const [subject, finger] = [`p${number >> 1}`, number % 2 ? 'ring' : 'index']
    return { key: `${subject}-${finger}-${at % each}`, subject, finger, sex: number & 2 ? 'male' : 'female', number }
  })
  const files: Record<string, Buffer> = { 'empty.png': await emptyCapture() }
  for (const [at, { key, number }] of rows.entries()) files[`${key}.png`] = await syntheticFinger(number + 1, at)
  rows.push({ ...rows[0]!, key: 'empty' })
  const table = ['key,subject,finger,sex', ...rows.map((row) => Object.values(row).slice(0, 4).join())].join('\n')
  return { rows, files, table }
}
