import { HttpClient } from "@actions/http-client";
import { fetch } from "undici";

/** Reads `https_proxy`, `http_proxy` and `no_proxy` as the Actions runner does. */
export function proxiedFetch(apiUrl: string): typeof globalThis.fetch {
  const dispatcher = new HttpClient().getAgentDispatcher(apiUrl);
  return ((url: string, init: object) => fetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;
}
