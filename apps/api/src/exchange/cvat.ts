// "CVAT for images 1.1": <annotations><image name><tag label><attribute name>value. A rating is a tag's label, or one
// of its attributes.
import { Parser } from 'htmlparser2'
import { Refusal } from '../platform/errors.ts'
import type { TableFile } from '../tables/layout.ts'
import { count, pastLimit, TABLE_LIMITS } from '../tables/limits.ts'
import { startOfText } from '../tables/text-file.ts'
import { cvatText, holdsAnnotations, isZip } from './cvat-file.ts'
import { addAnswers, type Reading, type Submission, type SubmissionBatch, type Tool } from './tool.ts'

export const CVAT_LABEL = 'label'
/** The value of an attribute that nobody has set. */
const UNSET = '__undefined__'
const EXPORT_AS = 'Export as "CVAT for images 1.1".'

async function* read(file: TableFile, reading: Reading): AsyncGenerator<SubmissionBatch> {
  const submissions: Submission[] = []
  const path: string[] = []
  let [line, sinceImage, hasRoot] = [1, 0, false]
  let image: Submission | undefined
  let tag: string | undefined
  let attribute: { name: string; text: string } | undefined
  let lastOpened = -1
  const refuse = (problem: string): never => {
    throw new Refusal('BAD_INPUT', `${file.name}, line ${count(line)}: ${problem}`)
  }

  // This parser knows only XML's five entities and numbered characters, and opens no other file.
  const parser: Parser = new Parser(
    {
      onprocessinginstruction(name) {
        if (name.startsWith('!')) refuse('CVAT writes no DOCTYPE, and entities are not expanded. Remove it.')
      },
      onopentag(name, attributes) {
        lastOpened = parser.endIndex
        const depth = path.push(name)
        if (depth > TABLE_LIMITS.depth) throw pastLimit(file.name, `is nested over ${TABLE_LIMITS.depth} deep.`)
        if (depth === 1 && (name !== 'annotations' || hasRoot)) refuse(`This is not one CVAT file. ${EXPORT_AS}`)
        hasRoot = true
        if (name === 'track' && depth === 2) refuse(`This is the format for video. ${EXPORT_AS}`)
        if (name === 'image') {
          if (depth !== 2) refuse(`The XML is damaged: a <${path.at(-2)!.slice(0, 60)}> above is not closed.`)
          image = { row: line, data: new Map([['name', attributes.name ?? '']]), answers: new Map() }
        } else if (name === 'tag') {
          if (!image || depth !== 3) return refuse('The XML is damaged: this <tag> is not directly inside an <image>.')
          if (attributes.source === 'auto') return reading.leaveOut('PREDICTION')
          addAnswers(image.answers, CVAT_LABEL, [(tag = attributes.label ?? '')])
        } else if (name === 'attribute' && tag !== undefined) {
          attribute = { name: `${tag}.${attributes.name ?? ''}`, text: '' }
        }
      },
      ontext(text) {
        if (attribute) attribute.text += text
      },
      onclosetag(name, isImplied) {
        // It also implies the end of <a/>, at the place of its start.
        if (isImplied && parser.endIndex !== lastOpened)
          refuse(`The XML is damaged: a <${name.slice(0, 60)}> above is not closed.`)
        path.pop()
        if (attribute)
          addAnswers(image!.answers, attribute.name, attribute.text.trim() === UNSET ? [] : [attribute.text])
        attribute = undefined
        if (name === 'tag') tag = undefined
        if (name === 'image') submissions.push(image!)
        if (path.length < 2) [image, sinceImage] = [undefined, 0]
      },
    },
    { xmlMode: true },
  )

  for await (const { text, progress } of cvatText(file, reading.options)) {
    // Line by line, so that a fault can name its line.
    for (const piece of text.split(/(?<=\n)/)) {
      parser.write(piece)
      if (piece.endsWith('\n')) line++
    }
    if ((sinceImage += text.length) > TABLE_LIMITS.recordCharacters) {
      const limit = count(TABLE_LIMITS.recordCharacters)
      throw pastLimit(file.name, `has over ${limit} characters in one element, at line ${count(line)}.`)
    }
    yield { entries: submissions.length, submissions: submissions.splice(0), progress }
  }
  if (!hasRoot) throw new Refusal('BAD_INPUT', `${file.name} is not XML. ${EXPORT_AS}`)
  if (path.length > 0) refuse('The file is cut short.')
}

export const cvat: Tool = {
  title: 'CVAT',
  filePerRater: true,
  noAnswers: 'No image has a tag. Boxes, polygons and other shapes are not read.',
  recognises: async (file, options) =>
    (await isZip(file)) ? holdsAnnotations(file) : /^<(\?xml|annotations)/.test(await startOfText(file, options)),
  read,
}
