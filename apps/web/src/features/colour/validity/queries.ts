import { graphql } from '../../../generated/index.ts'

graphql(`
  fragment Lightness on LightnessDistribution {
    n
    subjects
    mean {
      ...Estimate
    }
    standardDeviation {
      value
    }
    minimum
    lowerQuartile
    median
    upperQuartile
    maximum
    histogram {
      from
      to
      count
    }
    colour {
      hex
    }
    swatches {
      hex
      lab {
        l
      }
    }
  }
`)

graphql(`
  fragment Separation on GroupSeparation {
    darker
    lighter
    n
    equalErrorRate {
      ...Estimate
    }
    threshold {
      value
    }
  }
`)

graphql(`
  fragment Measure on MeasureValidity {
    name
    n
    subjects
    subjectMeans
    control {
      level
    }
    exclusions {
      reason
      count
    }
    lightness {
      ...Lightness
    }
    groups {
      name
      ungrouped
      lightness {
        ...Lightness
      }
    }
    range {
      mean {
        ...Estimate
      }
    }
    separation {
      ...Separation
    }
    againstReference {
      n
      excluded
      correlation {
        ...Estimate
      }
      bias {
        ...Estimate
      }
      lowerLimit {
        ...Estimate
      }
      upperLimit {
        ...Estimate
      }
      points {
        mean
        difference
        colour {
          hex
        }
      }
    }
  }
`)

graphql(`
  fragment SubjectTest on SubjectTest {
    n
    statistic
    degreesOfFreedom
    pValue
    reason
  }
`)

export const setsQuery = graphql(`
  query ValiditySets($dataset: String!) {
    dataset(slug: $dataset) {
      readingSets {
        name
        origin
        count
        subjectCount
        sites
        devices
      }
    }
  }
`)

export const measuresQuery = graphql(`
  query ColourValidity(
    $dataset: String!
    $colours: [ColourChoice!]!
    $reference: ColourChoice
    $by: GroupBy
    $between: [String!]
    $where: Filter
  ) {
    dataset(slug: $dataset) {
      colourValidity(colours: $colours, reference: $reference, by: $by, between: $between, where: $where) {
        cautions {
          message
        }
        measures {
          ...Measure
        }
        reference {
          ...Measure
        }
      }
    }
  }
`)

export const labelsQuery = graphql(`
  query LabelValidity(
    $dataset: String!
    $source: String!
    $grouping: String
    $reference: ColourChoice!
    $by: GroupBy
    $between: [String!]
    $where: Filter
  ) {
    dataset(slug: $dataset) {
      labelValidity(
        source: $source
        grouping: $grouping
        reference: $reference
        by: $by
        between: $between
        where: $where
      ) {
        unit
        n
        subjects
        variable
        reference
        exclusions {
          reason
          count
        }
        cautions {
          message
        }
        tau {
          ...Estimate
        }
        rSquared {
          ...Estimate
        }
        categories {
          name
          lightness {
            ...Lightness
          }
          groups {
            name
            ungrouped
            lightness {
              ...Lightness
            }
          }
          errorRate {
            ...Estimate
          }
        }
        withinGroups {
          name
          n
          tau {
            ...Estimate
          }
        }
        tauComparison {
          n
          attribute {
            ...Estimate
          }
          source {
            ...Estimate
          }
          difference {
            ...Estimate
          }
        }
        chiSquared {
          ...SubjectTest
        }
        models {
          n
          source {
            ...Estimate
          }
          attribute {
            ...Estimate
          }
          both {
            ...Estimate
          }
          addingAttribute {
            ...SubjectTest
          }
          addingSource {
            ...SubjectTest
          }
        }
        separation {
          ...Separation
        }
      }
    }
  }
`)
