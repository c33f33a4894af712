// test/released-rows.jsonl holds a synthetic study as the release with three migrations stored it. Never edit it.
import { readFileSync } from 'node:fs'
import { pino } from 'pino'
import { expect, onTestFinished, test } from 'vitest'
import { startTestServer, TestClient } from '../../../test/api.ts'
import { seedPredictions } from '../../../test/predictions.ts'
import { newStore } from '../../../test/store.ts'
import type { Config } from '../config.ts'
import { openEmbedded } from './embedded.ts'
import { migrate, readMigrations } from './migrations.ts'
import { openPostgres } from './postgres.ts'

const ROWS = readFileSync(new URL('../../../test/released-rows.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as [table: string, row: Record<string, unknown>])

async function writeAsReleased({ databaseUrl, dataFolder }: Config) {
  const driver = databaseUrl ? openPostgres(databaseUrl, pino({ level: 'silent' })) : await openEmbedded(dataFolder)
  await migrate(driver, readMigrations().slice(0, 3))
  for (const [table, row] of ROWS) {
    const insert = `INSERT INTO "${table}" SELECT * FROM json_populate_record(NULL::"${table}", $1::text::json)`
    await driver.sql(insert, [JSON.stringify(row)])
    if (typeof row.id === 'number') {
      await driver.sql(`SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), max(id)) FROM "${table}"`)
    }
  }
  await driver.close()
}

test('a released database opens whole, and takes what is new', async () => {
  const store = await newStore({ blank: true })
  await writeAsReleased(store)
  const server = await startTestServer(store)
  onTestFinished(() => server.stop().finally(store.remove))

  for (const table of new Set(ROWS.map(([table]) => table))) {
    const before = ROWS.flatMap(([from, row]) => (from === table ? expect.objectContaining(row) : []))
    const after = await server.platform.database.sql(`SELECT row_to_json(t) AS row FROM "${table}" t`)
    expect(after, table).toHaveLength(before.length)
    expect(after.map(({ row }) => row)).toEqual(expect.arrayContaining(before))
  }

  const client = new TestClient(server.url, server.operatorToken)
  await seedPredictions(client, 'released', 'm', { keys: ['image-0', 'image-1'], score: [0.9, 0.2], truth: [1, 0] })
  const { dataset } = await client.query(`{ dataset(slug: "released") {
    images(first: 1) { nodes { subject { key } labels { source category { value } } predictions { score } } }
    adjudication(panel: "p") { queue { nodes { image { key } status } } case(key: "image-0") { history { reason } } }
    campaign(name: "round-1") { state progress { answers } } } }`)
  const labels = Object.entries({ expert: '2', self: '3', p: '2' }).map(([source, value]) => ({
    source,
    category: { value },
  }))
  expect(dataset).toEqual({
    images: { nodes: [{ subject: { key: 's1' }, labels, predictions: [{ score: 0.9 }] }] },
    adjudication: {
      queue: { nodes: [{ image: { key: 'image-1' }, status: 'ACROSS_BUCKETS' }] },
      case: { history: [{ reason: 'Closer look' }] },
    },
    campaign: { state: 'RUNNING', progress: { answers: 2 } },
  })
})
