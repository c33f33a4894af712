'use client'
import { Group, Text } from '@mantine/core'
import Link from 'next/link'
import { useParams, useSelectedLayoutSegment } from 'next/navigation'
import { Fragment, type ReactNode } from 'react'
import { useApiQuery } from '../../api/use-api-query.ts'
import { word } from '../../ui/format.ts'
import { LinkButton } from '../../ui/link-button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { SyntheticBadge } from '../datasets/synthetic-badge.tsx'
import { EnrolmentsPage } from '../rating/enrolments.tsx'
import { datasetMenu } from './dataset-pages.ts'
import { currentDatasetQuery, DatasetContext, datasetPath } from './dataset.ts'
import classes from './frame.module.css'
import { Main } from './main.tsx'

const back = (
  <LinkButton href="/" variant="default">
    Go to your datasets
  </LinkButton>
)

/** On a phone the links are one row that scrolls, and the current one may lie beyond its edge. */
function reveal(link: HTMLElement | null): void {
  const row = link?.parentElement
  if (link && row) row.scrollLeft = link.offsetLeft - row.offsetLeft - (row.clientWidth - link.offsetWidth) / 2
}

export function DatasetFrame({ children }: { children: ReactNode }): ReactNode {
  const { slug } = useParams<{ slug: string }>()
  const current = useSelectedLayoutSegment() ?? ''
  const query = useApiQuery(currentDatasetQuery, { dataset: slug }, ({ dataset }) => dataset ?? null)
  const dataset = query.data
  if (!dataset) {
    return (
      <Main>
        <Loaded query={query}>
          {() => (
            <Page
              title="Dataset not found"
              description="It does not exist, or you do not have access to it."
              actions={back}
            />
          )}
        </Loaded>
      </Main>
    )
  }
  const menu = datasetMenu
    .map((part) => ({ ...part, pages: part.pages.filter(({ needs }) => dataset.permissions.includes(needs)) }))
    .filter(({ pages }) => pages.length > 0)
  const pages = menu.flatMap((part) => part.pages)
  return (
    <DatasetContext value={dataset}>
      <div className={classes.dataset}>
        <nav aria-label="Dataset" className={classes.side}>
          <div>
            <Group gap="2px 8px" px={10} mb="xs">
              <Text fw={600} w="100%" lh={1.3}>
                {dataset.name}
              </Text>
              <Text size="xs" c="dimmed">
                {word(dataset.role)}
              </Text>
              {dataset.synthetic && <SyntheticBadge />}
            </Group>
            <div className={classes.pages}>
              {menu.map(({ heading = '', pages }) => (
                <Fragment key={heading}>
                  {heading && <div className={classes.heading}>{heading}</div>}
                  {pages.map(({ segment, label, Icon }) => (
                    <Link
                      key={segment}
                      ref={segment === current ? reveal : undefined}
                      href={datasetPath(slug, segment)}
                      className={classes.link}
                      aria-current={segment === current ? 'page' : undefined}
                    >
                      <Icon size={17} stroke={1.7} aria-hidden />
                      {label}
                    </Link>
                  ))}
                </Fragment>
              ))}
            </div>
          </div>
        </nav>
        <Main>
          {pages.some(({ segment }) => segment === current) ? (
            children
          ) : pages.length === 0 ? (
            <EnrolmentsPage dataset={slug} />
          ) : (
            <Page
              title="Not open to your role"
              description={`Your role in this dataset is ${dataset.role.toLowerCase()}. An owner can change it.`}
              actions={back}
            />
          )}
        </Main>
      </div>
    </DatasetContext>
  )
}
