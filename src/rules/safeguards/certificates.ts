import { unique } from "../../base/collections.ts";
import { shellCommands } from "../../base/shell.ts";
import { quoteSome } from "../../base/text.ts";
import { isProgram, fileKindOf } from "../../classifier/file-kinds.ts";
import { finding } from "../../findings/finding.ts";
import { certificateData, certificateKeywords } from "../../generated/safeguards.ts";
import type { Change } from "../../policy/change.ts";
import { newMarkedLines, type LineKind } from "./marked-lines.ts";
import { anyPattern, lazy } from "./patterns.ts";
import type { Signal } from "./signal.ts";
import type { SourceLine } from "./source-lines.ts";

const COMMANDS = new Map(Object.entries(certificateData.commands));
const [CODE, SETTING] = [anyPattern(certificateData.code), anyPattern(certificateData.settings)];
const hint = lazy(() => {
  const options = [...COMMANDS.values()].flat().filter((option) => option.length > 2);
  const patterns = [...certificateData.code, ...certificateData.settings].map((each) =>
    each.replace(/^\^\\s\*(?:-\?\\s\*)?/, ""),
  );
  return new RegExp([...patterns, ...options, String.raw`\bcurl\b.{0,300} -\w{0,8}k`].join("|"), "m");
});
const KEYWORD = anyPattern(certificateKeywords, "gi");
const TEST_SETTINGS = /(?:^|\/)(?:playwright|cypress|jest|vitest|karma|wdio)[\w.-]*\.conf(?:ig)?\.\w+$|\.feature$/;
const LOOPBACK = /\blocalhost\b|\b127\.0\.0\.1\b|\(localdb\)/i;

const UNCHECKED: LineKind = {
  isAbout: (path) => fileKindOf(path) !== undefined && !TEST_SETTINGS.test(path),
  isHinted,
  marksIn,
};

export function certificateFindings(change: Change): Signal[] {
  return newMarkedLines(change, UNCHECKED).map((lines) => {
    const marks = unique(lines.map(({ mark }) => mark));
    const [{ path, line } = { path: "", line: 1 }] = lines;
    return finding("safeguard/certificate-check", `Turns certificate checks off with ${quoteSome(marks)}.`, {
      path,
      line,
    });
  });
}

function isHinted(text: string): boolean {
  let end = -1;
  for (const { index } of text.matchAll(KEYWORD())) {
    if (index < end) continue;
    end = text.includes("\n", index) ? text.indexOf("\n", index) : text.length;
    if (hint().test(text.slice(text.lastIndexOf("\n", index) + 1, end))) return true;
  }
  return false;
}

function marksIn(lines: SourceLine[], path: string): (string | undefined)[] {
  const kind = fileKindOf(path);
  return lines.map(({ code, bare, kind: change }, index) => {
    if (change === "context" || LOOPBACK.test(code)) return undefined;
    // A WebSocket server in Go has an option of the same name, which is about origins.
    if (lines.slice(Math.max(0, index - 5), index + 1).some(({ text }) => text.includes(".AcceptOptions{")))
      return undefined;
    const found = CODE().exec(bare);
    const mark = found ? code.slice(found.index, found.index + found[0].length) : SETTING().exec(code)?.[0];
    return (
      mark?.trim().replace(/\($|(?<=\(\w+)$/, (open) => `${open})`) ??
      (kind && !isProgram(kind) ? insecureOption(code) : undefined)
    );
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
