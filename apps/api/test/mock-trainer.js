#!/usr/bin/env node
// A trainer that learns nothing. The model's name says how it behaves; its folder of weights keeps what it was asked.
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout } from 'node:timers/promises'

const [, folder, path] = process.argv.slice(2)
const { task, settings, images, runs } = JSON.parse(readFileSync(path, 'utf8'))
const { model = `embedding-${settings.epochs}` } = settings
const say = (event) => console.log(JSON.stringify(event))
const scoreOf = (at, { seed, arm }) => (30 * images[at].label + ((37 * at + 11 * seed + 7 * arm.length) % 70)) / 100
const outputOf = (at, run) => (task === 'embed' ? [images[at].label, at / 1000] : scoreOf(at, run))
const result = (run, outputs = runs[run].test.map((at) => outputOf(at, runs[run]))) =>
  say({ event: 'result', run, outputs, details: { epoch: 3, software: 'a mock' } })

mkdirSync(folder, { recursive: true })
const lacking = images.filter(({ file }) => file && !existsSync(join(dirname(path), file))).length
writeFileSync(
  join(folder, `${model}.json`),
  JSON.stringify({ pid: process.pid, env: process.env, lacking, images, runs }),
)
console.log('Some library says hello')

const faults = {
  refusing: () => say({ event: 'error', message: 'No such model.' }),
  babbling: () => say({ event: 'gossip' }),
  short: () => result(0, [0.5]),
  repeating: () => [result(0), result(0)],
  logits: () => result(0, Array(runs[0].test.length).fill(3)),
  crashing: () => [result(0), (process.exitCode = 7)],
  lazy: () => {},
  'embedding-13': () =>
    result(
      0,
      runs[0].test.map((_, at) => Array(at + 1).fill(0)),
    ),
}
if (faults[model]) faults[model]()
else {
  for (const [at, { seed, arm }] of runs.entries()) {
    while (model.startsWith('stalling') && at === 4 && !existsSync(join(folder, `${model}.go`))) {
      say({ event: 'progress', stage: 'Stalling', share: 0.5 })
      await setTimeout(50)
    }
    appendFileSync(join(folder, `${model}.log`), `${seed} ${arm}\n`)
    result(at)
  }
}
