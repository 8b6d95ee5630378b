import { knownAgents } from "../generated/shipped.ts";
import { unique } from "../base/collections.ts";
import { normalize, quote } from "../base/text.ts";
import type { Snapshot } from "../snapshot/types.ts";
import { nameMatcher } from "../base/globs.ts";
import { withoutBotSummaries } from "./bot-summaries.ts";
import { unquotedLines, withoutInlineCode } from "./description-lines.ts";
import type { RegistryFile } from "./parse.ts";

type Test = (value: string) => boolean;

/** Agents' names that people have too. */
const GIVEN_NAMES = ["claude", "devin", "jules", "kiro"];

const ACCOUNT = /<(?:\d+\+)?([^<>@]+)@users\.noreply\.github\.com>$/i;
const CREDIT = /^(?:co-authored|assisted)-by:(.*)/i;
const DISCLOSURE = /^(assisted|generated)-by:\s*(\p{L}.*)/iu;
const DENIAL = /^(?:no|none|nobody|n\/a|human)\b/i;
/** Some projects thank people with Assisted-by: "Ada Lovelace", "Ada <ada@example.com>", "ada on github". */
const PERSON = [
  /^\p{Lu}\p{Ll}[\p{L}'-]*(?: \p{Ll}{2,3}| \p{Lu}\.)*(?: \p{Lu}\p{Ll}[\p{L}'-]*)+$/u,
  /^[^<\d:]+<[^<>]+>$/,
  /^\S+ on github$/i,
];
/** An emoji, and then emphasis. */
const DECORATION = /^[^\p{L}\p{N}!-~]*[*_]*/u;

/** GitHub's subjects for a commit that accepts a reviewer's suggestion, and the agents that are credited in one as reviewers. */
const SUGGESTION = /^(?:Apply suggestions? from .*|Update \S+)$/;
const REVIEWER = /<175728472\+Copilot@|\+(?:claude|cursor|devin-ai-integration|amazon-q-developer)\[bot\]@/i;
/** It mends one alert at a person's click, from an account that Copilot's reviewer shares. */
const AUTOFIX = /^Copilot Autofix\b/i;

function anyOf(...lists: (readonly string[] | undefined)[]): Test {
  const matchers = lists.flatMap((patterns = []) => patterns.map((pattern) => nameMatcher(pattern.toLowerCase())));
  return (value) => {
    const lower = value.toLowerCase();
    return matchers.some((matches) => matches(lower));
  };
}

/** Each sign that a coding agent wrote this change. None means a person did. */
export function signsOfAgent(snapshot: Snapshot, registry: RegistryFile, attachesReceipt: boolean): string[] {
  const { pull, head, body, commitMessages, commits = [] } = snapshot;
  const own = registry.agents ?? {};
  const commitAuthors = unique(commits.map(({ author }) => author));

  const isLogin = anyOf(knownAgents.authors, own.authors);
  const isListed = anyOf(knownAgents.commit_authors, own.commit_authors);
  const isAgent: Test = (who) => {
    const accounts = [ACCOUNT.exec(who)?.[1], /^\S+\[bot\]/.exec(who)?.[0]];
    return isListed(who) || (!AUTOFIX.test(who) && accounts.some((login) => login && isLogin(login)));
  };
  const isKnownLine = anyOf(knownAgents.trailers, knownAgents.descriptions);
  const isMark: Test = (line) => {
    const bare = withoutInlineCode(line).replace(DECORATION, "");
    const credited = CREDIT.exec(bare)?.[1]?.trim();
    return isKnownLine(bare) || disclosesTool(bare) || (!!credited && isAgent(credited));
  };
  const markOr = (patterns: string[] | undefined): Test => {
    const isOwn = anyOf(patterns);
    return (line) => isOwn(line) || isMark(line);
  };

  const firstNames = [pull?.author?.login, ...commitAuthors].map((name) => name?.toLowerCase().split(/[ -]/, 1)[0]);
  const namesakes = GIVEN_NAMES.filter((name) => firstNames.includes(name)).map((name) => `${name}/`);
  const prefixes = [...knownAgents.branches.filter((prefix) => !namesakes.includes(prefix)), ...(own.branches ?? [])];
  const descriptionLines = (text: string | null): string[] => unquotedLines(normalize(withoutBotSummaries(text ?? "")));
  const earlier = (pull?.bodyVersions ?? []).map((version) => version.body).filter((text) => text !== body);

  const sign = (wording: string, values: readonly (string | null | undefined)[], test: Test): string[] => {
    const found = unique(values).find((value) => value && test(value));
    return found ? [`${wording} ${quote(found, 80)}`] : [];
  };
  const described = sign("its description says", descriptionLines(body), markOr(own.descriptions));
  return [
    ...sign("its author is", [pull?.author?.login], isLogin),
    ...sign("its branch is", [head.ref], anyOf(prefixes.map((prefix) => `${prefix}*`))),
    ...sign("a commit is by", commitAuthors, isAgent),
    ...sign("a commit says", commitMessages.flatMap(messageLines), markOr(own.trailers)),
    ...(described.length > 0
      ? described
      : sign("its description has said", earlier.flatMap(descriptionLines), markOr(own.descriptions))),
    ...sign("it has had the label", pull?.labels ?? [], anyOf(knownAgents.labels, own.labels)),
    ...(attachesReceipt ? ["it attaches a receipt"] : []),
    ...(snapshot.assumeAgent ? ["the command assumes so"] : []),
  ];
}

/** Taking a reviewer's suggestion leaves the change the person's own. */
function messageLines(message: string): string[] {
  const lines = message.split("\n").map((line) => line.trim());
  return SUGGESTION.test(lines[0] ?? "") ? lines.filter((line) => !REVIEWER.test(line)) : lines;
}

/** These two trailers may name any tool or model, so it is what they must not name that is known. */
function disclosesTool(line: string): boolean {
  const [, verb, named] = DISCLOSURE.exec(line) ?? [];
  if (!named || DENIAL.test(named)) return false;
  return verb?.toLowerCase() === "generated" || named.includes(" via ") || !PERSON.some((form) => form.test(named));
}
