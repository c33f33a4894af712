import { graphql } from '../../generated/index.ts'

interface Example {
  title: string
  query: { toString(): string }
  /** Which variables it takes. It is offered when the viewer has a dataset that can fill them. */
  needs: ('dataset' | 'a' | 'b' | 'panel' | 'predictions')[]
}

// Being `graphql()` documents, these are checked against the schema at every build.
export const examples: Example[] = [
  {
    title: 'Agreement between two sources',
    needs: ['dataset', 'a', 'b'],
    query: graphql(`
      query AgreementExample($dataset: String!, $a: String!, $b: String!) {
        dataset(slug: $dataset) {
          agreement(a: $a, b: $b) {
            n
            excluded
            exact {
              value
              low
              high
            }
            kappa(weights: QUADRATIC) {
              value
              low
              high
            }
            cautions {
              message
            }
          }
        }
      }
    `),
  },
  {
    title: 'Images that change bucket',
    needs: ['dataset', 'a', 'b'],
    query: graphql(`
      query BucketShiftExample($dataset: String!, $a: String!, $b: String!) {
        dataset(slug: $dataset) {
          bucketShift(a: $a, b: $b) {
            moved
            movedShare {
              value
              low
              high
            }
            buckets {
              name
              shareA
              shareB
            }
            movedImages(first: 5) {
              nodes {
                key
              }
            }
          }
        }
      }
    `),
  },
  {
    title: 'Reliability of a panel',
    needs: ['dataset', 'panel'],
    query: graphql(`
      query ReliabilityExample($dataset: String!, $panel: String!) {
        dataset(slug: $dataset) {
          reliability(panel: $panel) {
            n
            ratingCount
            exact {
              value
            }
            alpha {
              value
              low
              high
              reason
            }
            cautions {
              message
            }
          }
        }
      }
    `),
  },
  {
    title: 'Consensus of a panel',
    needs: ['dataset', 'panel'],
    query: graphql(`
      query ConsensusExample($dataset: String!, $panel: String!) {
        dataset(slug: $dataset) {
          panel(name: $panel) {
            consensus {
              model
              convergence {
                converged
              }
              raters(first: 5) {
                nodes {
                  rater {
                    name
                  }
                  shift
                  noise
                }
              }
              labels(first: 5) {
                nodes {
                  image {
                    key
                  }
                  category {
                    label
                  }
                  probabilities
                }
              }
            }
          }
        }
      }
    `),
  },
  {
    title: 'Label sources and their provenance',
    needs: ['dataset'],
    query: graphql(`
      query SourcesExample($dataset: String!) {
        dataset(slug: $dataset) {
          sources {
            name
            variable
            labelled
            counts
            provenance {
              method
              labelledBy
              raters
            }
          }
        }
      }
    `),
  },
  {
    title: 'A model’s results by group',
    needs: ['dataset', 'predictions', 'a'],
    query: graphql(`
      query AuditExample($dataset: String!, $predictions: String!, $a: String!) {
        dataset(slug: $dataset) {
          audit(predictions: $predictions, by: [{ source: $a }]) {
            groups {
              name
              n
              metric(metric: ACCURACY) {
                value
                low
                high
              }
            }
            disparity(metric: ACCURACY) {
              highest
              lowest
              gap {
                value
                low
                high
              }
              pValue
            }
            cautions {
              message
            }
          }
        }
      }
    `),
  },
  {
    title: 'Whether a gap survives the labels',
    needs: ['dataset', 'predictions', 'a', 'b'],
    query: graphql(`
      query LabelSensitivityExample($dataset: String!, $predictions: String!, $a: String!, $b: String!) {
        dataset(slug: $dataset) {
          audit(predictions: $predictions, by: [{ source: $a }]) {
            labelSensitivity(metric: ACCURACY, sources: [$b]) {
              verdict {
                kind
                message
                checks {
                  name
                  result
                }
              }
              bySource {
                source
                disparity {
                  gap {
                    value
                    low
                    high
                  }
                }
              }
              tippingPoint {
                message
              }
              keyImages(first: 5) {
                nodes {
                  key
                }
              }
            }
          }
        }
      }
    `),
  },
  {
    title: 'A page of images',
    needs: ['dataset'],
    query: graphql(`
      query ImagesExample($dataset: String!) {
        dataset(slug: $dataset) {
          images(first: 5) {
            totalCount
            nodes {
              key
              labels {
                source
                category {
                  label
                }
              }
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    `),
  },
  {
    title: 'Your datasets',
    needs: [],
    query: graphql(`
      query DatasetsExample {
        datasets {
          nodes {
            slug
            name
            synthetic
            imageCount
          }
        }
      }
    `),
  },
  {
    title: 'Built-in scales',
    needs: [],
    query: graphql(`
      query ScalesExample {
        scales {
          name
          categories {
            value
            label
          }
          groupings {
            name
          }
        }
      }
    `),
  },
]
