import type IconScale from '@tabler/icons-react/icons/IconScale'
import type { ReactNode } from 'react'
import classes from './audit.module.css'

export interface AnswerLook {
  tone: 'firm' | 'doubtful' | 'neutral'
  Icon: typeof IconScale
  headline: string
}

/** One of the page's two questions, with its answer in a few words and then in full. */
export function Answer({
  asked,
  tone,
  Icon,
  headline,
  children,
}: AnswerLook & { asked: string; children: ReactNode }): ReactNode {
  return (
    <section className={classes.answer} data-tone={tone} aria-label={asked}>
      <h2>{asked}</h2>
      <p className={classes.headline}>
        <Icon size={18} aria-hidden />
        {headline}
      </p>
      {children}
    </section>
  )
}
