// Signs in over HTTP as next-auth's client does, and keeps the cookies.
export const PASSWORD = 'three unrelated words'
export const REDEEM = `mutation ($token: String!, $email: String, $name: String, $password: String) {
  email: redeemAccountLink(token: $token, email: $email, name: $name, password: $password)
}`
export const tokenOf = (link: string) => new URL(link).hash.slice(1)

/* eslint-disable @typescript-eslint/no-explicit-any -- responses are checked by the tests' assertions */
export class Browser {
  constructor(
    readonly url: string,
    private readonly cookies = new Map<string, string>(),
  ) {}

  copy() {
    return new Browser(this.url, new Map(this.cookies))
  }

  async fetch(path: string, init: RequestInit = {}) {
    const cookie = [...this.cookies.values()].join('; ')
    const response = await fetch(new URL(path, this.url), {
      ...init,
      headers: { cookie, origin: this.url, ...init.headers },
    })
    for (const line of response.headers.getSetCookie()) this.cookies.set(line.split('=')[0]!, line.split(';')[0]!)
    return response
  }

  async graphql(query: string, variables?: object): Promise<any> {
    const body = JSON.stringify({ query, variables })
    return (
      await this.fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body })
    ).json()
  }

  /** Null on success, else the error's code. */
  async signIn(email: string, password: string) {
    const { url } = await this.submit('callback/credentials', { email, password })
    return new URL(url).searchParams.get('error')
  }

  signOut() {
    return this.submit('signout', {})
  }

  async submit(action: string, fields: object): Promise<any> {
    const { csrfToken } = (await (await this.fetch('/api/auth/csrf')).json()) as any
    const body = new URLSearchParams({ ...fields, csrfToken, json: 'true' })
    return (await this.fetch(`/api/auth/${action}`, { method: 'POST', body })).json()
  }
}
