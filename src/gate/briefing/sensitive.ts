/** Words of a path that mark code in which a small mistake is costly. Words with everyday senses are left out. */
const AREAS = {
  authentication:
    "auth authn authenticate authentication authenticator oauth oauth2 oidc saml sso jwt login signin mfa totp password passwords",
  "access control": "authz authorize authorization permission permissions acl rbac csrf cors sandbox security",
  "secrets or cryptography": "secret secrets credential credentials crypto encrypt encryption decrypt keychain tls",
  payments: "billing payment payments payout payouts invoice invoices refund refunds stripe",
};

const AREA_OF = new Map(Object.entries(AREAS).flatMap(([area, list]) => list.split(" ").map((word) => [word, area])));
const ANY_WORD = new RegExp([...AREA_OF.keys()].join("|"), "i");

/** By its place, since a name such as `MigrationPanel` changes no database. */
const MIGRATION = /(?:^|\/)(?:migrations?|migrate|alembic|drizzle)\//i;

export function sensitiveAreaOf(path: string): string | undefined {
  if (MIGRATION.test(path)) return "database migration";
  if (!ANY_WORD.test(path)) return undefined;
  const words = path
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, " ")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return words.map((word) => AREA_OF.get(word)).findLast(Boolean);
}
