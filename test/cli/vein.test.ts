// Chen Shihuan's captures: four fingers of one person, on two devices.
import { afterAll, describe, expect, test } from 'vitest'
import { hasPublicData, publicData, torchPython } from '../support/requirements.ts'
import { Workspace } from '../support/tonemark.ts'

describe.skipIf(!hasPublicData || !torchPython)('match vein', () => {
  const workspace = new Workspace({ TONEMARK_PYTHON: torchPython!, OMP_NUM_THREADS: '1' })
  afterAll(() => workspace.remove())

  test('real captures become score sets, by a curvature matcher and by a network', async ({ onTestFinished }) => {
    const server = await workspace.serve('--no-pages')
    onTestFinished(async () => void (await server.stop()))
    const run = (line: string, ...more: string[]) => workspace.run(...line.split(' '), ...more)
    await run('import images --dataset v', publicData('finger-veins/images'))
    await run('import attributes --dataset v --key file --subject subject', publicData('finger-veins/index.csv'))

    const match =
      'match vein --dataset v --name run --matcher principal-curvature lightcnn --instance finger --epochs 2'
    const where = JSON.stringify({ attributes: [{ name: 'device', in: ['2'] }] })
    const { stdout, stderr } = await run(match, '--where', where)
    expect(stderr).toContain('Captures: 40. Fingers: 4.')
    const [, curvature, network] = stdout.split('\n').map((line) => line.trim().split(/ {2,}/))
    expect(curvature!.slice(0, 4), stderr).toEqual(['run-principal-curvature', 'Principal curvature', '180', '600'])
    expect(parseFloat(curvature![4]!)).toBeLessThanOrEqual(2)
    expect(network!.slice(0, 4)).toEqual(['run-lightcnn', 'LightCNN', '180', '200'])
    expect(parseFloat(network![4]!)).toBeLessThan(50)
    expect((await run(match, '--where', where)).stdout).toContain('run-lightcnn held this match already.')
    expect(await run(match)).toMatchObject({ code: 1, stderr: expect.stringContaining('--replace') })
    expect(server.log()).toBe('')
  })
})
