import { SimpleGrid, Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import type { Catalogue } from '../../datasets/catalogue.ts'
import classes from '../audit.module.css'
import type { Audit } from '../results.ts'
import { SettingInput } from '../url-input.tsx'
import { BySource } from './by-source.tsx'
import { Correction } from './correction.tsx'
import { Draws } from './draws.tsx'
import { KeyImages } from './key-images.tsx'
import { OtherLabels } from './other-labels.tsx'
import { useVerdict } from './results.ts'
import type { Study } from './study.ts'
import { Sweep } from './sweep.tsx'
import { TippingPoint } from './tipping-point.tsx'
import { Checks } from './verdict.tsx'

interface Props {
  study: Study
  audit: Audit
  catalogue: Catalogue
}

export function SensitivityTab({ study, audit, catalogue }: Props): ReactNode {
  const pair = { cols: { base: 1, md: 2 }, className: classes.level }
  return (
    <Stack>
      <SimpleGrid {...pair}>
        <Checks study={study} query={useVerdict(study)} shown={audit.cautions} />
        <OtherLabels study={study}>
          <SettingInput name="margin" />
        </OtherLabels>
      </SimpleGrid>
      <BySource study={study} />
      <SimpleGrid {...pair}>
        <Draws study={study} audit={audit} />
        <Correction study={study} audit={audit} />
      </SimpleGrid>
      <TippingPoint study={study} />
      <Sweep study={study} />
      <KeyImages study={study} catalogue={catalogue} />
    </Stack>
  )
}
