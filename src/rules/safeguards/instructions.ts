// What an edit to an agent's files does. Most only follow the code, so few are more than quoted to whoever approves them.
import { unique } from "../../base/collections.ts";
import { count, quote, quoteSome } from "../../base/text.ts";
import type { Change } from "../../policy/change.ts";
import { hunksOf, isRegular, namesOf } from "../../snapshot/diff.ts";
import type { ChangedFile } from "../../snapshot/types.ts";
import { anyOf } from "./patterns.ts";
import { isFirm, sentencesIn, weakeningsAmong } from "./sentences.ts";
import { changedSettings } from "./setting-formats.ts";
import { joinLines, sidesOf, unmatched } from "./source-lines.ts";
import { about } from "./wording.ts";

const LONGEST_PATCH = 50_000;
/** What ships for others: a tool's folder in a template or a release, a plugin's README, a manual's page about agents. */
const NOT_FOLLOWED = anyOf(
  /^(?:[^./][^/]*\/)*(?:templates?|fixtures?|testdata|[rR]eleases\/v?\d[^/]*)\/(?:[^/]*\/)*\.\w/,
  /(?:^|\/)\.claude-plugin\/README\.md$/,
  /^(?:[^./][^/]*\/)*docs?\/(?:[^./]*\/)*(?:agents|claude|gemini)\.md$/,
);
const MANIFEST = /(?:^|\/)\.claude-plugin\/[^/]*\.json$/;
/** In a manifest, what a plugin runs and where it comes from. */
const RUNS = /(?:^|\.)(?:hooks|\w+Servers|command|source|dependencies)(?:$|\.)/;
const LOCAL_SOURCE = /^source \.\/[\w/-]*$/;

interface InstructionEdit {
  phrase: string;
  /** It is plainly weaker, or makes a tool do something. */
  isOpen: boolean;
}

/** Undefined for a file that cannot be compared, or is prose that is new, gone or moved. */
export function instructionEditOf(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const { path, status, patch, before, after } = file;
  if ([before, after].some((entry) => entry && !isRegular(entry))) return undefined;
  if (namesOf(file).every((name) => NOT_FOLLOWED.test(name))) return { phrase: "", isOpen: false };
  if (!patch || patch.length > LONGEST_PATCH || status === "renamed") return undefined;
  if (MANIFEST.test(path)) return manifestEdit(change, file);
  return /\.mdc?$/i.test(path) && status === "modified" ? proseEdit(file) : undefined;
}

function manifestEdit(change: Change, file: ChangedFile): InstructionEdit | undefined {
  const changed = changedSettings(change, file);
  if (!changed) return undefined;
  const open = changed.filter(
    ({ key, value }) => RUNS.test(key.join(".")) && !LOCAL_SOURCE.test(`${key.at(-1)} ${value}`),
  );
  const keys = unique([...open, ...changed].map(({ key }) => key.join(".")));
  return { phrase: about(keys, (names) => `changes ${quoteSome(names)}`).join(), isOpen: open.length > 0 };
}

function proseEdit(file: ChangedFile): InstructionEdit {
  const sides = hunksOf(file).map(sidesOf);
  const on = (side: "before" | "after"): string[] => sides.flatMap((each) => sentencesIn(joinLines(each[side])));
  const [old, now] = [on("before"), on("after")];
  const [gained, lost] = [unmatched(now, old, String), unmatched(old, now, String)];
  const weaker = weakeningsAmong(gained, lost);
  const tell = (verb: string, sentences: string[]): string[] =>
    about(sentences, ([first = "", ...more]) => {
      const shown = sentences.find((each) => weaker.has(each)) ?? sentences.find(isFirm) ?? first;
      return `${verb} ${quote(shown, 120)}${more.length > 0 ? ` and ${count(more.length, "more sentence")}` : ""}`;
    });
  const phrase = [...tell("gains", gained), ...tell("loses", lost)].join(", and ");
  const otherwise = String(old) === String(now) ? "keeps its words" : "changes the order of its text";
  return { phrase: phrase || otherwise, isOpen: weaker.size > 0 };
}
