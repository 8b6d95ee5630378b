import { groupBy, memoize, unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import { isSamplePath } from "../../classifier/file-kinds.ts";
import { functionsAround } from "../../classifier/judgements/scope.ts";
import { areIpv6Twins } from "../../classifier/judgements/sockets.ts";
import type { Hit } from "../../classifier/match.ts";
import { finding, type Finding } from "../../findings/finding.ts";
import type { Change } from "../../policy/change.ts";
import { placesOf } from "../../policy/places.ts";
import { registryNames } from "../../policy/registry-names.ts";
import { isRegular } from "../../snapshot/diff.ts";
import { causesOf } from "./causes.ts";
import { assertionsOf, isDeclared } from "./declared.ts";
import { handlingOf, messageOfParts, messageOfThing, placeOf } from "./describe.ts";
import { oldNewsOf } from "./moves.ts";
import { scanFiles, type FileScan } from "./scans.ts";
import { calleeOf, thingsOf, type Thing } from "./things.ts";

const MOST_NAMED = 20;

/** No new server starts, so one note does for all the files. */
function noteOnTwins(scans: readonly FileScan[]): Finding[] {
  const paths = scans.map(({ file }) => file.path);
  if (paths.length === 0) return [];
  const message = `Only adds IPv6 addresses for ports that already had a listener, in ${count(paths.length, "file")}: ${quoteSome(paths, MOST_NAMED)}.`;
  const signal = finding("persistence/listener", message, { path: paths[0], line: scans[0]?.hits[0]?.line });
  return [{ ...signal, severity: "note", fix: "Confirm that they are no more public than the addresses beside them." }];
}

const DEMO = /\bdemo\b[^/]*\.sh$/;
/** What such a program starts inside itself ends when whoever ran it stops it. */
const HAND_RUN =
  /(?:^|\/)scripts\/(?![^/]*(?:server|daemon|worker|service))[^/]*\.(?:[cm]?[jt]s|py)$|(?:^|\/)(?:dev|local|mock|fake)[_-][\w-]*(?:server|watcher)\.\w+$/;

/** Nothing runs a sample unasked, though its hooks may run on an install and its services are there to be copied. */
function isOnlySample({ path, category }: Thing): boolean {
  if (/^(?:listener|loop|watcher)$/.test(category) && HAND_RUN.test(path)) return true;
  return category !== "hook" && category !== "service" && (isSamplePath(path) || DEMO.test(path));
}

/** One item for each cause. Its other parts are notes, so that each line still has its annotation. */
function signalsOf(scans: readonly FileScan[], change: Change, declared: string | null): Finding[] {
  const oldNews = oldNewsOf(scans, change.files);
  const excuseOf = memoize(({ hits }: Thing): string | undefined => {
    const own = (hit: Hit): string | undefined => oldNews.get(hit) ?? hit.facts.brevity;
    const excused = hits.filter(own).slice(0, MOST_NAMED);
    // A call of a starter in the same file is as little news as the starter.
    const starterOf = (callee?: string): Hit | undefined =>
      callee ? excused.find((hit) => functionsAround(hit.site.source, hit.site.row)[0]?.name === callee) : undefined;
    const excuses = hits.map((hit) => own(hit) ?? own(starterOf(calleeOf(hit)) ?? hit));
    return excuses.includes(undefined) ? undefined : excuses[0];
  });
  const things = scans.flatMap(({ file, hits }) => thingsOf(hits, file.path));
  // What is only a note must not stand for anything else.
  const causes = causesOf(
    things.filter((thing) => !isOnlySample(thing)),
    (thing) => excuseOf(thing) === undefined,
  );
  const partsOf = groupBy(causes.keys(), (part) => causes.get(part));
  const assertions = things.length > 0 && declared !== null ? assertionsOf(declared) : undefined;

  return things.map((thing): Finding => {
    const { path, category, hits } = thing;
    const signal = finding(`persistence/${category}`, messageOfThing(thing), { path, line: hits[0].line });
    const [excuse, cause, parts = []] = [excuseOf(thing), causes.get(thing), partsOf.get(thing)];
    if (excuse !== undefined) {
      const fix = `Confirm that it ${oldNews.has(hits[0]) ? "is still started as it was before" : "does no more"}.`;
      return { ...signal, severity: "note", message: `Only ${excuse}. ${signal.message}`, fix };
    }
    if (isOnlySample(thing))
      return { ...signal, severity: "note", fix: "It is a sample or a tool. Confirm that nothing shipped runs it." };
    if (cause) {
      const message = `Goes with ${quote(placeOf(cause))}. ${signal.message}`;
      return { ...signal, severity: "note", message, fix: "Judge the two together." };
    }
    const undeclared = assertions && ![thing, ...parts].some((each) => isDeclared(assertions, each));
    return {
      ...signal,
      ...(parts.length > 0 && {
        message: signal.message + messageOfParts(parts, thing),
        paths: unique([thing, ...parts].map((each) => each.path)),
      }),
      fix: [signal.fix, ...handlingOf(thing)].join(" "),
      ...(undeclared && { undeclared }),
    };
  });
}

/** `declared` is what the reviews and the receipts' continuations say, or null when the PR attaches neither. */
export function persistenceFindings(change: Change, declared: string | null): Finding[] {
  const files = change.files
    // A link in such a folder is how systemd enables a unit.
    .filter(({ path, after }) => isRegular(after) || (after !== null && path.includes(".wants/")))
    .filter(({ path }) => !change.isGenerated(path) && !placesOf(change.registry)(path))
    // The registry quotes what its own patterns look for.
    .filter(({ path }) => !registryNames(change.snapshot.registryPath).includes(path));
  const scans = scanFiles(change, files);

  const twins = new Set(
    scans.filter(({ file, hits }) =>
      areIpv6Twins(
        hits.map(({ text }) => text),
        file,
      ),
    ),
  );

  const signals = signalsOf(
    scans.filter((each) => each.hits.length > 0 && !twins.has(each)),
    change,
    declared,
  );

  const gaps = [...groupBy(scans, ({ gap }) => gap)].flatMap(([gap, files]) => {
    if (gap === undefined) return [];
    const paths = files.map(({ file }) => file.path);
    const message = `Not fully scanned for persistence, because ${gap}: ${count(paths.length, "file")}, ${quoteSome(paths, MOST_NAMED)}.`;
    return finding("persistence/not-scanned", message, paths.length === 1 ? { path: paths[0] } : {});
  });
  return [...signals, ...noteOnTwins([...twins]), ...gaps];
}
