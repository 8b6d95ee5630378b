import * as core from "@actions/core";
import { visible } from "../base/text.ts";

/** The runner obeys `::` at the start of a line and `##[` anywhere in one. */
function inert(line: string): string {
  return visible(line)
    .replace(/^([\s\u0085]*):(?=:)/, "$1: ")
    .replaceAll("##[", "## [");
}

/** Everything that the Action prints goes through here, since any message may hold text from a PR. */
export const log = {
  info: (text: string): void => core.info(text.split("\n").map(inert).join("\n")),
  warning: (message: string): void => core.warning(inert(message)),
  error: (message: string): void => core.error(inert(message)),
};
