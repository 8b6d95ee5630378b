import { knownAgents } from "../generated/shipped.ts";
import { quote } from "../base/text.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { nameMatcher } from "../base/globs.ts";
import type { RegistryFile } from "./parse.ts";

/** Each sign that a coding agent wrote this change. None means a person did. */
export function signsOfAgent(snapshot: Snapshot, registry: RegistryFile, attachesReceipt: boolean): string[] {
  const sign = (
    kind: keyof typeof knownAgents,
    values: readonly (string | null | undefined)[],
    wording: string,
  ): string[] => {
    const patterns = [...knownAgents[kind], ...(registry.agents?.[kind] ?? [])];
    const matchers = patterns.map((pattern) => nameMatcher(pattern.toLowerCase() + (kind === "branches" ? "*" : "")));
    const found = values.find((value) => value && matchers.some((matches) => matches(value.toLowerCase())));
    return found ? [`${wording} ${quote(found, 80)}`] : [];
  };
  const messageLines = snapshot.commitMessages.flatMap((message) => message.split("\n").map((line) => line.trim()));
  return [
    ...sign("authors", [snapshot.pull?.author?.login], "its author is"),
    ...sign("branches", [snapshot.head.ref], "its branch is"),
    ...sign("trailers", messageLines, "a commit says"),
    ...sign("labels", snapshot.pull?.labels ?? [], "it has had the label"),
    ...(attachesReceipt ? ["it attaches a receipt"] : []),
    ...(snapshot.assumeAgent ? ["the command assumes so"] : []),
  ];
}
