export { VeinsPage as default } from '../../../../../features/veins/veins-page.tsx'

export const metadata = { title: 'Finger veins' }
