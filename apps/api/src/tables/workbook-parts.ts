import { Parser } from 'htmlparser2'
import type yauzl from 'yauzl'
import { openZipFile } from '../uploads/open-zip-file.ts'
import type { TableFile } from './layout.ts'
import { count, pastLimit, pastMemory, TABLE_LIMITS } from './limits.ts'

/** Names come without their namespace prefix. `text` is what stood in the element after its last child. */
export interface XmlListener {
  open?(name: string, attributes: Record<string, string>): void
  close?(name: string, text: string): void
}

/** The entries of an xlsx zip by name. yauzl fails a stream that outgrows the size that its entry declares. */
export async function listParts(file: TableFile): Promise<Map<string, yauzl.Entry>> {
  const parts = new Map<string, yauzl.Entry>()
  let bytes = 0
  for await (const entry of (await openZipFile(file.path)).eachEntry()) {
    parts.set(entry.fileName, entry)
    bytes += entry.uncompressedSize
    if (bytes > TABLE_LIMITS.workbookBytes || parts.size > TABLE_LIMITS.workbookParts) {
      const limits = `${TABLE_LIMITS.workbookBytes / 1024 ** 2} MB or ${count(TABLE_LIMITS.workbookParts)} parts`
      throw pastLimit(file.name, `unpacks to over ${limits}. Save the sheet as CSV.`)
    }
  }
  return parts
}

/** Streams one part to `listener`, and yields the share done after each piece. */
export async function* streamPart(file: TableFile, entry: yauzl.Entry, listener: XmlListener): AsyncGenerator<number> {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1)
  let text = ''
  let depth = 0
  let sinceTag = 0
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > TABLE_LIMITS.depth) throw new Error('its XML is nested too deeply')
        text = ''
        sinceTag = 0
        listener.open?.(local(name), attributes)
      },
      ontext: (piece) => (text += piece),
      onclosetag(name) {
        depth--
        listener.close?.(local(name), text)
        text = ''
      },
    },
    { xmlMode: true },
  )
  const zip = await openZipFile(file.path, { autoClose: false })
  try {
    const decoder = new TextDecoder()
    let done = 0
    for await (const bytes of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      sinceTag += bytes.length
      if (sinceTag > TABLE_LIMITS.rowCharacters) throw pastLimit(file.name, 'has a cell that is far too long.')
      parser.write(decoder.decode(bytes, { stream: true }))
      yield (done += bytes.length) / entry.uncompressedSize
    }
    if (depth > 0) throw new Error(`${entry.fileName} is cut short`)
  } finally {
    zip.close()
  }
}

/** For a part that the listener keeps, such as the workbook's texts. */
export async function readPart(file: TableFile, entry: yauzl.Entry | undefined, listener: XmlListener): Promise<void> {
  if (!entry) return
  if (entry.uncompressedSize > TABLE_LIMITS.heldBytes) throw pastMemory(file.name, 'has more texts or styles')
  const pieces = streamPart(file, entry, listener)
  while (!(await pieces.next()).done);
}
