/** Gives x for b, where the matrix times x is b. */
export type Solver = (b: Float64Array) => Float64Array

/** Reads and overwrites the lower triangle of a symmetric matrix. Null unless the matrix is positive definite. */
export function choleskySolver(matrix: Float64Array, size: number): Solver | null {
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      let rest = matrix[row * size + column]!
      for (let at = 0; at < column; at++) rest -= matrix[row * size + at]! * matrix[column * size + at]!
      if (column === row && !(rest > 0)) return null
      matrix[row * size + column] = column === row ? Math.sqrt(rest) : rest / matrix[column * size + column]!
    }
  }
  return (b) => {
    const x = b.slice()
    for (let row = 0; row < size; row++) {
      let rest = x[row]!
      for (let at = 0; at < row; at++) rest -= matrix[row * size + at]! * x[at]!
      x[row] = rest / matrix[row * size + row]!
    }
    for (let row = size - 1; row >= 0; row--) {
      const known = (x[row]! /= matrix[row * size + row]!)
      for (let at = 0; at < row; at++) x[at]! -= matrix[row * size + at]! * known
    }
    return x
  }
}
