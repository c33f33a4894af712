export const fontFamily = "'Inter Variable', Inter, system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"

/** The accent is a blue-green, so that nothing in the interface can be taken for a skin tone. */
export const colours = {
  accent: '#14677a',
  accentDark: '#0b4351',
  accentPale: '#eef7f9',
  ink: '#1b2429',
  muted: '#56626a',
  neutral: '#a3adb4',
  line: '#e1e5e8',
  danger: '#b42318',
}
