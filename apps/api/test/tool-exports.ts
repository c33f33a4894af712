// Synthetic files in the formats of Label Studio 1.23, CVAT and Mechanical Turk.

export const choice = (value: string | string[], from_name = 'tone') => ({
  from_name,
  to_name: 'image',
  type: 'choices',
  value: { choices: [value].flat() },
})

export const annotation = (completed_by: unknown, value: string | string[], more: object = {}) => ({
  completed_by,
  result: [choice(value)],
  was_cancelled: false,
  ...more,
})

export const task = (id: number, image: string, annotations: object[], more: object = {}) => ({
  id,
  annotations,
  data: { image },
  ...more,
})

export const tag = (label: string, attributes: Record<string, string> = {}, source = 'manual') =>
  `<tag label="${label}" source="${source}">${Object.entries(attributes)
    .map(([name, value]) => `<attribute name="${name}">${value}</attribute>`)
    .join('')}</tag>`

/** What each image holds, by its name. The first is on line 4. */
export const cvatXml = (images: Record<string, string>) =>
  [
    '<?xml version="1.0" encoding="utf-8"?>',
    '<annotations>',
    '<version>1.1</version><meta><task><name>t</name><assignee/></task></meta>',
    ...Object.entries(images).map(([name, inside], id) => `<image id="${id}" name="${name}">${inside}</image>`),
    '</annotations>',
  ].join('\n')

/** A HIT for each row, which is a worker, a status, an image, the answers and perhaps Approve and Reject, which MTurk's own rows lack. */
export function mturkCsv(answers: string[], rows: string[][]): string {
  const own = ['HITId', 'AssignmentId', 'SubmitTime', 'WorkTimeInSeconds', 'WorkerId', 'AssignmentStatus']
  return [
    [...own, 'Input.image_url', ...answers.map((name) => `Answer.${name}`), 'Approve', 'Reject'],
    ...rows.map((row, at) => [`H${at}`, `A${at}`, 'Tue Jul 24 09:51:16 PDT 2018', '12', ...row]),
  ]
    .map((row) => `${row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join()}\n`)
    .join('')
}
