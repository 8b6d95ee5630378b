import { subscribe, unsubscribe } from "node:diagnostics_channel";
import type { ClientRequest } from "node:http";
import leanFetch from "minipass-fetch";

const REQUEST_START = "http.client.request.start";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/**
 * Node's own fetch costs a short run about 50 ms more, and ignores proxy variables. These are read as the Actions runner
 * reads them.
 */
export const transport: Fetch = async (url, init) => {
  // Unless told otherwise, this fetch closes each connection, and every request would pay for a TLS handshake.
  if (!Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name)))
    return leanFetch(url, {
      ...init,
      headers: { ...(init.headers as Record<string, string>), connection: "keep-alive" },
    });
  const { HttpClient } = await import("@actions/http-client");
  return leanFetch(url, { ...init, agent: ({ href }) => new HttpClient().getAgent(href) });
};

/** Until a request has left this process, other work only holds it up. */
export function nextRequestSent(): Promise<void> {
  return new Promise((resolve) => {
    const listen = (message: unknown): void => {
      unsubscribe(REQUEST_START, listen);
      (message as { request: ClientRequest }).request.once("finish", resolve);
    };
    subscribe(REQUEST_START, listen);
  });
}
