import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { shellCommands } from "../../src/base/shell.ts";

const lines = (script) => shellCommands(script).map(({ words }) => words.join(" "));
const find = (script, program) => shellCommands(script).find(({ words }) => words[0] === program);

describe("the commands of a script", () => {
  it.each([
    ["a 1; b && c || d | e & f", ["a 1", "b", "c", "d", "e", "f"]],
    ["a \\\n  --flag \\\r\n  x\r\nb", ["a --flag x", "b"]],
    ["dotnet test `\n  --no-build", ["dotnet test --no-build"]],
    ["\uFEFFa # b; c\n# d\ne#f", ["a", "e#f"]],
    [`echo "a; b" 'c && d' e\\ f "it's"`, ["echo a; b c && d e f it's"]],
    ['echo "one\ntwo"\nb', ["echo one\ntwo", "b"]],
    ["cat <<EOF > f\nrm -rf x\nEOF\nb", ["cat", "b"]],
    ["cat <<-'A' <<B\n\tit's\n\tA\nx\nB\nb <<< word\nc", ["cat", "b", "c"]],
    ["a 2>&1 >log &>/dev/null", ["a"]],
    ["a ${{ x && 'y' || 'z' }} b", ["a ${{ x && 'y' || 'z' }} b"]],
    ['a "$(b "c)" | d)" `e` <(f)', ["b c)", "d", "e", "f", 'a $(b "c)" | d) `e` <(f)']],
    ["if a; then b; elif c; then d; else e; fi; f", ["a", "b", "c", "d", "e", "f"]],
    ["for x in $(a) y; do b; done; while c\ndo d; done < list", ["a", "b", "c", "d"]],
    ["for ((i = 0; i < 3; i++)); do a; done; ((n++)); b $((1 << 2))\nc", ["a", "b $((1 << 2))", "c"]],
    ["case $x in\n a|b) c ;;\n (*) d\n ;;\nesac\ne", ["c", "d", "e"]],
    ["f() {\n a\n}\nfunction g { b; }\nf", ["a", "b", "f"]],
    ["[[ -f a && ( b < c ) ]] && d", ["[[ -f a && ( b < c ) ]]", "d"]],
    ["list=(a b\n c)\nd", ["", "d"]],
    [String.raw`.\scripts\test.ps1`, [String.raw`.\scripts\test.ps1`]],
    ["a )\n} fi\nb", ["a", "b"]],
  ])("%j", (script, expected) => expect(lines(script)).toEqual(expected));

  it("keeps the text, line, expansions and redirections of each", () => {
    const [first, second] = shellCommands("# note\nCI=1 uv run pytest -k 'not $a' # why\n\nb \"$X\" 2>&1 > log");
    expect(first).toMatchObject({ text: "CI=1 uv run pytest -k 'not $a'", line: 2, expands: false, redirections: [] });
    expect(second).toMatchObject({ line: 4, expands: true });
    expect(second.redirections).toEqual([
      { operator: "2>&", target: "1" },
      { operator: ">", target: "log" },
    ]);
  });

  it.each([
    ["t", []],
    ["(a; { t; })", ["subshell", "group"]],
    ["if t; then a; fi", ["condition"]],
    ["! t", ["condition"]],
    ["for x in a; do if a; then t; fi; done", ["loop", "branch"]],
    ["x=$(t)", ["substitution"]],
    ["f() { t; }", ["function", "group"]],
  ])("knows what stands around a command in %j", (script, within) => expect(find(script, "t").within).toEqual(within));

  it("reads any text to its end", () => {
    const pieces =
      "if then fi for do done case esac function a ( ) (( { } [[ ]] $( ${ ${{ ` ' \" \\ \n ; ;; & | && << < ! =";
    const script = fc.array(fc.constantFrom(...pieces.split(" "), " "), { maxLength: 40 }).map((all) => all.join(""));
    fc.assert(
      fc.property(script, (text) => shellCommands(text).every((command) => text.includes(command.text))),
      { numRuns: 3000 },
    );
    for (const piece of ["( ", "$(", "if ", "{ ", "f() ", "! "])
      expect(lines(`a\n${piece.repeat(20_000)}`)[0]).toBe("a");
  });
});

describe("wrappers", () => {
  it.each([
    ["sudo -u ci -E ./t.sh", "./t.sh", ["sudo"]],
    ["uv run --group dev --frozen pytest -q", "pytest -q", ["uv run"]],
    ["uv run --python=3.12 -- pytest", "pytest", ["uv run"]],
    ["/usr/bin/env -u A B=1 timeout -k 5 10m nice -n 3 make test", "make test", ["env", "timeout", "nice"]],
    ["xvfb-run -a -s '-screen 0' npx -y -p x jest", "jest", ["xvfb-run", "npx"]],
    ["mise exec node@20 -- npm test", "npm test", ["mise exec"]],
    ["command -v jq", "command -v jq", []],
    ["env", "env", []],
    ["uv sync", "uv sync", []],
  ])("%s", (script, words, wrappers) =>
    expect(shellCommands(script)).toMatchObject([{ words: words.split(" "), wrappers }]),
  );

  it("gives a command its own variables, over those exported", () => {
    expect(find("export A=1 B=2; (export C=3); D=4; B='x y' env E=5 t", "t").env).toEqual({ A: "1", B: "x y", E: "5" });
  });
});

describe("the working folder", () => {
  it.each([
    ["cd web && t", "web"],
    ["cd a/; cd ../b/c; t", "b/c"],
    ["(cd web && t)", "web"],
    ["(cd web && a)\nt", "."],
    ["x=$(cd web && pwd); t", "."],
    ["{ cd web; }; t", "web"],
    ["cd web; a; cd -; t", "."],
    ["pushd a > /dev/null; pushd b; popd; t", "a"],
    ["f() { cd web; }; t", "."],
    ["cd a; uv run --directory api t", "a/api"],
    ["env -C api a; t", "."],
    ['cd a; cd "$(dirname "$0")/.."; t', '$(dirname "$0")/..'],
    ["cd $ROOT; cd web; t", "$ROOT/web"],
  ])("%j", (script, folder) => expect(find(script, "t").folder).toBe(folder));
});

describe("what joins commands", () => {
  it("is read across lines", () => {
    const joiners = shellCommands("a |\n b &&\n # why\n c ||\n d &\ne; f").map(({ joiner }) => joiner);
    expect(joiners).toEqual(["|", "&&", "||", "&", ";", ";"]);
  });

  it.each([
    ["t ||\n  true", ["true"]],
    ["t && a || b", ["b"]],
    ["(cd web; t) || { echo failed; exit 1; }", ["echo failed", "exit 1"]],
    ["a || t", undefined],
    ["t; a || b", undefined],
  ])("gives the fallback in %j", (script, expected) =>
    expect(find(script, "t").fallback?.map(({ words }) => words.join(" "))).toEqual(expected),
  );

  it("follows pipes and `&` out of a group", () => {
    expect(find("{ t; a; } 2>&1 | tee log &", "t")).toMatchObject({
      pipedTo: { words: ["tee", "log"] },
      background: true,
    });
    expect(find("t && a | b; c &", "t")).toMatchObject({ background: false });
    expect(find("t && a | b", "t").pipedTo).toBeUndefined();
  });
});
