// The literal settings in a file that is a program: `jest.config.js`, `conftest.py`, `build.gradle`. Nothing is run.
import { limits } from "../../base/limits.ts";
import type { ToolSetting } from "./setting-formats.ts";
import { sourceLines } from "./source-lines.ts";

const TOKEN = /"+|(?<![\w.])-?\d[\d._]*|[\w$]+(?:\.[\w$]+)*|=>|[=!<>]=+|\+=|\S|\n/g;
const LITERAL = /^(?:-?\d|(?:true|false)$)/i;
/** Calls that add to the setting that they are called on. */
const ADDS = /\.(?:append|extend|push|add|set)$/;

/** Each literal, under the names that lead to it: those before `:` or `=`, and those of the calls and blocks around it. */
export function settingsInCode(path: string, text: string): ToolSetting[] {
  const lines = sourceLines(
    text.split("\n").map((each, index) => ({ kind: "context", line: index + 1, text: each })),
    path.replace(/\.simplecov$/, ".rb"),
  );
  const [code, bare] = [lines.map((line) => line.code).join("\n"), lines.map((line) => line.bare).join("\n")];
  const tokens = [...bare.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    token,
    string: token.startsWith('"')
      ? code.slice(index, index + token.length).replace(/^[rf]?["'`]+|["'`]+$/g, "")
      : undefined,
  }));
  const settings: ToolSetting[] = [];
  const open: string[][] = [];
  let names: string[] = [];
  tokens.forEach(({ token, string }, index) => {
    const [previous = "\n", next = ""] = [tokens[index - 1]?.token, tokens[index + 1]?.token];
    const isName = string !== undefined || /^[A-Za-z_$]/.test(token);
    const isKey = /^(?:=|\+=)$/.test(next) || (next === ":" && previous !== "?");
    if (isName && isKey) names = [...names.slice(0, 3), string ?? token];
    else if (string !== undefined || LITERAL.test(token))
      settings.push({ key: [...open.slice(0, limits.nesting).flat(), ...names], value: string ?? token });
    else if (
      isName &&
      names.length === 0 &&
      (/^[({"\d]/.test(next) ||
        (previous === "\n" && /^[\w:]/.test(next) && !/^(?:const|let|var|val|export|return|if)$/.test(token)))
    )
      names = [token.replace(ADDS, "")];
    else if (/^[([{]$/.test(token)) {
      open.push(names);
      names = [];
    } else if (/^[)\]}]$/.test(token)) {
      // `named("test") { … }` and `a ? [b] : [c]` go on under the same name.
      const closed = open.pop() ?? [];
      names = /^[{:]$/.test(next) ? closed : [];
    } else if (/^[,;]$/.test(token) || (token === "\n" && !/^[:=?]$/.test(previous) && !/^[:?]$/.test(next)))
      names = [];
  });
  return settings;
}
