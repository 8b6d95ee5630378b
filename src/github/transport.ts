import leanFetch from "minipass-fetch";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/**
 * Node's own fetch costs a short run about 50 ms more, and ignores proxy variables. These are read as the Actions runner
 * reads them.
 */
export const transport: Fetch = async (url, init) => {
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return leanFetch(url, init);
  const { HttpClient } = await import("@actions/http-client");
  return leanFetch(url, { ...init, agent: ({ href }) => new HttpClient().getAgent(href) });
};
