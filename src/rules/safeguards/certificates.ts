import { unique } from "../../base/collections.ts";
import { shellCommands } from "../../base/shell.ts";
import { quoteSome } from "../../base/text.ts";
import { isProgram, fileKindOf } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { certificateData, certificateKeywords } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { switchIn } from "./certificate-switches.ts";
import { newMarkedLines, type LineKind } from "./marked-lines.ts";
import { anyPattern, lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import { LONGEST_SOURCE_LINE, type SourceLine } from "./source-lines.ts";

const COMMANDS = new Map(Object.entries(certificateData.commands));
const [CODE, SETTING] = [anyPattern(certificateData.code), anyPattern(certificateData.settings)];
const hint = lazy(() => {
  const options = [...COMMANDS.values()].flat().filter((option) => option.length > 2);
  const patterns = [...certificateData.code, ...certificateData.settings].map((each) =>
    each.replace("(?<=^", "(?<=^.?"),
  );
  return new RegExp([...patterns, ...options, String.raw`\bcurl\b.{0,300} -\w{0,8}k`].join("|"), "m");
});
const KEYWORD = anyPattern([...certificateKeywords, ...certificateData.switches.keywords], "gi");
const TEST_SETTINGS = /(?:^|\/)(?:playwright|cypress|jest|vitest|karma|wdio)[\w.-]*\.conf(?:ig)?\.\w+$|\.feature$/;
const SAMPLE = /(?:^|\/)(?:examples?|samples?)\/|\.(?:example|sample)\b[^/]*$/i;
/** It begins the mark of a check that is off only if an option says so. */
const OPTION = "?";
const LOOPBACK = /\blocalhost\b|\b127\.0\.0\.1\b|\(localdb\)/i;

const UNCHECKED: LineKind = {
  isAbout: (path) => fileKindOf(path) !== undefined && !TEST_SETTINGS.test(path) && !SAMPLE.test(path),
  isHinted,
  marksIn,
  isMilder: (mark) => mark.startsWith(OPTION),
  // An option may be renamed.
  shapeOf: (mark) => (mark.startsWith(OPTION) ? mark.replace(/(?<=[:=(].*)\b(?!not\b)[\w.]+/g, "_") : mark),
};

export function certificateFindings(change: Change): Signal[] {
  return newMarkedLines(change, UNCHECKED).map((lines) => {
    const outright = lines.filter(({ mark }) => !mark.startsWith(OPTION));
    const told = outright.length > 0 ? outright : lines;
    const marks = unique(told.map(({ mark }) => (told === outright ? mark : mark.slice(OPTION.length))));
    const how = told === outright ? "Turns" : "Lets an option turn";
    const [{ path, line } = { path: "", line: 1 }] = told;
    const message = `${how} certificate checks off with ${quoteSome(marks)}.`;
    return finding("safeguard/certificate-check", message, { path, line });
  });
}

function isHinted(text: string): boolean {
  let end = -1;
  for (const { index } of text.matchAll(KEYWORD())) {
    if (index < end) continue;
    end = text.includes("\n", index) ? text.indexOf("\n", index) : text.length;
    const code = text.slice(text.lastIndexOf("\n", index) + 1, end).slice(0, LONGEST_SOURCE_LINE);
    // What stands around it is not known yet.
    if (hint().test(code) || switchIn({ code, bare: code.replaceAll('"', "'") }, false, () => "aiohttp")) return true;
  }
  return false;
}

function marksIn(lines: SourceLine[], path: string): (string | undefined)[] {
  const kind = fileKindOf(path);
  const isSetting = kind !== undefined && !isProgram(kind);
  const standing = lazy(() => lines.flatMap(({ kind, text }) => (kind === "context" ? text : [])).join("\n"));
  return lines.map((line, index) => {
    if (line.kind === "context" || LOOPBACK.test(line.code)) return undefined;
    const { code, bare } = line;
    const around = lazy(() =>
      lines
        .slice(Math.max(0, index - 5), index + 1)
        .map((each) => each.code)
        .join("\n"),
    );
    const found = CODE().exec(bare);
    const mark = found ? code.slice(found.index, found.index + found[0].length) : SETTING().exec(code)?.[0];
    if (mark !== undefined) return mark.trim().replace(/\($|(?<=\([\w.]+)$/, (open) => `${open})`);
    const set = switchIn(line, isSetting, around);
    if (!set) return isSetting ? insecureOption(code) : undefined;
    // A WebSocket server in Go has an option of the same name, which is about origins.
    if (around().includes(".AcceptOptions{")) return undefined;
    // An option that the file already obeys only reaches one more call.
    return !set.isOption ? set.text : standing().includes(set.text) ? undefined : OPTION + set.text;
  });
}

function insecureOption(line: string): string | undefined {
  for (const { words } of shellCommands(line)) {
    // In a Dockerfile or a workflow, a keyword stands before the program.
    const start = words.slice(0, 4).findIndex((word) => COMMANDS.has(word));
    const options = COMMANDS.get(words[start] ?? "") ?? [];
    const given = words
      .slice(start + 1)
      .flatMap((word) => (/^-[a-zA-Z]{2,8}$/.test(word) ? word.replace(/\w/g, " -$&").split(" ") : word));
    const option = options.find((each) => given.includes(each));
    if (option !== undefined) return `${words[start]} ${option}`;
  }
  return undefined;
}
