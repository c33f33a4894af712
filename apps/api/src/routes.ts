import { signInRoute } from './accounts/sign-in.routes.ts'
import { auditRoute } from './audit-log/audit-route.ts'
import { backupRoute } from './backups/backup.routes.ts'
import { manifestRoute } from './experiments/manifest.routes.ts'
import { exportRoutes } from './exports/export.routes.ts'
import { imageRoutes } from './images/image.routes.ts'
import { workersRoute } from './participants/workers.routes.ts'
import { healthRoutes } from './platform/http/health.routes.ts'
import type { Route } from './platform/http/route.ts'
import { ratingRoutes } from './rating/rating.routes.ts'
import { reportRoutes } from './reports/report.routes.ts'
import { uploadRoutes } from './uploads/upload.routes.ts'

export const routes: Route[] = [
  backupRoute,
  workersRoute,
  ...exportRoutes,
  ...healthRoutes,
  ...imageRoutes,
  manifestRoute,
  ...ratingRoutes,
  ...reportRoutes,
  signInRoute,
  ...uploadRoutes,
].map(auditRoute)
