export const REDACTION_NOTICE =
  'Redacted: a subject was erased after this report was saved. Its figures still count them, but its inputs do not, so the figures can no longer be recomputed from the inputs.'
