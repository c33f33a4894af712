import { graphql } from '../../../generated/index.ts'

graphql(`
  fragment Confounding on ConfoundingCheck {
    n
    syntheticCohort
    rSquared
    chance
    risk
    headline
    summary
    groups {
      name
      n
    }
    exclusions {
      reason
      count
    }
    cautions {
      message
    }
    versions {
      name
      reference
      correlation
      risk
      control {
        level
      }
      terms {
        name
        role
        selected {
          ...Estimate
        }
        effects {
          name
          simulated
          estimate {
            ...Estimate
          }
        }
      }
    }
  }
`)

export const datasetCheckQuery = graphql(`
  query ConfoundingCheck(
    $dataset: String!
    $reference: ColourChoice!
    $measured: [ColourChoice!]!
    $group: GroupBy!
    $covariates: [Covariate!]
    $perSubject: SubjectLightness
    $where: Filter
    $effect: Float
    $noise: Float
    $resampling: Resampling
  ) {
    dataset(slug: $dataset) {
      confoundingCheck(
        reference: $reference
        measured: $measured
        group: $group
        covariates: $covariates
        perSubject: $perSubject
        where: $where
        effect: $effect
        noise: $noise
        resampling: $resampling
      ) {
        ...Confounding
      }
    }
  }
`)

export const plannedCheckQuery = graphql(`
  query SyntheticConfoundingCheck(
    $groupSizes: [Int!]
    $rSquared: Float
    $correlations: [Float!]
    $effect: Float
    $noise: Float
    $resampling: Resampling
  ) {
    syntheticConfoundingCheck(
      groupSizes: $groupSizes
      rSquared: $rSquared
      correlations: $correlations
      effect: $effect
      noise: $noise
      resampling: $resampling
    ) {
      ...Confounding
    }
  }
`)

export const setsQuery = graphql(`
  query ConfoundingSets($dataset: String!) {
    dataset(slug: $dataset) {
      readingSets {
        name
        origin
        sites
        subjectCount
      }
    }
  }
`)
