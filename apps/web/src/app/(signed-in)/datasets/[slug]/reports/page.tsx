export { ReportsPage as default } from '../../../../../features/reports/reports-page.tsx'

export const metadata = { title: 'Reports' }
