import type { Random } from "./random.ts";

interface Words {
  verb: string;
  a: string;
  b: string;
  A: string;
  B: string;
  n: number;
}

type Template = (words: Words) => string;

export interface Language {
  /** Its share of the files, in hundredths. */
  share: number;
  path: (area: string, name: string) => string;
  header: string;
  /** Blocks that may follow one another in any order. */
  blocks: Template[];
  /** Looks like something that keeps running and is not, so a classifier cannot dismiss the file by a keyword. */
  lookAlike?: Template;
}

export const typescript: Language = {
  share: 32,
  path: (area, name) => `packages/${area}/src/${name}.ts`,
  header: `import { logger } from "./logger";\nimport type { Store } from "./store";\n`,
  blocks: [
    ({ verb, a, b, A, B, n }) => `/** Returns the ${a}s of one ${b}, newest first. */
export async function ${verb}${A}s${n}(store: Store, ${b}Id: string): Promise<${A}[]> {
  const rows = await store.query<${A}>("select * from ${a}s where ${b}_id = $1 limit ${n}", [${b}Id]);
  if (rows.length === 0) {
    logger.debug(\`no ${a}s for \${${b}Id}\`);
    throw new Missing${B}Error(${b}Id);
  }
  return rows.filter((row) => !row.archived).sort((x, y) => y.updatedAt - x.updatedAt);
}`,
    ({ a, b, A, B, n }) => `export interface ${A}${B}Options${n} {
  ${a}Id: string;
  /** At most ${n}. */
  max${B}s?: number;
  on${B}?: (${b}: ${B}) => void;
}`,
    ({ verb, a, b, A, B, n }) => `export function ${verb}${A}By${B}(items: readonly ${A}[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const ${a} of items) {
    // Drafts do not count towards the ${b}.
    if (/^draft-\\d+$/.test(${a}.id)) continue;
    totals.set(${a}.${b}, (totals.get(${a}.${b}) ?? 0) + ${a}.amount * ${n});
  }
  return totals;
}`,
  ],
  lookAlike: ({ verb, A, n }) => `// The nightly cron job used to do this with setInterval.
export async function ${verb}All${A}s(next: () => Promise<${A} | null>): Promise<void> {
  while (true) {
    if ((await next()) === null) break;
    await new Promise((resolve) => setTimeout(resolve, ${n}));
  }
}`,
};

