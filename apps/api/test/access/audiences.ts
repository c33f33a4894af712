// Who gets what, as docs/accounts.md promises it. Nothing here is derived from the rules that it checks.

/**
 * `annotator` rates in the dataset's campaign, and `crowd` holds a pass to it. `neighbour` is a member who owns another
 * dataset, and `stranger` a guest with no role. `revoked` and `deactivated` are owners of the dataset whose token was
 * revoked, and whose account was deactivated.
 */
export const CALLERS = [
  'administrator',
  'owner',
  'curator',
  'analyst',
  'annotator',
  'neighbour',
  'stranger',
  'crowd',
  'anonymous',
  'revoked',
  'deactivated',
] as const

export type Caller = (typeof CALLERS)[number]
export type Audience = Record<Caller, string>

export const OK = 'OK'
const [NO, HIDDEN, WHO] = ['FORBIDDEN', 'NOT_FOUND', 'UNAUTHENTICATED']

/** A token that is no longer good is refused even where none is needed. */
const audience = (...outcomes: string[]) =>
  Object.fromEntries(CALLERS.map((caller, at) => [caller, outcomes[at] ?? WHO])) as Audience

// prettier-ignore
export const FOR = {
  //                       admin   owner   curator analyst annot.  neighb. strang. crowd anonymous
  anyone:         audience(OK,     OK,     OK,     OK,     OK,     OK,     OK,     OK,   OK),
  accounts:       audience(OK,     OK,     OK,     OK,     OK,     OK,     OK,     WHO,  WHO),
  administrators: audience(OK,     NO,     NO,     NO,     NO,     NO,     NO,     WHO,  WHO),
  nonGuests:      audience(OK,     OK,     NO,     NO,     NO,     OK,     NO,     WHO,  WHO),
  uploaders:      audience(OK,     OK,     OK,     NO,     NO,     OK,     NO,     WHO,  WHO),
  anyRole:        audience(OK,     OK,     OK,     OK,     OK,     HIDDEN, HIDDEN, WHO,  WHO),
  analysts:       audience(OK,     OK,     OK,     OK,     NO,     HIDDEN, HIDDEN, WHO,  WHO),
  curators:       audience(OK,     OK,     OK,     NO,     NO,     HIDDEN, HIDDEN, WHO,  WHO),
  owners:         audience(OK,     OK,     NO,     NO,     NO,     HIDDEN, HIDDEN, WHO,  WHO),
  // An import creates a dataset that is missing, so outsiders are answered as if they had tried to create it.
  importers:      audience(OK,     OK,     OK,     NO,     NO,     'CONFLICT', NO, WHO,  WHO),
  // What is named by an id alone is hidden from whoever may not have it.
  analystsById:   audience(OK,     OK,     OK,     OK,     HIDDEN, HIDDEN, HIDDEN, WHO,  WHO),
  curatorsById:   audience(OK,     OK,     OK,     HIDDEN, HIDDEN, HIDDEN, HIDDEN, WHO,  WHO),
  ownersById:     audience(OK,     OK,     HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN, WHO,  WHO),
  theOwnerAlone:  audience(HIDDEN, OK,     HIDDEN, HIDDEN, HIDDEN, HIDDEN, HIDDEN, WHO,  WHO),
  raters:         audience(HIDDEN, HIDDEN, HIDDEN, HIDDEN, OK,     HIDDEN, HIDDEN, OK,   WHO),
  theAnnotator:   audience(HIDDEN, HIDDEN, HIDDEN, HIDDEN, OK,     HIDDEN, HIDDEN, HIDDEN, WHO),
}
