export { SubjectsPage as default } from '../../../../../features/privacy/subjects-page.tsx'

export const metadata = { title: 'Subjects' }
