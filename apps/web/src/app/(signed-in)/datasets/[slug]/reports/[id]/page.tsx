export { ReportPage as default } from '../../../../../../features/reports/report-page.tsx'

export const metadata = { title: 'Report' }
