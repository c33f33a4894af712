export { ScoresPage as default } from '../../../../../features/scores/scores-page.tsx'

export const metadata = { title: 'Scores' }
