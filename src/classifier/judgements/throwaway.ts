import type { Pattern } from "../patterns.ts";
import type { Site } from "../source.ts";
import { functionsAround, asPhrase } from "./scope.ts";

const TEST_MARK = /#\[(?:cfg\((?:all\()?test|(?:\w+::)?test\b)|@Test\b|\[(?:Fact|Test|TestMethod|Theory)\]|@pytest\./;

/** A test that lives in a file of shipped code. */
function isInlineTest({ source, row }: Site): boolean {
  if (functionsAround(source, row).some(({ name }) => /^(?:test|self ?test|smoke|mock)\b/.test(asPhrase(name))))
    return true;
  if (source.ancestors(row).some((above) => TEST_MARK.test(source.between(above - 2, above)))) return true;
  // A test module can be longer than `ancestors` reaches. By convention it ends the file.
  const module =
    source.kind.language === "rust" ? source.find(/^#\[cfg\(.*test.*\n(?:#.*\n)*(?:pub\S* )?mod \w+ \{/m) : null;
  if (!module) return false;
  const first = source.rowAt(module.index);
  return first < row && source.text.indexOf("}", first) > row;
}

/** A command that a CI job sends to a machine which outlives the job. */
function isDeployment({ source, row, column }: Site): boolean {
  return (
    /\bssh\s.*(?:@|\$)/.test(source.line(source.literalAt(row, column)?.row ?? row)) ||
    (source.keysAt(row, column).endsWith(".with.script") && /uses:.*ssh/.test(source.between(row - 60, row)))
  );
}

/** Whatever is started here ends with a test or with a CI job. */
export function isThrowaway(site: Site, pattern: Pattern): boolean {
  if (site.source.kind.format !== "ci") return isInlineTest(site);
  return !pattern.languages?.includes("ci") && !isDeployment(site);
}
