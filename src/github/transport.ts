export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Node's own fetch ignores proxy variables. This one reads them as the Actions runner does. */
export async function fetchFor(apiUrl: string): Promise<Fetch> {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return fetch;
  const [{ HttpClient }, undici] = await Promise.all([import("@actions/http-client"), import("undici")]);
  const dispatcher = new HttpClient().getAgentDispatcher(apiUrl);
  return (url, init) => (undici.fetch as unknown as Fetch)(url, { ...init, dispatcher } as RequestInit);
}
