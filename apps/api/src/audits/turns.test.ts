import { expect, it } from 'vitest'
import { nextTurn } from './turns.ts'

it('lets other work run between passes that were asked for together', async () => {
  const order: string[] = []
  const pass = async (name: string) => {
    await nextTurn()
    order.push(name)
    setImmediate(() => order.push('rater'))
  }
  await Promise.all([pass('first'), pass('second')])
  expect(order).toEqual(['first', 'rater', 'second'])
})
