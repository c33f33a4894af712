// The files that the documented commands name. All are synthetic.
import { gzipSync } from 'node:zlib'
import { eyePhotos } from '../../apps/api/test/irises.ts'
import { lesions } from '../../apps/api/test/lesions.ts'
import { type Files, zipOf } from '../../apps/api/test/photos.ts'
import { tableFile } from '../../apps/api/test/tables.ts'
import { annotation, cvatXml, mturkCsv, tag, task } from '../../apps/api/test/tool-exports.ts'
import { veinCaptures } from '../../apps/api/test/veins.ts'
import { csv, drawnFace, images, people, table, typeOf } from './study.ts'

const inFolder = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]))

const only = async (files: Promise<Files>) => Object.values(await files)[0]!

const fitzpatrick17k = () => ({
  'fitzpatrick17k.csv': csv(images, (image) => ({
    md5hash: image.key,
    fitzpatrick_scale: typeOf(image, 0),
    fitzpatrick_centaur: typeOf(image, 1),
    label: 'synthetic',
    nine_partition_label: 'synthetic',
    three_partition_label: image.malignant ? 'malignant' : 'benign',
    ...{ qc: '', url: '', url_alphanum: '' },
  })),
})

async function tables() {
  const labels = table(images, (image) => ({ image_id: image.key, type_1: typeOf(image, 0), type_2: typeOf(image, 1) }))
  const ratings = images.flatMap((image) => [0, 1, 2, 3, 4].map((rater) => ({ image, rater })))
  return {
    ...fitzpatrick17k(),
    'labels.xlsx': await only(tableFile('xlsx', labels)),
    'metadata.csv': csv(images, ({ key, person, at }) => ({
      image_id: key,
      patient_id: person.key,
      hand: 'left',
      finger: 'index',
      device: `camera ${at % 2}`,
    })),
    'people.csv': csv(people, ({ key, age, sex }) => ({ patient_id: key, age, sex })),
    'long.csv': csv(ratings, ({ image, rater }) => ({
      image: image.key,
      worker: `w${rater}`,
      type: typeOf(image, rater),
      region: rater < 3 ? 'north' : 'south',
    })),
    'wide.csv': csv(images, (image) => ({
      image: image.key,
      first: typeOf(image, 0),
      second: typeOf(image, 1),
      third: typeOf(image, 2),
    })),
    'counts.csv': csv(images, ({ key, person }) => ({
      image: key,
      ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((type) => [`n${type}`, type === person.type ? 4 : 0])),
      skipped: 1,
    })),
    'model.csv': csv(images, ({ key, person, malignant, at }) => ({
      image_id: key,
      patient_id: person.key,
      probability: (at % 10) / 10,
      p_mel: (at % 7) / 10,
      malignant: Number(malignant),
      diagnosis: malignant ? 'MEL' : 'NEV',
      guess: at % 2 ? 'MEL' : 'NEV',
    })),
  }
}

async function photos() {
  const faces = await Promise.all(
    images.slice(0, 3).map(async ({ key, person }) => [`${key}.png`, await drawnFace(person)]),
  )
  return { ...inFolder('photos', Object.fromEntries(faces)), 'photos.zip': await zipOf(Object.fromEntries(faces)) }
}

async function toolExports() {
  const cvat = (rater: number) =>
    zipOf({
      'annotations.xml': cvatXml(
        Object.fromEntries(images.map((image) => [`${image.key}.png`, tag(`${typeOf(image, rater)}`)])),
      ),
    })
  const mturk = (rater: number) =>
    mturkCsv(
      ['tone.label'],
      images.map((image) => [`W${rater}`, 'Approved', `${image.key}.png`, `${typeOf(image, rater)}`]),
    ).replaceAll(/"A(\d+)"/g, `"A${rater}-$1"`)
  return {
    'project-3.json': JSON.stringify(
      images.map((image) => task(image.at, `${image.key}.png`, [annotation(1, `${typeOf(image, 3)}`)])),
    ),
    'ann.zip': await cvat(0),
    'bo.zip': await cvat(1),
    'Batch_1.csv': mturk(5),
    'Batch_2.csv': mturk(6),
  }
}

async function scores() {
  const pairs = images.flatMap((probe) =>
    images.slice(0, probe.at).map((reference) => {
      const mated = probe.person === reference.person
      return { probe, reference, mated, score: (mated ? 0.5 : 0) + ((probe.at * reference.at) % 60) / 100 }
    }),
  )
  const row = ({ probe, reference, score, mated }: (typeof pairs)[number]) => ({
    probe: probe.key,
    reference: reference.key,
    score,
    genuine: Number(mated),
  })
  const list = (mated: boolean) => pairs.flatMap((pair) => (pair.mated === mated ? pair.score : [])).join('\n')
  return {
    'pairs.csv.gz': gzipSync(csv(pairs, row)),
    'pairs.parquet': await only(tableFile('parquet', table(pairs, row))),
    'scores-dev': pairs
      .map(({ probe, reference, score }) => `${reference.person.key} ${probe.person.key} ${probe.key} ${score}`)
      .join('\n'),
    'mated.txt': list(true),
    'non-mated.txt': list(false),
    'scores-dev.csv': csv(people, ({ key, sex }) => ({ probe_subject_id: key, probe_gender: sex })),
  }
}

