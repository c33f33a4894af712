export { IrisPage as default } from '../../../../../features/iris/iris-page.tsx'

export const metadata = { title: 'Iris' }