export const languages: Language[] = [
  typescript,
  {
    share: 10,
    path: (area, name) => `packages/${area}/test/${name}.test.ts`,
    header: `import { expect, test } from "vitest";\n`,
    blocks: [
      ({ verb, a, b, A, n }) => `test("can ${verb} ${n} ${a}s of one ${b}", async () => {
  const store = await seed({ ${a}s: ${n}, ${b}: "first" });
  const result = await ${verb}${A}s(store, "first");
  expect(result).toHaveLength(${n});
  expect(result[0]).toMatchObject({ ${b}: "first", archived: false });
});`,
    ],
  },
  {
    share: 18,
    path: (area, name) => `services/${area}/${name}.py`,
    header: `import logging\nfrom dataclasses import dataclass\n\nlog = logging.getLogger(__name__)\n`,
    blocks: [
      ({ verb, a, b, A, n }) => `def ${verb}_${a}s(session, ${b}_id: int, limit: int = ${n}) -> list[${A}]:
    """Return the ${a}s that belong to one ${b}."""
    rows = session.query(${A}).filter_by(${b}_id=${b}_id).limit(limit).all()
    if not rows:
        log.info("no ${a}s for %s", ${b}_id)
    return [row for row in rows if not row.archived]`,
      ({ a, b, A, B, n }) => `@dataclass(frozen=True)
class ${A}${B}:
    ${a}_id: int
    limit: int = ${n}

    def describe(self) -> str:
        return f"{self.${a}_id}: at most {self.limit} ${b}s"`,
    ],
    lookAlike: ({ verb, a }) => `def ${verb}_${a}_file(path):
    # Not a daemon: the schedule is the caller's.
    with open(path, "rb") as stream:
        while True:
            chunk = stream.read(65536)
            if not chunk:
                return
            yield chunk`,
  },
  {
    share: 12,
    path: (area, name) => `internal/${area}/${name}.go`,
    header: `package store\n\nimport (\n\t"context"\n\t"fmt"\n)\n`,
    blocks: [
      ({ verb, a, b, A, n }) => `// ${verb}${A} reads the ${a} of one ${b}.
func (s *Store) ${verb}${A}(ctx context.Context, ${b}ID string) (*${A}, error) {
\tvar out ${A}
\tif err := s.db.GetContext(ctx, &out, \`select * from ${a}s where ${b}_id = ? limit ${n}\`, ${b}ID); err != nil {
\t\treturn nil, fmt.Errorf("${verb} ${a}: %w", err)
\t}
\treturn &out, nil
}`,
    ],
    lookAlike: ({ verb, A }) => `func ${verb}${A}Pages(next func() (bool, error)) error {
\tfor {
\t\tif more, err := next(); err != nil || !more {
\t\t\treturn err
\t\t}
\t}
}`,
  },
  {
    share: 6,
    path: (area, name) => `crates/${area}/src/${name}.rs`,
    header: `use std::collections::HashMap;\n`,
    blocks: [
      ({ verb, a, b, A, n }) => `/// Totals the first ${n} ${a}s by ${b}.
pub fn ${verb}_${a}s<'a>(items: &'a [${A}]) -> HashMap<&'a str, u64> {
    let mut totals = HashMap::new();
    for item in items.iter().take(${n}) {
        *totals.entry(item.${b}.as_str()).or_default() += item.amount;
    }
    totals
}`,
    ],
  },
  {
    share: 3,
    path: (area, name) => `scripts/${area}/${name}.sh`,
    header: `#!/usr/bin/env bash\nset -euo pipefail\n`,
    blocks: [
      ({ verb, a, b, n }) => `${verb}_${a}s() {
  for file in "$1"/${a}-*.csv; do
    grep -v '^#' "$file" | head -n ${n} >>"\${TMPDIR:-/tmp}/${b}.csv"
  done
}`,
    ],
    lookAlike: ({ a }) => `systemctl is-active --quiet ${a}.service || echo "${a} is not running" >&2`,
  },
  {
    share: 7,
    path: (area, name) => `config/${area}/${name}.yml`,
    header: "# Limits by region.\n",
    blocks: [({ a, b, n }) => `- name: ${a}-${b}\n  limit: ${n}\n  labels:\n    owner: ${b}\n    tier: "${n % 3}"`],
  },
  {
    share: 3,
    path: (area, name) => `migrations/${area}/${name}.sql`,
    header: "-- Forward migration.\n",
    blocks: [({ a, b, n }) => `alter table ${a}s add column ${b}_${n} text;\ncreate index on ${a}s (${b}_${n});`],
  },
  {
    share: 9,
    path: (area, name) => `docs/${area}/${name}.md`,
    header: "# Guide\n",
    blocks: [
      ({ verb, a, b, A, n }) => `## ${A} limits

Each ${b} may hold ${n} ${a}s. Call \`${verb}${A}s\` to see how many are left, and read the
[${b} guide](../${b}.md) before you raise the limit.`,
    ],
    lookAlike: ({ a }) => `\`\`\`sh\nnohup ./${a}-server --listen :8080 &\n\`\`\``,
  },
];

const capital = (word: string): string => word[0]!.toUpperCase() + word.slice(1);

export function block(random: Random, { blocks, lookAlike }: Language): string {
  const [a, b] = [random.noun(), random.noun()];
  const template = lookAlike && random.next() < 0.05 ? lookAlike : random.pick(blocks);
  return template({ verb: random.verb(), a, b, A: capital(a), B: capital(b), n: random.between(2, 999) });
}

export const sourceFile = ({ header }: Language, blocks: string[]): string => `${header}\n${blocks.join("\n\n")}\n`;

export const oneLine = (code: string): string => code.replace(/\/\/ .*/g, "").replace(/\s*\n\s*/g, " ");

/** About that many bytes, with each function on a line of its own. */
export function minified(random: Random, bytes: number): string {
  let text = "";
  while (text.length < bytes) text += `${oneLine(block(random, typescript))}\n`;
  return text;
}
