// The documented commands against the real definitions, with their actions taken away.
import type { Command } from 'commander'
import { expect, test } from 'vitest'
import { program } from '../../apps/api/src/cli/program.ts'
import { argumentsOf, commandLines } from './command-lines.ts'
import { mentions, pages, read } from './pages.ts'

const everyCommand = (command: Command): Command[] => [command, ...command.commands.flatMap(everyCommand)]
for (const command of everyCommand(program)) {
  command.exitOverride()
  if (command.commands.length === 0) command.action(() => {})
}
const lines = pages.flatMap(commandLines)

test.each(lines)('%s is well formed', async (line) => {
  await expect(program.parseAsync(argumentsOf(line), { from: 'user' })).resolves.toBe(program)
})

test.each([...new Set(pages.flatMap(mentions))])('%s names a command and its flags', (line) => {
  const words = argumentsOf(line)
  let command = program
  while (command.commands.length > 0 && /^[a-z]/.test(words[0] ?? '')) {
    const name = words.shift()
    expect(command.commands.map((below) => below.name())).toContain(name)
    command = command.commands.find((below) => below.name() === name)!
  }
  const flags = ['--help', ...command.options.map(({ long }) => long)]
  expect(flags).toEqual(expect.arrayContaining(line.match(/--[a-z-]+/g) ?? []))
})

test('the table of commands names every one', () => {
  const table = read('docs/getting-started.md')
  expect(
    program.commands.map((command) => command.name()).filter((name) => !table.includes(`\`tonemark ${name}`)),
  ).toEqual([])
})

test('the help describes every flag', () => {
  const flags = everyCommand(program).flatMap(({ options }) => options)
  expect(flags.filter(({ description }) => /^(\(|$)/.test(description)).map(({ flags }) => flags)).toEqual([])
})
