import { useUrlState } from '../../ui/use-url-state.ts'

export interface Upload {
  id: string
  /** Of the file, or of the folder. */
  name: string
  holds: 'table' | 'images' | 'tool' | 'cmf'
  /** The first few paths in it. */
  sample: string
}

/** The wizard's upload lives in the URL, so that another page can start an import and a reload does not lose it. */
export const uploadChoices = ({ id, ...rest }: Upload): Record<string, string> => ({ upload: id, ...rest })

export function useUpload(): Upload | undefined {
  const { upload, name = '', holds, sample = name } = useUrlState()
  return upload
    ? { id: upload, name, sample, holds: holds === 'images' || holds === 'tool' || holds === 'cmf' ? holds : 'table' }
    : undefined
}
