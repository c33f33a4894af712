// A throwaway S3 server on loopback: SeaweedFS, which checks signatures.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { S3 } from '@aws-sdk/client-s3'
import { vi } from 'vitest'
import { freePorts } from './ports.ts'
import { weedPath } from './requirements.ts'

const credentials = { accessKeyId: 'tonemark-test', secretAccessKey: 'a-secret-of-the-test-store' }
const PORTS = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`-${part}.port`, `-${part}.port.grpc`])
const FLAGS = `-ip 127.0.0.1 -ip.bind 127.0.0.1 -s3 -s3.port.iceberg 0 -master.telemetry=false
  -master.volumeSizeLimitMB 64 -volume.max 100 -volume.minFreeSpace 0 -volume.preStopSeconds 0`.split(/\s+/)

export async function startS3() {
  const folder = mkdtempSync(join(tmpdir(), 'tonemark-s3-'))
  const keys = { accessKey: credentials.accessKeyId, secretKey: credentials.secretAccessKey }
  const identities = [{ name: 'test', credentials: [keys], actions: ['Admin', 'Read', 'Write', 'List'] }]
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }))
  const ports = await freePorts(PORTS.length)
  const flags = [...FLAGS, ...PORTS.flatMap((flag, at) => [flag, String(ports[at])])]
  const weed = spawn(weedPath!, ['server', '-dir', '.', '-s3.config', 's3.json', ...flags], {
    cwd: folder,
    env: { ...process.env, TMPDIR: folder },
    stdio: 'ignore',
  })
  const exited = once(weed, 'exit')
  async function stop() {
    weed.kill('SIGKILL')
    await exited
    rmSync(folder, { recursive: true })
  }

  const endpoint = `http://127.0.0.1:${ports[0]}`
  vi.stubEnv('AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED', 'true')
  const client = new S3({ endpoint, credentials, region: 'us-east-1', forcePathStyle: true })
  const patience = { timeout: 90_000, interval: 250 }
  try {
    await vi.waitFor(() => client.createBucket({ Bucket: 'photos' }), patience)
    await vi.waitFor(() => client.putObject({ Bucket: 'photos', Key: 'ready', Body: 'x'.repeat(4096) }), patience)
  } catch (error) {
    await stop()
    throw error
  }
  return {
    stop,
    /** The settings for a store under `prefix`. */
    env: (prefix: string) => ({
      TONEMARK_S3_URL: `s3://photos/${prefix}`,
      TONEMARK_S3_ENDPOINT: endpoint,
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
    }),
  }
}
