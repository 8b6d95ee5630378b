import { getInput } from "@actions/core";
import { quote, UserError } from "../base/text.ts";
import { DEFAULT_REGISTRY_PATH } from "../policy/registry-names.ts";

export interface Inputs {
  token: string;
  registryPath: string;
  pullRequest: number | undefined;
  comment: "auto" | "always" | "never";
}

export type Mode = "enforce" | "observe";

function refuse(name: string, value: string, fix: string): never {
  throw new UserError(`The input ${quote(name)} is ${quote(value)}. ${fix}`);
}

/** The first choice is the default. */
function choice<T extends string>(name: string, choices: [T, ...T[]]): T {
  const value = getInput(name) || choices[0];
  const fix = `Use one of ${choices.map((each) => quote(each)).join(", ")}.`;
  return choices.find((each) => each === value.toLowerCase()) ?? refuse(name, value, fix);
}

export function readMode(): Mode {
  return choice("mode", ["enforce", "observe"]);
}

export function readInputs(): Inputs {
  const token = getInput("github-token");
  if (!/^[!-~]+$/.test(token)) {
    throw new UserError("The input `github-token` is empty or is not a token. Leave it out to use the workflow's.");
  }
  const registryPath = (getInput("registry") || DEFAULT_REGISTRY_PATH).replace(/^(?:\.\/)+/, "");
  if (/[\\\p{Cc}]|(?:^|\/)\.{0,2}(?:\/|$)/u.test(registryPath)) {
    refuse("registry", registryPath, "Give a file's path from the top of the repository, with forward slashes.");
  }
  const number = getInput("pull-request");
  if (number && !/^#?[1-9]\d{0,8}$/.test(number)) refuse("pull-request", number, "Give a PR's number.");
  return {
    token,
    registryPath,
    pullRequest: number ? Number(number.replace("#", "")) : undefined,
    comment: choice("comment", ["auto", "always", "never"]),
  };
}
