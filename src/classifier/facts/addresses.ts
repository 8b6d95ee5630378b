import { quote } from "../../base/text.ts";
import { isProgram } from "../file-kinds.ts";
import { functionsAround } from "../judgements/scope.ts";
import type { Site } from "../source.ts";
import { argumentsAt, defaultIn, filledIn, statementAt, unquoted, valueOf } from "./values.ts";

const NAMED =
  /(?:(?<![A-Za-z])(?:[pP]ort|Addr|address)["']?(?: ?[=:] ?)|--(?:port|bind)[= ]|\s-[pbS] )((?:\([^()]*\)|[^\s,()])+)/;
const WITH_HOST = /(?:^|["' =/])((?:localhost|[\d.]{7,15}|\[[\d:]*\]|\*)?):(\d{2,5})\b/;
const NEARBY = /\.bind\(|\b(?:Addr|[pP]ort)\b ?[:=]|htons\(|SocketAddr|Listen\(/;

/** `bare` says that a lone number is known to be a port. */
function addressIn(site: Site, written: string, bare: boolean): string | undefined {
  const value = filledIn(site, valueOf(site, written));
  const [, host, port] = WITH_HOST.exec(value) ?? [];
  if (port) return host ? quote(`${host}:${port}`) : `port ${port}`;
  const path = /[\w$~{}./-]*\.sock(?:et)?(?=["']|$)/.exec(value)?.[0];
  if (path?.includes("/")) return quote(path);
  if (!bare) return undefined;
  if (/^\d{2,5}$/.test(unquoted(value))) return `port ${unquoted(value)}`;
  const usual = defaultIn(value);
  return usual === undefined ? undefined : `${usual === "0" ? "a free port" : `port ${usual}`} by default`;
}

function addressOn(site: Site): string | undefined {
  const statement = statementAt(site).replace(/(?:=>|\bfunction\b|\bfunc\b).*/, "");
  const named = NAMED.exec(statement)?.[1];
  const given = argumentsAt(site).filter((each) => !/=>|\bfunc/.test(each));
  // The second argument of a socket's `listen` is a backlog, and in some languages so is the first.
  const takesPort =
    !/^(?:c|python|php|ruby|csharp|rust)$/.test(site.source.kind.language) || !/listen\(/i.test(statement);
  const inPair = /[,+] *(?:htons\()?([\w.]+)\)[),]|htons\((\w+)\)/.exec(statement)?.findLast(Boolean);
  const candidates: [string | undefined, boolean][] = [
    [named, true],
    [statement, false],
    ...given.map((each, index): [string, boolean] => [each, (takesPort && index === 0) || /port/i.test(each)]),
    [inPair, takesPort],
    [/(?:\blisten|\bListen\w*|\bport|http\.server|runserver)[ =]+(\S+?)(?:[ ;]|$)/.exec(statement)?.[1], true],
  ];
  return candidates.map(([written, bare]) => written && addressIn(site, written, bare)).find(Boolean);
}

/** Where a server listens, as it would follow "on": from its own statement, or from one just before that binds it. */
export function addressOf(site: Site): string | undefined {
  const { source, row } = site;
  const first = Math.max(functionsAround(source, row)[0]?.row ?? 0, row - 15);
  const above = Array.from({ length: row - first }, (_, step) => row - 1 - step).filter((each) =>
    NEARBY.test(source.line(each)),
  );
  const found = [site, ...above.map((each) => ({ source, row: each, column: 0 }))].map(addressOn).find(Boolean);
  const variable = /[\w.]*(?:\b|_|(?<=[a-z])(?=P))(?:[pP]ort|PORT)\b(?! ?[=:(])/.exec(
    statementAt(site).replace(/(?:=>|\bfunc).*|"[^"]*"/g, ""),
  )?.[0];
  if (found !== undefined || variable === undefined || !isProgram(source.kind)) return found;
  // A bare `port` says nothing of where the number comes from.
  return addressIn(site, variable, true) ?? (/^_?port$/.test(variable) ? undefined : `port ${quote(variable)}`);
}
