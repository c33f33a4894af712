import { Progress, Text } from '@mantine/core'
import IconCloudCheck from '@tabler/icons-react/icons/IconCloudCheck'
import IconCloudOff from '@tabler/icons-react/icons/IconCloudOff'
import IconCloudUp from '@tabler/icons-react/icons/IconCloudUp'
import Link from 'next/link'
import type { ReactNode } from 'react'
import { count, percent } from '../../ui/format.ts'
import { SyntheticBadge } from '../datasets/synthetic-badge.tsx'
import classes from './rating.module.css'
import type { SittingState } from './sitting.ts'

interface Standing {
  text: string
  share: number
  detail?: string
  /** The share is the campaign's, which only the detail says. */
  ofCampaign?: boolean
}

function progressOf(state: SittingState): Standing | null {
  const { briefing, turn, sheet, answered } = state
  if (!briefing || !turn) return null
  if (sheet?.practice) {
    const { done, images, attempt, attempts } = sheet.practice
    const share = (done + Number(sheet.phase !== 'open')) / images
    return { text: `Practice ${done + 1} of ${images}`, share, detail: `Try ${attempt} of ${attempts}` }
  }
  if (!sheet && answered === 0) return null
  const { maxPerRater, progress } = briefing
  return maxPerRater
    ? { text: `${count(answered)} of ${count(maxPerRater)} rated`, share: answered / maxPerRater }
    : {
        text: `${count(answered)} rated`,
        share: progress,
        detail: `Campaign about ${percent(progress, 0)} done`,
        ofCampaign: true,
      }
}

interface Props {
  state: SittingState
  /** Where the logo leads. */
  home?: string
  /** In place of what has been saved. */
  status?: string
}

export function RatingHeader({ state, home, status }: Props): ReactNode {
  const { briefing, unsent, trouble, shutOut, refused } = state
  const progress = progressOf(state)
  const Icon = trouble || shutOut ? IconCloudOff : unsent > 0 ? IconCloudUp : IconCloudCheck
  const saved = unsent > 0 ? `${count(unsent)} unsent` : refused.length > 0 ? `${count(refused.length)} refused` : null
  const logo = <img src="/icon.svg" alt={home ? 'Tonemark home' : 'Tonemark'} width={24} height={24} />
  return (
    <div className={classes.bar}>
      {home ? <Link href={home}>{logo}</Link> : logo}
      <div className={classes.title}>
        <Text fw={600} truncate>
          {briefing?.title ?? 'Tonemark'}
        </Text>
        {briefing?.synthetic && <SyntheticBadge />}
      </div>
      {progress && (
        <div className={classes.progress} data-of-campaign={progress.ofCampaign}>
          <span>
            <b>{progress.text}</b> {progress.detail && <small>{progress.detail}</small>}
          </span>
          <Progress size={4} value={Math.round(Math.min(progress.share, 1) * 100)} aria-label="Progress" />
        </div>
      )}
      {(progress || saved) && (
        <span className={classes.saved}>
          {!status && <Icon size={17} stroke={1.7} aria-hidden />}
          {status ?? saved ?? 'All saved'}
        </span>
      )}
    </div>
  )
}
