export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Node's own fetch ignores proxy variables. */
export async function fetchFor(apiUrl: string): Promise<Fetch> {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return fetch;
  return (await import("./proxy.ts")).proxiedFetch(apiUrl);
}
