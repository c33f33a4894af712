export { ServerAuditLogPage as default } from '../../../features/privacy/audit-log-pages.tsx'

export const metadata = { title: 'Audit log' }
