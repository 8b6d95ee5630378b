// What `init` proposes about who must approve.
import type { Exemption } from "../../generated/registry.ts";
import { isAddress } from "../../policy/code-owners.ts";
import { DEPENDABOT } from "../../policy/exemptions.ts";
import { codeOwnersOf, type Project } from "../project.ts";

export const EXEMPTIONS = {
  // A docs folder often holds a site's code too.
  docs: { name: "docs", paths: ["**/*.md", "**/*.rst", "**/*.adoc"] },
  bumps: { name: "patch bumps", authors: [DEPENDABOT], update: "patch" },
} satisfies Record<string, Exemption>;

export type Offer = keyof typeof EXEMPTIONS;

/** Whether all owners are logins, which is all that the workflow's token can resolve. Undefined where there are none. */
export function canResolveOwners(project: Project): boolean | undefined {
  const owned = codeOwnersOf(project)?.lines.filter(({ flaw, owners }) => !flaw && owners.length > 0) ?? [];
  const isLogin = (owner: string): boolean => !isAddress(owner) && !owner.includes("/");
  return owned.length === 0 ? undefined : owned.every(({ owners }) => owners.every(isLogin));
}
