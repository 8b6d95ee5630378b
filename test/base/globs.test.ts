import fc from "fast-check";
import { minimatch } from "minimatch";
import { expect, test } from "vitest";
import { globFlaw, nameMatcher, pathMatcher } from "../../src/base/globs.ts";
import { PathIndex } from "../../src/base/path-index.ts";

test.each([
  [["**"], ".github/x.yml", true],
  [["src/**", "!src/**/*.md"], "src/a/b.md", false],
  [["!src/**/*.md", "src/**"], "src/b.md", false],
  [["src/**", "!src/**/*.md"], "src/b.ts", true],
  [["src/**"], "Src/a", false],
  [["vendor/lib/**"], "vendor/lib", true],
  [["**", "!**/test/**"], "bin/test", true],
  [["src/"], "src/a/b", true],
  [["./src"], "src/a", true],
  [["src"], "src2/a", false],
  [["/src/*.{ts,js}"], "src/a.js", true],
  [["*.md"], "docs/a.md", false],
  [["**/*.md"], "a.md", true],
  [["**/Makefile"], "Makefile", true],
  [["app/(shop)/[id]/**"], "app/(shop)/[id]/page.tsx", true],
  [["v[12]/*"], "v2/a", true],
  [["café/**"], "cafe\u0301/a", true],
  [["src/*"], "src/line\nend", true],
  [["**.js"], "src/a.js", true],
  [["**.js"], "a.js", true],
  [["**.js"], "src/a.json", false],
  [["docs/**.md"], "docs/a/b.md", true],
  [["docs**"], "docs-old/a/b", true],
  [["src/a**.ts"], "src/ab/c.ts", true],
  [["**/*.jsx?"], "src/a.js", true],
  [["**/*.jsx?"], "src/a.jsx", true],
  [["./pkg/..."], "pkg/a/b.go", true],
  [["**/*.{js, ts}"], "a.ts", true],
  [["#notes/*"], "#notes/a", true],
  [[`${"*a".repeat(30)}*b*`], "a".repeat(200), false],
])("%j against %j is %s", (globs, path, expected) => {
  expect([pathMatcher(globs)(path), new PathIndex([path]).matching(globs).length === 1]).toEqual([expected, expected]);
});

test.each([
  "^src/",
  "src/.*",
  "src/.+",
  "\\.js$",
  "src|lib",
  ":(glob)src/**",
  "re:src",
  "v[0-9]+/**",
  "src/**,lib/**",
  "*.js *.ts",
  "src\\lib",
])("%s is another tool's syntax, and is refused", (glob) => expect(globFlaw(glob)).toBeDefined());

test.each([".*", "**/.*", "src/.?*", "c++/**", "**/My Docs/**", "routes/$id.tsx", "**/*.{js,ts}", "{src/**,lib/**}"])(
  "%s is a glob",
  (glob) => expect(globFlaw(glob)).toBeUndefined(),
);

test("the shortcuts never disagree with minimatch, and an exclusion only ever subtracts", () => {
  const join = (parts: fc.Arbitrary<string>) =>
    fc.array(parts, { minLength: 1, maxLength: 4 }).map((all) => all.join("/"));
  const path = join(fc.constantFrom("a", "b", "ab", ".a", "a.md", "b.ts"));
  const glob = join(fc.constantFrom("a", "b", "*", "**", "*.md", "a*", "?", "{a,b}*", "[ab]", ".*")).filter((each) =>
    /[*?[]/.test(each),
  );
  fc.assert(
    fc.property(glob, glob, path, (wanted, unwanted, file) => {
      const [included, excluded] = [minimatch(file, wanted, { dot: true }), minimatch(file, unwanted, { dot: true })];
      fc.pre(wanted !== `${file}/**`);
      expect(pathMatcher([wanted])(file)).toBe(included);
      expect(new PathIndex([file]).matching([wanted])).toEqual(included ? [file] : []);
      expect(pathMatcher([wanted, `!${unwanted}`])(file)).toBe(included && !excluded);
    }),
    { seed: 7, numRuns: 3000 },
  );
});

test("in a name, * matches anything and nothing else is special", () => {
  const word = (letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 });
  fc.assert(
    fc.property(word(["a", "/", "(", "*"]), word(["a", "/", "("]), (pattern, name) => {
      expect(nameMatcher(pattern)(name)).toBe(
        new RegExp(`^${pattern.replaceAll("(", "\\(").replaceAll("*", ".*")}$`).test(name),
      );
    }),
    { seed: 7, numRuns: 3000 },
  );
});
