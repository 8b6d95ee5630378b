// The repository's PR template. What a description has only kept from it is a prompt, and nothing that its author said.
import { unreadableFinding, type Finding } from "../findings/finding.ts";
import type { Change } from "../policy/change.ts";
import { parseMarkdown } from "./markdown.ts";
import { splitSections } from "./sections.ts";

const NAME = /^pull_request_template(?:\.(?:md|txt))?$/i;
const ROOT_NAMES = ["pull_request_template.md", "PULL_REQUEST_TEMPLATE.md"];
const MOST_TEMPLATES = 20;

/** The lines under the templates' headings. */
export function templatePrompts({ read }: Change): { prompts: Set<string>; findings: Finding[] } {
  const findings: Finding[] = [];
  const textOf = (kind: "file" | "folder", path: string): string => {
    const content = read.optional({ kind, side: "base", path });
    if (content.state === "unreadable" && content.cause === "source")
      findings.push(unreadableFinding("input/unreadable", path, content));
    return content.state === "text" ? content.text : "";
  };
  const pathsIn = (folder: string, name: RegExp): string[] =>
    textOf("folder", folder)
      .split("\n")
      .filter((each) => name.test(each))
      .map((each) => `${folder}/${each}`);

  // A name with no extension may be a folder of templates.
  const paths = [".github", "docs"]
    .flatMap((folder) => pathsIn(folder, NAME))
    .flatMap((path) => [path, ...(/template$/i.test(path) ? pathsIn(path, /\.md$/i) : [])]);
  const prompts = [...ROOT_NAMES, ...paths.slice(0, MOST_TEMPLATES)]
    .flatMap((path) => splitSections(parseMarkdown(textOf("file", path)).lines))
    .flatMap(({ lines }) => lines.map(({ text }) => text.trim()));
  return { prompts: new Set(prompts), findings };
}
