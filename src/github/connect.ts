import { execFile } from "node:child_process";
import { quote, UserError } from "../base/text.ts";
import { Git } from "../git/git.ts";
import { GitHub, type Address } from "./client.ts";

const PUBLIC_HOST = "github.com";

/** The repository is known, and there is no token for its host. */
export class NoTokenError extends UserError {}

interface Named {
  /** Null where only the environment says where the repository is. */
  host: string | null;
  owner: string;
  repo: string;
}

/**
 * A client for the repository of a PR's URL, or else of the git remote. `target` is a PR's number or URL.
 * Makes no request.
 */
export async function connectFromCli(cwd: string, target?: string): Promise<GitHub> {
  const pasted = target === undefined ? null : parseTarget(target).repository;
  const address = addressOf(pasted ?? (await repositoryHere(cwd)), pasted !== null);
  return new GitHub({ ...address, token: await tokenFor(address) });
}

export function parseTarget(target: string): { number: number; repository: Named | null } {
  const [, host, owner, repo, number] =
    /^(?:#|https?:\/\/([^/@\s]+)\/([\w.-]+)\/([\w.-]+)\/pull\/)?([1-9]\d{0,8})(?:[/?#].*)?$/.exec(target.trim()) ?? [];
  if (!number) throw new UserError(`${quote(target)} is not a pull request. Give its number or its URL.`);
  return { number: Number(number), repository: host && owner && repo ? { host: hostName(host), owner, repo } : null };
}

function hostName(host: string): string {
  return host.toLowerCase().replace(/^(?:www|ssh)\.github\.com$/, PUBLIC_HOST);
}

/** https://host/owner/repo, ssh://git@host:22/owner/repo or git@host:owner/repo. */
function parseRemote(url: string): Named | null {
  const [, web, ssh, scp, owner, repo] =
    /^(?:https?:\/\/(?:[^/]*@)?([^/]+)\/|(?:ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/|(?:[^/]*@)?([^/:]{2,}):\/?)([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/.exec(
      url,
    ) ?? [];
  const host = web ?? ssh ?? scp;
  // `github.com-work` is the usual SSH alias for a second account.
  return host && owner && repo ? { host: hostName(host.replace(/^(github\.com)-[\w-]+$/, "$1")), owner, repo } : null;
}

function parseName(name = ""): Named | null {
  const [, host, owner, repo] = /^(?:([^/]+)\/)?([\w.-]+)\/([\w.-]+)$/.exec(name) ?? [];
  return owner && repo ? { host: host ? hostName(host) : null, owner, repo } : null;
}

async function repositoryHere(cwd: string): Promise<Named> {
  const listing = (await new Git(cwd).attempt(["remote", "--verbose"])) ?? "";
  const remotes = new Map([...listing.matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)].map(([, name, url]) => [name, url]));
  const candidates = [
    parseName(process.env.GH_REPO),
    ...[remotes.get("upstream"), remotes.get("origin"), ...remotes.values()].map((url) => parseRemote(url ?? "")),
    parseName(process.env.GITHUB_REPOSITORY),
  ];
  const named = candidates.find((candidate) => candidate !== null);
  if (named) return named;
  throw new UserError("No git remote here names a GitHub repository. Add one, or set `GH_REPO=owner/name`.");
}

function apiUrlOf(serverUrl: string): string {
  const { protocol, host } = new URL(serverUrl);
  return isCloud(host) ? `${protocol}//api.${host}` : `${serverUrl}/api/v3`;
}

function isCloud(host: string): boolean {
  return host === PUBLIC_HOST || host.endsWith(".ghe.com");
}

function urlFromEnvironment(name: string): string | undefined {
  const value = process.env[name]?.replace(/\/+$/, "");
  if (!value || (/^https?:\/\//.test(value) && URL.canParse(value))) return value || undefined;
  throw new UserError(`${name} is ${quote(value)}. Set it to a URL that begins with https://.`);
}

/** The GitHub that the environment names, which takes every request when there is one. */
function configuredServer(): Pick<Address, "serverUrl" | "apiUrl"> | null {
  const apiUrl = urlFromEnvironment("GITHUB_API_URL");
  const serverUrl = urlFromEnvironment("GITHUB_SERVER_URL") ?? apiUrl?.replace(/\/api\/v3$|(?<=\/\/)api\./, "");
  return serverUrl ? { serverUrl, apiUrl: apiUrl ?? apiUrlOf(serverUrl) } : null;
}

function addressOf({ host, owner, repo }: Named, pasted: boolean): Address {
  const configured = configuredServer();
  if (!configured) {
    const serverUrl = `https://${host ?? (process.env.GH_HOST || PUBLIC_HOST)}`;
    if (!URL.canParse(serverUrl)) throw new UserError(`${quote(serverUrl)} is not the address of a GitHub.`);
    return { owner, repo, serverUrl, apiUrl: apiUrlOf(serverUrl) };
  }
  // An API address on its own may be a gateway to github.com.
  const hosts = [configured.serverUrl, configured.apiUrl].map((url) => new URL(url).host);
  if (!process.env.GITHUB_SERVER_URL && !configured.apiUrl.endsWith("/api/v3")) hosts.push(PUBLIC_HOST);
  if (pasted && host !== null && !hosts.includes(host)) {
    throw new UserError(
      `That PR is on ${quote(host)}, but the environment points at ${quote(configured.serverUrl)}. Change or unset GITHUB_SERVER_URL and GITHUB_API_URL.`,
    );
  }
  return { owner, repo, ...configured };
}

/** A token from the environment goes only to github.com or to a host that the environment names. */
async function tokenFor({ serverUrl }: Address): Promise<string> {
  const { env } = process;
  const { host } = new URL(serverUrl);
  const cloudToken = env.GH_TOKEN || env.GITHUB_TOKEN;
  const serverToken = env.GH_ENTERPRISE_TOKEN || env.GITHUB_ENTERPRISE_TOKEN;
  let token: string | undefined;
  if (configuredServer()) token = (!isCloud(host) && serverToken) || cloudToken;
  else if (host === PUBLIC_HOST || host === env.GH_HOST?.toLowerCase())
    token = isCloud(host) ? cloudToken : serverToken;

  token = (token || (await storedToken(host))).trim();
  if (/^[!-~]+$/.test(token)) return token;
  if (token) throw new UserError("The token holds a space or a character that no token has. Copy it again.");
  const variables =
    host === PUBLIC_HOST || configuredServer()
      ? "GH_TOKEN"
      : `GH_HOST and ${isCloud(host) ? "GH_TOKEN" : "GH_ENTERPRISE_TOKEN"}`;
  throw new NoTokenError(
    `There is no token for ${quote(host)}. Set ${variables}, or run ${quote(`gh auth login --hostname ${host}`)}.`,
  );
}

function storedToken(host: string): Promise<string> {
  // With these variables set, gh would hand over their token for any host at all.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:GH|GITHUB)_(?:ENTERPRISE_)?TOKEN$/i.test(name)),
  );
  return new Promise((resolve) => {
    execFile("gh", ["auth", "token", `--hostname=${host}`], { env, timeout: 15_000, windowsHide: true }, (error, out) =>
      resolve(error ? "" : out),
    );
  });
}
