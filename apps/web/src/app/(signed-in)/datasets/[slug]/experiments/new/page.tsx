export { NewExperimentPage as default } from '../../../../../../features/experiments/design/new-experiment-page.tsx'

export const metadata = { title: 'New experiment' }
