// The two ends of the network of Xie and Kumar, "Finger vein identification using convolutional neural network and
// supervised discrete hashing": the picture that goes in, and the distance between the embeddings that come out.
import { InputError } from '@tonemark/core'
import { foreignTemplate, type Matcher } from './matcher.ts'
import { planeOf, pngOf, resized } from './plane.ts'

const INPUT_SIDE = 256
const MID_GREY = 128

export const lightCnn: Matcher<Float32Array> = {
  extract(tools, { data, width, height, first, last }) {
    const shown = planeOf(width, height, (x, y) => (x >= first && x <= last ? data[y * width + x]! : MID_GREY))
    const input = resized(tools, shown, INPUT_SIDE, INPUT_SIDE)
    return { template: () => pngOf(input), picture: () => pngOf(input) }
  },

  prepare(template) {
    if (template.length === 0 || template.length % 4 !== 0) throw foreignTemplate(template)
    const view = new DataView(template.buffer, template.byteOffset, template.length)
    const embedding = new Float32Array(template.length / 4).map((_, at) => view.getFloat32(4 * at, true))
    if (!embedding.every(Number.isFinite))
      throw new InputError('An embedding holds a value that is not a finite number.')
    return embedding
  },

  compare(a, b) {
    if (a.length !== b.length)
      throw new InputError(`Embeddings of ${a.length} and ${b.length} numbers cannot be compared.`)
    let squares = 0
    for (let at = 0; at < a.length; at++) squares += (a[at]! - b[at]!) ** 2
    return 1 / (1 + Math.sqrt(squares))
  },
}
