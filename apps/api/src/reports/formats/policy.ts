/** A report runs nothing and loads nothing. The HTML states this itself, so it holds for a downloaded copy too. */
export const DOCUMENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
