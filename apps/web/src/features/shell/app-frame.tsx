'use client'
import { Button, Menu } from '@mantine/core'
import IconChevronDown from '@tabler/icons-react/icons/IconChevronDown'
import { signOut } from 'next-auth/react'
import Link from 'next/link'
import { usePathname } from 'next/navigation'
import { useEffect, type ReactNode } from 'react'
import { goToSignIn } from '../../api/query-client.ts'
import { useApiQuery } from '../../api/use-api-query.ts'
import { Loaded } from '../../ui/loaded.tsx'
import { Logo } from '../../ui/logo.tsx'
import { colours } from '../../ui/theme.ts'
import classes from './frame.module.css'
import { Main } from './main.tsx'
import { ViewerContext, viewerQuery } from './viewer.ts'

async function leave(): Promise<void> {
  await signOut({ redirect: false })
  location.assign('/sign-in')
}

/** The frame of every page that needs a sign-in. */
export function AppFrame({ children }: { children: ReactNode }): ReactNode {
  const path = usePathname()
  const query = useApiQuery(viewerQuery, {}, ({ viewer }) => viewer ?? null)
  const viewer = query.data
  useEffect(() => {
    if (viewer === null) goToSignIn()
  }, [viewer])

  if (!viewer) {
    return (
      <Main>
        <Loaded query={query}>{() => null}</Loaded>
      </Main>
    )
  }
  const links = [
    { href: '/', label: 'Datasets' },
    { href: '/graphiql', label: 'GraphiQL' },
    ...(viewer.administrator ? [{ href: '/people', label: 'People' }] : []),
    ...(viewer.administrator ? [{ href: '/audit-log', label: 'Audit logs' }] : []),
  ]
  return (
    <ViewerContext value={viewer}>
      <header className={classes.header}>
        <a href="#main" className={classes.skip}>
          Skip to content
        </a>
        <Link href="/" className={classes.home}>
          <Logo />
        </Link>
        <nav aria-label="Main">
          {links.map(({ href, label }) => (
            <Link key={href} href={href} className={classes.link} aria-current={path === href ? 'page' : undefined}>
              {label}
            </Link>
          ))}
        </nav>
        <Menu position="bottom-end" withinPortal={false} withInitialFocusPlaceholder={false}>
          <Menu.Target>
            <Button
              variant="subtle"
              color={colours.ink}
              size="compact-md"
              fz="sm"
              maw={180}
              rightSection={<IconChevronDown size={14} aria-hidden />}
            >
              {viewer.user?.name ?? 'Account'}
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Item component={Link} href="/account">
              Account and API tokens
            </Menu.Item>
            <Menu.Item onClick={() => void leave()}>Sign out</Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </header>
      {children}
    </ViewerContext>
  )
}
