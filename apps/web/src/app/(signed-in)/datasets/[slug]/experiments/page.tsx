export { ExperimentsPage as default } from '../../../../../features/experiments/experiments-page.tsx'

export const metadata = { title: 'Experiments' }
