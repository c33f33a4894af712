import { createTheme, type CSSVariablesResolver } from '@mantine/core'
import { colours, fontFamily } from '@tonemark/charts/look'

export { colours, fontFamily }

const closeButtonProps = { 'aria-label': 'Close' }
// As a <header>, it would be announced as a second banner of the page.
const dialogHeader = { defaultProps: { component: 'div' } }
const inputWrapperOrder = ['label', 'input', 'description', 'error']

export const theme = createTheme({
  fontFamily,
  black: colours.ink,
  primaryColor: 'accent',
  primaryShade: 7,
  defaultRadius: 6,
  respectReducedMotion: true,
  cursorType: 'pointer',
  colors: {
    accent: [
      colours.accentPale,
      '#dceef2',
      '#b7dce5',
      '#8dc6d4',
      '#62adc0',
      '#3d94aa',
      '#247d93',
      colours.accent,
      '#0f5565',
      colours.accentDark,
    ],
  },
  fontSizes: { xs: '0.78rem', sm: '0.875rem', md: '0.9rem' },
  headings: {
    fontFamily,
    fontWeight: '600',
    sizes: { h1: { fontSize: '1.5rem' }, h2: { fontSize: '1.08rem' }, h3: { fontSize: '0.93rem' } },
  },
  components: {
    Anchor: { defaultProps: { underline: 'always' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600 } },
    Button: { defaultProps: { fw: 550 } },
    Drawer: { defaultProps: { closeButtonProps, position: 'right' } },
    DrawerHeader: dialogHeader,
    InputWrapper: { defaultProps: { inputWrapperOrder } },
    Modal: { defaultProps: { closeButtonProps } },
    ModalHeader: dialogHeader,
    Notification: { defaultProps: { closeButtonProps } },
    Paper: { defaultProps: { radius: 8 } },
  },
})

/** Mantine's own dimmed and error colours fall short of WCAG AA contrast on white. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: { '--line': colours.line, '--canvas': '#f7f8f9', '--photo-surround': '#777777' },
  light: {
    '--mantine-color-dimmed': colours.muted,
    '--mantine-color-error': colours.danger,
    '--mantine-color-placeholder': '#6b757c',
  },
  dark: {},
})
