// Settings of a valid registry that do nothing, or that no PR could meet.
import type { Fault, Pointer } from "../base/schema-errors.ts";
import { quote, sameLogin } from "../base/text.ts";
import { isAddress } from "../policy/code-owners.ts";
import { conditionsOf, coversEveryPath } from "../policy/conditions.ts";
import { DEPENDABOT } from "../policy/exemptions.ts";
import type { RegistryFile, RuleDefinition } from "../policy/parse.ts";
import { demandsOf, loosenedRules } from "./safeguards/registry-rules.ts";

const MEANT_CODE_OWNERS = /^@?(?:code[-_ ]?)?owners?$/i;
/** Holding each rule against all the others takes too long past this many. */
const MOST_COMPARED = 200;

function when(holds: unknown, at: Pointer, message: string, fix: string): Fault[] {
  return holds ? [{ at, message, fix }] : [];
}

/** `own` is the file itself, and `whole` is it with what it extends. Its own entries come first in every list. Where the shared file is not at hand, whatever that could give a meaning to is passed over. */
export function idleSettings(own: RegistryFile, whole = own.extends === undefined ? own : undefined): Fault[] {
  const required = new Set(whole?.rules?.flatMap(({ require = [] }) => require));
  return [
    ...(own.rules ?? []).flatMap((rule, index) => {
      const faults = idleInRule(rule, ["rules", index], whole);
      return faults.length > 0 ? faults : hiddenRule(rule, index, whole ?? own);
    }),
    ...Object.keys(own.checks ?? {}).flatMap((id) =>
      when(
        whole && !required.has(id),
        ["checks", id],
        `No rule requires the check ${quote(id)}.`,
        "Add it to a rule's `require`, or remove it.",
      ),
    ),
    ...(own.self_promotion ?? []).flatMap((login, index) =>
      when(
        /[/[]/.test(login),
        ["self_promotion", index],
        `${quote(login)} is no person, and only people can promote.`,
        "List their logins.",
      ),
    ),
    ...when(
      own.exempt && whole?.approvals === 0 && !whole.code_owners,
      ["exempt"],
      "`exempt` has nothing to set aside: no approval is asked of every PR, and `code_owners` is off.",
      "To let an author past a rule, give the rule `except_authors`.",
    ),
    ...(own.exempt ?? []).flatMap(({ paths, authors, update }, index) => [
      ...when(
        update && authors && !authors.some((login) => sameLogin(login, DEPENDABOT)),
        ["exempt", index, "authors"],
        "`update` is read from Dependabot's commits, so no PR by these authors can fit.",
        `Name ${quote(DEPENDABOT)}.`,
      ),
      ...(update ? [] : idleAuthors(authors, ["exempt", index, "authors"])),
      ...when(
        paths?.join() === "**" && !authors && !update,
        ["exempt", index],
        "Every PR fits this entry.",
        "Write `approvals: 0` if that is meant.",
      ),
    ]),
  ];
}

function idleAuthors(logins: readonly string[] = [], at: Pointer): Fault[] {
  return logins.flatMap((login, index) => [
    ...when(
      /^(?:dependabot|renovate|github-actions)$/i.test(login),
      [...at, index],
      `${quote(login)} opens no PRs.`,
      `Did you mean ${quote(`${login}[bot]`)}?`,
    ),
    ...when(
      /[/*]/.test(login),
      [...at, index],
      `${quote(login)} is no login, so it matches no author.`,
      "List each login.",
    ),
  ]);
}

function idleInRule(rule: RuleDefinition, at: Pointer, whole?: RegistryFile): Fault[] {
  const { approvals, approvers = [], block, except_authors: excepted = [] } = rule;
  const { authors, ...others } = conditionsOf(rule);
  const usual = whole?.approvals ?? 1;
  const lowers = approvals !== undefined && (approvals === 0 || (approvals <= usual && whole && !whole.exempt));
  return [
    ...when(
      lowers,
      [...at, "approvals"],
      `A rule can only raise the approvals, so ${quote(`approvals: ${approvals}`)} does nothing beside the ${usual} that every PR needs.`,
      approvals === 0 ? "To let such PRs through without an approval, use `exempt`." : "Raise it, or remove it.",
    ),
    ...when(
      !lowers && demandsOf(rule).length === 0,
      at,
      "This rule asks for nothing.",
      "Give it `require`, `evidence`, `risk`, `approvals`, `approvers` or `block`.",
    ),
    ...when(
      rule.paths.join() === "*",
      [...at, "paths"],
      "`*` matches only the files at the root, so a PR that changes none of them escapes the rule.",
      "For every path, write `**`.",
    ),
    ...approvers.flatMap((name, index) => [
      ...when(
        MEANT_CODE_OWNERS.test(name),
        [...at, "approvers", index],
        `${quote(name)} is taken for someone's login.`,
        "For the owners in CODEOWNERS, set `code_owners: true` at the top.",
      ),
      ...when(
        name.endsWith("[bot]") || name.includes("*") || isAddress(name),
        [...at, "approvers", index],
        `No approval that counts can come from ${quote(name)}.`,
        "Name a person's login, or an `org/team`.",
      ),
    ]),
    ...idleAuthors(excepted, [...at, "except_authors"]),
    ...when(
      authors?.every((login) => excepted.some((other) => sameLogin(login, other))),
      [...at, "except_authors"],
      "The rule excepts every author that it is for.",
      "Keep `when.authors` or `except_authors`.",
    ),
    ...when(
      block !== undefined &&
        coversEveryPath(rule) &&
        !authors &&
        Object.keys(others).length === 0 &&
        excepted.length === 0,
      [...at, "block"],
      "This rule blocks every PR.",
      "Give it a `when`, or narrower `paths`.",
    ),
  ];
}

/** Of two rules that say the same, only the later is hidden. */
function hiddenRule(rule: RuleDefinition, index: number, { rules = [], version }: RegistryFile): Fault[] {
  if (rules.length > MOST_COMPARED) return [];
  const covers = (wide: RuleDefinition, narrow: RuleDefinition): boolean =>
    loosenedRules({ version, rules: [narrow] }, { version, approvals: 0, rules: [wide] }).length === 0;
  const hider = rules.find(
    (other, position) => position !== index && covers(other, rule) && (position < index || !covers(rule, other)),
  );
  return when(
    hider,
    ["rules", index],
    `This rule adds nothing to the rule ${quote(hider?.name ?? hider?.paths.join(", ") ?? "")}, which asks the same or more of its paths.`,
    "Rules add up, and none replaces another. To ask less here, exclude these paths from that rule with `!`, or use `exempt`.",
  );
}
