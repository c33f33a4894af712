import { setImmediate } from 'node:timers/promises'

let last: Promise<unknown> = Promise.resolve()

/**
 * Await it before a pass over all images on the server's own thread. Passes then take one turn of the event loop each,
 * so a rater waits for one of them, and not for a whole sweep or for every alias of a query.
 */
export const nextTurn = (): Promise<unknown> => (last = last.then(() => setImmediate()))
