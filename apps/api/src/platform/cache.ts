import { LRUCache } from 'lru-cache'

const LONG_ARRAY = 1000

/** Roughly the memory that a value holds. Long arrays are judged by their first element. */
function sizeOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return 64 + value.byteLength
  if (typeof value === 'string') return 24 + value.length
  if (Array.isArray(value)) {
    return value.length > LONG_ARRAY
      ? value.length * sizeOf(value[0])
      : value.reduce((sum, part) => sum + sizeOf(part), 24)
  }
  if (value && typeof value === 'object') return Object.values(value).reduce((sum, part) => sum + sizeOf(part), 64)
  return 8
}

/**
 * Vectors and results. A key names the revision of its inputs, so an entry is never stale, on any server, and nothing
 * is ever invalidated. Callers share the values and must not change them.
 */
export class Cache {
  private readonly loading = new Map<string, Promise<unknown>>()
  private readonly loaded: LRUCache<string, object>

  constructor(mebibytes: number) {
    this.loaded = new LRUCache({ maxSize: mebibytes * 1024 ** 2, sizeCalculation: sizeOf })
  }

  get<T extends object>(key: string, load: () => Promise<T>): Promise<T> {
    const known = this.loaded.get(key) ?? this.loading.get(key)
    if (known) return Promise.resolve(known as T)
    const promise = load()
      .then((value) => {
        this.loaded.set(key, value)
        return value
      })
      .finally(() => this.loading.delete(key))
    this.loading.set(key, promise)
    return promise
  }
}