const readings = () => ({
  'visits.csv': csv(people, ({ key, lightness }) => ({
    person: key,
    site: 'cheek',
    ...Object.fromEntries(
      [1, 2, 3].flatMap((n) => [
        [`l_${n}`, lightness + n * n],
        [`a_${n}`, 10],
        [`b_${n}`, 17],
      ]),
    ),
  })),
  'saves/SKIN01.cmf': [
    'Time\t2024-03-04 10-00-00\tSynthetic',
    '',
    'Label\tDate\tEryth.\tMelanin\tCIE-L*\tCIE-a*\tCIE-b*\tsR\tsG\tsB',
    'Neck 1\t04/03/2024 09:50:00\t12,2\t29,1\t66\t9,5\t15\t190\t154\t136',
  ].join('\n'),
  'colours.csv': csv(images, ({ key, person, at }) => {
    const [r, g, b] = person.srgb
    return { image: key, person: person.key, r, g, b, grey_l: 60 + (at % 5), camera: `camera ${at % 2}` }
  }),
})

async function eyes() {
  const { keys, colours, files } = await eyePhotos(4)
  return { ...inFolder('eyes', files), 'eyes.csv': csv(keys, (key, at) => ({ key, raters: colours[at]! })) }
}

async function veins() {
  const { rows, files } = await veinCaptures(4, 2)
  const index = csv(rows, ({ key, subject, finger }) => ({ file: key, subject, hand: 'left', finger }))
  return { ...inFolder('captures', files), 'index.csv': index }
}

/** Rows enough for the default design, but few photos: an export draws images that have none. */
async function padUfes() {
  const { rows, files } = await lesions(400)
  return {
    ...inFolder('images', Object.fromEntries(Object.entries(files).slice(0, 4))),
    'metadata.csv': csv(rows, ({ key, subject, type, diagnosis }) => ({
      img_id: key,
      patient_id: subject,
      fitspatrick: type,
      diagnostic: diagnosis,
    })),
  }
}

/** The dataset `lab`, which queries take for granted. */
const laboratory = () => ({
  'people.csv': csv(people, ({ key, age, sex, type }) => ({
    key,
    age,
    gender: sex,
    race: type > 3 ? 'B' : 'A',
    self: type,
  })),
  ...readings(),
})

export interface Setting {
  files?: () => Files | Promise<Files>
  /** What the page takes for granted. */
  given?: string[]
}

/** Pages run in this order, in one folder and on one server, and any other page after them. */
export const settings: Record<string, Setting> = {
  'README.md': { files: fitzpatrick17k },
  'docs/importing.md': { files: tables },
  'docs/images.md': { files: photos },
  'docs/measuring-skin.md': {},
  'docs/readings.md': { files: readings },
  'docs/exchange.md': { files: toolExports },
  'docs/adjudication.md': { given: ['consensus --dataset study --panel crowd --name final --model median'] },
  'docs/consensus.md': {
    given: [
      'import labels wide.csv --dataset study --key image --source dermatologist=first --scale fitzpatrick --method in-person',
    ],
  },
  'docs/importing-scores.md': { files: scores },
  'docs/iris-colour.md': {
    files: eyes,
    given: [
      'import images eyes --dataset study',
      'import labels eyes.csv --dataset study --key key --source raters --scale iris --method in-person',
    ],
  },
  'docs/finger-veins.md': { files: veins, given: ['import images captures --dataset veins'] },
  'docs/experiments.md': { files: padUfes },
  'docs/validity.md': {
    files: laboratory,
    given: [
      'import subjects people.csv --dataset lab --key key --columns age gender race',
      'import labels people.csv --dataset lab --key key --per subject --source self --scale fitzpatrick --method self-report',
      'import readings visits.csv --dataset lab --origin colorimeter --subject person --site site --lab l_1,a_1,b_1',
      'import readings colours.csv --dataset lab --origin image --name pixels --key image --subject person --srgb r,g,b --background grey_l --device camera',
    ],
  },
  'docs/privacy.md': {
    files: () => ({ 'pilot.csv': 'image,patient,site\na,p-017,arm\nb,p-018,arm' }),
    given: ['import attributes pilot.csv --dataset pilot --key image --subject patient'],
  },
  'docs/graphql.md': {
    files: () => ({ 'labels.csv': csv(images, ({ key, person }) => ({ image: key, fst: person.type })) }),
  },
}
