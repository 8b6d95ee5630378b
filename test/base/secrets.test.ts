import { expect, test } from "vitest";
import { withoutSecrets } from "../../src/base/secrets.ts";

const made = "a1B2".repeat(9);

test.each([
  [`fatal: unable to access 'https://x:${made}@h.test/r'`, "fatal: unable to access 'https://x:***@h.test/r'"],
  ["error: postgres://app:p@ss@db:5432/app refused", "error: postgres://app:***@db:5432/app refused"],
  [`error: bad credentials ghs_${made}`, "error: bad credentials ***"],
  [`> Authorization: Basic ${made}`, "> Authorization: ***"],
  [`E   headers = {'Authorization': 'Bearer ${made}'}`, "E   headers = {'Authorization': '***'}"],
  ["+ export DB_PASSWORD=plain && make", "+ export DB_PASSWORD=*** && make"],
  [`  AWS_SECRET_ACCESS_KEY: ${made}`, "  AWS_SECRET_ACCESS_KEY: ***"],
  [`{"apiKey": "letters", "page": 2}`, `{"apiKey": ***, "page": 2}`],
  [`Command failed: deploy --auth-token ${made} --prod`, "Command failed: deploy --auth-token *** --prod"],
  ["+ relay --api-key plain --port 80", "+ relay --api-key *** --port 80"],
  ["+ relay --db-password 'two words' up", "+ relay --db-password *** up"],
  [`GET https://h.test/a?sig=${made}&v=1`, "GET https://h.test/a?sig=***&v=1"],
  ["+ curl -s -u deploy:plain https://h.test", "+ curl -s -u deploy:*** https://h.test"],
  ["+ curl -fsSu deploy:plain h.test", "+ curl -fsSu deploy:*** h.test"],
  ["+ BILLING_KEY=plain ./pay", "+ BILLING_KEY=*** ./pay"],
  [made + made.slice(8), "***"],
])("%s", (line, masked) => expect(withoutSecrets(line)).toBe(masked));

test.each([
  "SyntaxError: Unexpected token: identifier",
  "error: Unexpected token '}' in src/token.ts:12:3",
  "src/password.ts:120:14: error: token == null",
  "curl -s h.test && date -u +%H:%M",
  "SORT_KEY=name",
  "error: --token is required",
  "usage: relay --token <value>",
  'relay --token "$TOKEN"',
  "psql --no-password -h db",
  "docker run -u 1000:1000 image",
  "FAIL authorization: rejects a stranger",
  "npm_config_cache_folder_setting is not set at http://localhost:3000/@me",
  `expected ${"0a".repeat(32)}`,
])("%s stays", (line) => expect(withoutSecrets(line)).toBe(line));
