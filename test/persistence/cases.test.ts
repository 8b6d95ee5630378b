import { expect, test } from "vitest";
import { persistenceFindings } from "../../src/rules/persistence/findings.ts";
import { cases, changeOfCase } from "./cases.ts";

/** What is wrong with the findings for a case. */
function faultsOf({ category, path, files, says, omits, notes, items }) {
  const findings = persistenceFindings(changeOfCase(files), null);
  const own = findings.filter((finding) => finding.path === path).map(({ code }) => code.split("/")[1]);
  const shown = findings.filter(({ severity }) => severity !== "note");
  const noted = findings.filter(({ severity }) => severity === "note");
  const text = shown.map(({ message, fix }) => `${message} ${fix}`).join("\n");
  const faults = [
    (category === "nothing" ? own.length > 0 : !own.includes(category)) && `finds ${own.join() || "nothing"}`,
    items !== undefined && shown.length !== items && `has ${shown.length} items`,
    ...says.map((words) => !text.includes(words) && `does not say ${words}`),
    ...notes.map((words) => !noted.some(({ message }) => message.includes(words)) && `does not note ${words}`),
    ...omits.map((words) => text.includes(words) && `says ${words}`),
  ].filter(Boolean);
  return faults.length > 0 ? [...faults, text, files[0].patch] : [];
}

test.each(cases)("$category in $path: $title", (each) => {
  expect(faultsOf(each)).toEqual([]);
});

test("there are as many look-alikes as positives", () => {
  const lookAlikes = cases.filter(({ category }) => category === "nothing");
  expect(lookAlikes.length).toBeGreaterThanOrEqual(cases.length - lookAlikes.length);
});

const REMARKS = [
  [/\.(?:py|sh|rb|ya?ml|toml|ps1)$/, "  # a remark"],
  [/\.(?:[jt]s|go|rs|java|kt|cs|swift|c)$/, " // a remark"],
];
/** There, the end of a line may be inside a string. */
const RUNS_ON = /<<|"""|`|'{3}|\\\n|: [|>]|#!|@["']|r#/;

test("a remark at the end of every line changes no finding", () => {
  const remarkOf = ({ path, head }) => !RUNS_ON.test(head) && REMARKS.find(([name]) => name.test(path))?.[1];
  const codesOf = (files) =>
    persistenceFindings(changeOfCase(files), null).map(({ code, severity }) => code + severity);
  const plain = cases.filter(({ files }) => files.every(remarkOf));
  expect(plain.length).toBeGreaterThan(cases.length / 2);
  const changed = plain.filter(({ files }) => {
    const remarked = files.map((file) => {
      const mark = (text) => text.replace(/^(?!@@).*\S.+$/gm, `$&${remarkOf(file)}`);
      return { ...file, head: mark(file.head), patch: mark(file.patch) };
    });
    return String(codesOf(remarked)) !== String(codesOf(files));
  });
  expect(changed.map(({ title }) => title)).toEqual([]);
});
