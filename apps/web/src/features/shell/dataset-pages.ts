import IconArrowsDiff from '@tabler/icons-react/icons/IconArrowsDiff'
import IconChecklist from '@tabler/icons-react/icons/IconChecklist'
import IconColorPicker from '@tabler/icons-react/icons/IconColorPicker'
import IconEye from '@tabler/icons-react/icons/IconEye'
import IconFileImport from '@tabler/icons-react/icons/IconFileImport'
import IconFingerprint from '@tabler/icons-react/icons/IconFingerprint'
import IconFlask from '@tabler/icons-react/icons/IconFlask'
import IconHandFinger from '@tabler/icons-react/icons/IconHandFinger'
import IconHistory from '@tabler/icons-react/icons/IconHistory'
import IconLayoutDashboard from '@tabler/icons-react/icons/IconLayoutDashboard'
import IconListNumbers from '@tabler/icons-react/icons/IconListNumbers'
import IconPalette from '@tabler/icons-react/icons/IconPalette'
import IconPhoto from '@tabler/icons-react/icons/IconPhoto'
import IconReport from '@tabler/icons-react/icons/IconReport'
import IconScale from '@tabler/icons-react/icons/IconScale'
import IconSettings from '@tabler/icons-react/icons/IconSettings'
import IconSun from '@tabler/icons-react/icons/IconSun'
import IconUserShield from '@tabler/icons-react/icons/IconUserShield'
import IconUsers from '@tabler/icons-react/icons/IconUsers'
import type { Permission } from '../../generated/graphql.ts'

interface DatasetPage {
  /** The folder under app/(signed-in)/datasets/[slug]. */
  segment: string
  label: string
  Icon: typeof IconPhoto
  needs: Permission
}

/** A dataset's pages, in the order of its menu. Each is listed and shown only to those with its permission. */
export const datasetMenu: { heading?: string; pages: DatasetPage[] }[] = [
  {
    pages: [
      { segment: '', label: 'Overview', Icon: IconLayoutDashboard, needs: 'READ' },
      { segment: 'images', label: 'Images', Icon: IconPhoto, needs: 'READ' },
    ],
  },
  {
    heading: 'Analyse',
    pages: [
      { segment: 'compare', label: 'Compare', Icon: IconArrowsDiff, needs: 'READ' },
      { segment: 'audit', label: 'Audit', Icon: IconScale, needs: 'READ' },
      { segment: 'experiments', label: 'Experiments', Icon: IconFlask, needs: 'READ' },
      { segment: 'scores', label: 'Scores', Icon: IconFingerprint, needs: 'READ' },
      { segment: 'reports', label: 'Reports', Icon: IconReport, needs: 'READ' },
    ],
  },
  {
    heading: 'Measure',
    pages: [
      { segment: 'colour', label: 'Skin colour', Icon: IconColorPicker, needs: 'READ' },
      { segment: 'iris', label: 'Iris', Icon: IconEye, needs: 'READ' },
      { segment: 'veins', label: 'Veins', Icon: IconHandFinger, needs: 'READ' },
    ],
  },
  {
    heading: 'Rate',
    pages: [
      { segment: 'panels', label: 'Panels', Icon: IconListNumbers, needs: 'READ' },
      { segment: 'campaigns', label: 'Campaigns', Icon: IconChecklist, needs: 'CURATE' },
      { segment: 'self-report', label: 'Self-report', Icon: IconSun, needs: 'CURATE' },
    ],
  },
  {
    heading: 'Set up',
    pages: [
      { segment: 'scales', label: 'Scales', Icon: IconPalette, needs: 'READ' },
      { segment: 'import', label: 'Import', Icon: IconFileImport, needs: 'CURATE' },
      { segment: 'members', label: 'Members', Icon: IconUsers, needs: 'MANAGE' },
      { segment: 'subjects', label: 'Subjects', Icon: IconUserShield, needs: 'MANAGE' },
      { segment: 'audit-log', label: 'Audit log', Icon: IconHistory, needs: 'MANAGE' },
      { segment: 'settings', label: 'Settings', Icon: IconSettings, needs: 'MANAGE' },
    ],
  },
]
