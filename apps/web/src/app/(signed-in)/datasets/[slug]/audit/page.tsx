export { AuditPage as default } from '../../../../../features/audit/audit-page.tsx'

export const metadata = { title: 'Audit' }
