/** Gives x for b, where the matrix times x is b. */
export type Solver = (b: Float64Array) => Float64Array

export interface Cholesky {
  /** The rows that the rows before them determine. The solver leaves them out, and gives 0 for each. */
  dependent: number[]
  solve: Solver
}

/**
 * Reads and overwrites the lower triangle of a symmetric matrix. A row is dependent if the rows before it leave no
 * more than the share `tolerance` of its diagonal.
 */
export function cholesky(matrix: Float64Array, size: number, tolerance: number): Cholesky {
  const dependent: number[] = []
  for (let row = 0; row < size; row++) {
    for (let column = 0; column <= row; column++) {
      const cell = row * size + column
      let rest = matrix[cell]!
      for (let at = 0; at < column; at++) rest -= matrix[row * size + at]! * matrix[column * size + at]!
      if (column < row) matrix[cell] = rest / matrix[column * size + column]!
      else if (rest > tolerance * matrix[cell]!) matrix[cell] = Math.sqrt(rest)
      else {
        // Dividing by an infinite pivot takes the row out of all that follows.
        matrix[cell] = Infinity
        dependent.push(row)
      }
    }
  }
  return { dependent, solve: solverOf(matrix, size) }
}

/** The same, but null unless the matrix is positive definite. */
export function choleskySolver(matrix: Float64Array, size: number): Solver | null {
  const { dependent, solve } = cholesky(matrix, size, 0)
  return dependent.length === 0 ? solve : null
}

function solverOf(matrix: Float64Array, size: number): Solver {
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
