import type { CrossProducts } from './cross-products.ts'
import { leastSquares } from './least-squares.ts'

/** Values of AIC this close are equal, and then the model with fewer terms wins. */
const TIE = 1e-7

/**
 * The terms that stepwise selection by AIC keeps, as R's `step(direction = "both")` from the full model. Each step
 * drops or restores the whole term that lowers AIC most. Of two terms that say the same, the earlier stays.
 */
export function stepwiseAic(products: CrossProducts): number[] {
  const all = products.terms.map((_, term) => term)
  let current = { included: all, aic: leastSquares(products, all).aic }
  for (let last = -1; ;) {
    let [best, moved] = [current, -1]
    for (const term of all) {
      if (term === last) continue
      const included = all.filter((other) => current.included.includes(other) !== (other === term))
      const { aic } = leastSquares(products, included)
      const isDrop = included.length < current.included.length
      if (aic < best.aic + (isDrop ? TIE : -TIE * all.length)) [best, moved] = [{ included, aic }, term]
    }
    if (moved < 0) return current.included
    ;[current, last] = [best, moved]
  }
}
