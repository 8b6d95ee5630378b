import { quote } from "../../base/text.ts";
import { isProgram } from "../file-kinds.ts";
import { functionsAround } from "../judgements/scope.ts";
import type { Site } from "../source.ts";
import type { Facts } from "./facts.ts";
import { argumentsAt, defaultIn, defaultsOf, filledIn, statementAt, unquoted, valueOf } from "./values.ts";

const NAMED =
  /(?:(?<![A-Za-z])(?:[pP]ort|Addr|address)["']?(?: ?[=:] ?)|--(?:port|bind)[= ]|\s-[pbS] )((?:\([^()]*\)|[^\s,()])+)/;
const WITH_HOST = /(?:^|["' =/])((?:localhost|[\d.]{7,15}|\[[\d:]*\]|\*)?):(\d{2,5})\b/;
const NEARBY = /[.:]bind\(|\b(?:Addr|[pP]ort)\b ?[:=]|htons\(|SocketAddr|Listen\(/;
const EVERYWHERE =
  /(?<![\d.])0\.0\.0\.0|\[::\]|["']::["']|\[0, 0, 0, 0\]|\b(?:INADDR_ANY|in6addr_any|IPAddress\.(?:IPv6)?Any|UNSPECIFIED|ListenAnyIP)\b|(?<!\+ ?|, )["'`]\*?:(?:\d|%[dsv]|["'] ?\+)|, ":(?:\d|%[dsv])|\(\(["']{2},|^\s*(?:listen +|Listen +|ListenStream=|bind +\*?:)\d+\b(?!\.)/;
const LOOPBACK =
  /(?<!\/\/)\b(?:127\.0\.0\.1|localhost|LOCALHOST|INADDR_LOOPBACK|IPAddress\.Loopback)\b|["'[]::1\b|\[127, 0, 0, 1\]/;
const HOST =
  /(?:(?<![\w-]|\w )(?:host|hostname|addr|address|bind|ListenStream)["']? ?[=:] ?|--(?:host|bind|listen)[= ]|\s-[bHS] |^(?:listen|bind) +)((?:\([^()]*\)|\|\| |\?\? | if [^,]{1,80} else |[^\s,;]| (?=[|?]))+)/i;
const FALLBACK = /^[^?]*(?:\|\||\?\?|\bor |:-|unwrap_or\w*\((?:\|_\|)?|(?:env|get)\w*\([^()]*,) */i;
/** The address comes first, inside nothing but a pair, a format or a type, and has no alternative. */
const ONLY_LOOPBACK = new RegExp(
  String.raw`^(?:(?:fmt\.Sprintf|format!|net\.JoinHostPort|SocketAddr::\w+)?\(|Ipv[46]Addr::|f?["'\x60])*(?:${LOOPBACK.source})(?![\w.-]|.* else )`,
);
/** A variable or a flag, whose default the file may give. */
const SETTING = /^(?:args\.|\*)?\w+$/;
const CALLBACK = /(?:=>|\bfunction\b|\bfunc\b).*/;

/** The statement without its callback. A script's list of arguments is read as a command. */
function bindingAt(site: Site): string {
  const statement = statementAt(site).replace(CALLBACK, "");
  return isProgram(site.source.kind) ? statement : statement.replace(/", ?"|\["|"\]/g, " ");
}

/** `bare` says that a lone number is known to be a port. */
function addressIn(site: Site, written: string, bare: boolean): string | undefined {
  const value = filledIn(site, valueOf(site, written));
  const [, host, port] = WITH_HOST.exec(value) ?? [];
  if (port)
    return host && !EVERYWHERE.test(`"${host}:`) && !LOOPBACK.test(host) ? quote(`${host}:${port}`) : `port ${port}`;
  const path = /[\w$%~{}./-]*\.sock(?:et)?(?=["']|$)/.exec(value)?.[0];
  if (path?.includes("/")) return quote(path);
  if (!bare) return undefined;
  if (/^\d{2,5}$/.test(unquoted(value))) return `port ${unquoted(value)}`;
  const ports = SETTING.test(value) ? defaultsOf(site, value).filter((each) => /^\d{2,5}$/.test(each)) : [];
  const usual = defaultIn(value) ?? (ports.length === 1 ? ports[0] : undefined);
  return usual === undefined ? undefined : `${usual === "0" ? "a free port" : `port ${usual}`} by default`;
}

function addressOn(site: Site): string | undefined {
  const statement = bindingAt(site);
  const named = NAMED.exec(statement)?.[1];
  const given = argumentsAt(site).filter((each) => !/=>|\bfunc/.test(each));
  // The second argument of a socket's `listen` is a backlog, and in some languages so is the first.
  const takesPort =
    !/^(?:c|python|php|ruby|csharp|rust)$/.test(site.source.kind.language) || !/listen\(/i.test(statement);
  const inPair = /[,+] *(?:htons\()?([\w.]+)\)[),]|htons\((\w+)\)/.exec(statement)?.findLast(Boolean);
  const candidates: [string | undefined, boolean][] = [
    [named, true],
    [HOST.exec(statement)?.[1] ?? statement, false],
    ...given.map((each, index): [string, boolean] => [each, (takesPort && index === 0) || /port/i.test(each)]),
    [inPair, takesPort],
    [/(?:\blisten|\bListen\w*|\bport|http\.server|runserver)[ =]+(\S+?)(?:[ ;]|$)/.exec(statement)?.[1], true],
  ];
  return candidates.map(([written, bare]) => written && addressIn(site, written, bare)).find(Boolean);
}

/** A statement may mention loopback for a proxy or a peer, so only the host that it binds counts. */
function loopbackOf(site: Site): string | undefined {
  const named = HOST.exec(bindingAt(site))?.[1];
  const hosts = named === undefined ? argumentsAt(site).slice(0, 2) : [named];
  for (const host of hosts) {
    const value = valueOf(site, host.replace(/^\(([\w.]+),.*/, "$1"));
    if (ONLY_LOOPBACK.test(filledIn(site, value))) return "It listens only on loopback.";
    const usual = SETTING.test(value) ? defaultsOf(site, value) : [value];
    if (usual.length > 0 && usual.every((each) => ONLY_LOOPBACK.test(each.replace(FALLBACK, ""))))
      return "It listens only on loopback by default.";
  }
  return undefined;
}

/** Which interfaces a statement binds, with its variables read as the file sets them. */
function reachOf(site: Site): string | undefined {
  const statement = bindingAt(site);
  const variables = statement.match(/\$\{?\w+\}?|[\w.]*(?:host|addr|bind|listen)\w*(?![\w.(]| ?[=:])/gi) ?? [];
  const values = variables.slice(0, 8).map((name) => valueOf(site, name));
  const defaults = values.filter((value) => SETTING.test(value)).flatMap((value) => defaultsOf(site, value));
  const texts = [statement, ...values, ...defaults];
  const open = texts.find((text) => EVERYWHERE.test(text));
  if (open === undefined) return loopbackOf(site);
  if (texts.some((text) => LOOPBACK.test(text))) return "It can listen on every interface.";
  const isDefault = defaults.includes(open) || (FALLBACK.test(open) && EVERYWHERE.test(open.replace(FALLBACK, "")));
  return `It listens on every interface${isDefault ? " by default" : ""}.`;
}

/** Node's servers take every interface when they are given only a port. Fastify's do not. */
function isOpenByDefault(site: Site): boolean {
  const { source, row } = site;
  const [port = "", host = "=>"] = source.kind.language === "javascript" ? argumentsAt(site) : [];
  return (
    source.line(row).includes(".listen(") &&
    /^(?:\d+|[\w.]*port)$/i.test(port) &&
    !valueOf(site, port).includes("/") &&
    /=>|^(?:async )?function\b/.test(host) &&
    !source.find(/fastify|\bvite\b/i)
  );
}

/** Where a server listens: from its own statement, or from one just before that binds it. */
export function listenerOf(site: Site): Facts {
  const { source, row } = site;
  const first = Math.max(functionsAround(source, row)[0]?.row ?? 0, row - 15);
  const used: string[] = bindingAt(site).match(/\w+/g) ?? [];
  // An address further up may be a database's, unless it is put into something that this statement uses.
  const feeds = (at: number): boolean =>
    /htons\(|^\s*\.bind\(/.test(source.line(at)) ||
    [at, ...source.ancestors(at).slice(0, 1)].some((each) =>
      used.includes(/(\w+)(?:, \w+)?(?:: \w+)?(?:\.bind\(|(?:\.Addr)? :?= )/.exec(source.line(each))?.[1] ?? ""),
    );
  const above: number[] = [];
  for (let at = row - 1; at >= first; at--) {
    if (!NEARBY.test(source.line(at)) || !feeds(at)) continue;
    above.push(at);
    used.push(...(source.line(at).match(/\w+/g) ?? []));
  }
  const sites = [site, ...above.map((each) => ({ source, row: each, column: 0 }))];
  const binding = sites.find(addressOn);
  // A line further up than the one that gives the port is about another socket.
  const own = binding ? sites.slice(0, sites.indexOf(binding) + 1) : sites;
  const reach = isOpenByDefault(site) ? "It listens on every interface." : own.map(reachOf).find(Boolean);
  const variable = /[\w.]*(?:\b|_|(?<=[a-z])(?=P))(?:[pP]ort|PORT)\b(?! ?[=:(])/.exec(
    statementAt(site).replace(/(?:=>|\bfunc).*|"[^"]*"/g, ""),
  )?.[0];
  if (binding || variable === undefined || !isProgram(source.kind))
    return { address: binding && addressOn(binding), reach };
  // A bare `port` says nothing of where the number comes from.
  const named = /^(?:this\.|self\.)?_?port$/.test(variable) ? undefined : `port ${quote(variable)}`;
  return { address: addressIn(site, variable, true) ?? named, reach };
}
