export const SYNTHETIC_NOTICE = 'Synthetic data: generated, and about no real person or rater.'
