import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  awkwardText,
  fuzz,
  mutatedBytes,
  mutatedJson,
  mutatedText,
  unlessRefused,
  useScratchFile,
} from '../../test/fuzz.ts'
import { zipOf } from '../../test/photos.ts'
import { annotation, cvatXml, mturkCsv, tag, task } from '../../test/tool-exports.ts'
import { FaultList } from '../platform/faults.ts'
import type { TableFile } from '../tables/layout.ts'
import { cvat } from './cvat.ts'
import { imageAddress } from './image-address.ts'
import { labelStudio } from './label-studio.ts'
import { mturk } from './mturk.ts'
import type { Reading, Tool } from './tool.ts'

const write = useScratchFile()
const TIME = '2024-03-14T09:30:00Z'
const TASKS = [
  task(1, '/data/upload/1/0a1b2c3d-a.png', [
    annotation({ id: 1, email: 'a@example.org' }, 'III', { lead_time: 2.5, created_at: TIME }),
  ]),
  task(2, 'b.png', [
    annotation(2, ['II'], { id: 7, result: [{ from_name: 'tone', value: { taxonomy: [['a', 'II']] } }] }),
  ]),
]
const FLAT = [1, 2].map((id) => ({
  id,
  image: `${id}.png`,
  annotator: 1,
  annotation_id: id,
  created_at: TIME,
  tone: [{ rating: 3 }],
}))
const FLAT_CSV = `id,image,annotator,annotation_id,lead_time,tone\n1,a.png,1,1,2.5,III\n2,b.png,1,2,3,"{""choices"":[""II""]}"\n`
const XML = cvatXml({ 'a.png': tag('III'), 'b.png': tag('tone', { type: 'II' }) })
const BATCH = mturkCsv(
  ['tone', 'taskAnswers'],
  [1, 2].map((id) => ['W', 'Approved', `${id}.png`, 'III', '[{"tone":{"III":true}}]']),
)

/** How many submissions there are. Every row, task or image must give one, be left out with a reason, or be reported. */
const read = async (tool: Tool, file: TableFile) => {
  await unlessRefused(() => tool.recognises(file, {}))
  return unlessRefused(async () => {
    let [entries, kept, leftOut] = [0, 0, 0]
    const leaveOut: Reading['leaveOut'] = (_, count = 1) => void (leftOut += count)
    const reading = { options: {}, surveying: false, faults: new FaultList(), warnings: [], leaveOut, report() {} }
    for await (const batch of tool.read(file, reading)) {
      entries += batch.entries
      kept += new Set(batch.submissions.map(({ row }, at) => (tool === cvat ? at : row))).size
      const texts = batch.submissions.flatMap(({ data, answers, rater = '', id = '', seconds = '', ratedAt = '' }) =>
        [...data, ...answers, rater, id, seconds, ratedAt].flat(2),
      )
      expect(texts.filter((text) => typeof text !== 'string')).toEqual([])
    }
    expect(kept).toBeLessThanOrEqual(entries)
    expect(kept + leftOut + reading.faults.count).toBeGreaterThanOrEqual(entries)
    return kept
  })
}

const TAGS = [
  '<tag>',
  '</tag>',
  '<image>',
  '</image>',
  '<attribute>',
  '</attribute>',
  '<a/>',
  '<![CDATA[',
  '<!--',
  '&#0;',
]
const zipped = await zipOf({ 'annotations.xml': XML })

test.each<[string, Tool, string, string | Buffer, fc.Arbitrary<string | Uint8Array>]>([
  ['Label Studio tasks with other values', labelStudio, 'a.json', JSON.stringify(TASKS), mutatedJson(TASKS)],
  ['flat Label Studio records with other values', labelStudio, 'a.json', JSON.stringify(FLAT), mutatedJson(FLAT)],
  [
    'damaged Label Studio JSON',
    labelStudio,
    'a.json',
    JSON.stringify(TASKS),
    mutatedText([JSON.stringify(TASKS), JSON.stringify(FLAT)]),
  ],
  ['Label Studio CSV', labelStudio, 'a.csv', FLAT_CSV, mutatedText([FLAT_CSV])],
  ['CVAT XML', cvat, 'a.xml', XML, mutatedText([XML], TAGS)],
  ['a CVAT zip', cvat, 'a.zip', zipped, mutatedBytes(zipped)],
  ['an MTurk batch', mturk, 'a.csv', BATCH, mutatedText([BATCH])],
])('%s: read with every entry accounted for, or refused', async (_, tool, name, valid, mutated) => {
  expect(await read(tool, write(name, valid))).toBe(2)
  await fuzz(40, mutated, (content) => read(tool, write(name, content)))
})

test('any address gives a path', () =>
  fuzz(
    300,
    fc.oneof(
      awkwardText(),
      mutatedText(['https://h/a%20b.png?d=c.png', 's3://b/a.png', '/data/x?fileuri=YS5wbmc'], ['%', '%E0', '#']),
    ),
    (text) => expect(imageAddress(text).paths[0]).toBeTypeOf('string'),
  ))
