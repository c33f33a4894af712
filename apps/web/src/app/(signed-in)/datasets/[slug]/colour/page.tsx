export { ColourPage as default } from '../../../../../features/colour/colour-page.tsx'

export const metadata = { title: 'Skin colour' }
