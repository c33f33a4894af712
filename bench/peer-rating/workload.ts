// The campaign of rows/rating.ts, without the gold images and repeats.
export { emailOf, pictureOf, writePictures } from '../../test/support/large-campaign.ts'

export const RATINGS_PER_IMAGE = 3
export const CHOICES = ['1', '2', '3', '4', '5', '6']
export const ANSWER = '3'
