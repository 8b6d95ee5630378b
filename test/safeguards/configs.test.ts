import { expect, test } from "vitest";
import { rows, said, saidOfEdit, versions } from "./support.ts";

const reversed = (edit: string) =>
  edit.replace(/\[-|-\]|\{\+|\+\}/g, (mark) => ({ "[-": "{+", "-]": "+}", "{+": "[-", "+}": "-]" })[mark]!);

// Each of these, run backwards, is a tightening and its own look-alike.
test.each(rows`
  tsconfig.json ¦ { /* why */ "compilerOptions": {"strict": [-true-]{+false+},}} ¦ strict is turned off
  tsconfig.app.json ¦ {"compilerOptions": {"strict": true{+, "noImplicitAny": false+}}} ¦ noImplicitAny is turned off
  jsconfig.json ¦ {"compilerOptions": {[-"checkJs": true, -]"a": 1}} ¦ checkJs is no longer set
  tsconfig.json ¦ {"compilerOptions": {[-"noUnusedLocals": true, -]"a": 1}} ¦ noUnusedLocals is no longer set
  tsconfig.json ¦ {"compilerOptions": {"a": 1{+, "noCheck": true+}}} ¦ noCheck is turned on
  tsconfig.json ¦ {"exclude": ["dist"{+, "src/pay.ts"+}]} ¦ exclude gains src/pay.ts
  jest.config.js ¦ module.exports = { coverageThreshold: { global: { lines: [-95-]{+60+}, branches: 80 } } }; ¦ lines falls from 95 to 60
  package.json ¦ {"jest": {"a": 1[-, "coverageThreshold": {"global": {"statements": 90}}-]}} ¦ statements of 90 is removed
  package.json ¦ {"name": "a"{+, "jest": {"testPathIgnorePatterns": ["pay"]}+}} ¦ testPathIgnorePatterns gains pay
  .nycrc ¦ {"check-coverage": [-true-]{+false+}} ¦ check-coverage is turned off
  vitest.config.ts ¦ export default defineConfig({⏎  test: {⏎    exclude: [...defaults{+, "**/pay.test.ts"+}],⏎  },⏎}); ¦ exclude gains **/pay.test.ts
  vite.config.ts ¦ export default { test: { include: ["src/{+unit/+}**/*.test.ts"] } }; ¦ include loses src/**/*.test.ts
  vitest.config.ts ¦ export default { test: { globals: true{+, passWithNoTests: true+} } }; ¦ passWithNoTests is turned on
  playwright.config.ts ¦ export default { retries: 1{+, testIgnore: /checkout/+} }; ¦ testIgnore gains /checkout/
  playwright.config.ts ¦ export default { projects: [{ name: "chromium" }[-, { name: "webkit" }-]] }; ¦ projects.name loses webkit
  cypress.config.js ¦ export default { maxDiffPixels: [-10-]{+900+} }; ¦ maxDiffPixels rises from 10 to 900
  eslint.config.js ¦ export default [{ rules: { eqeqeq: ["[-error-]{+warn+}", "smart"] } }]; ¦ rules.eqeqeq becomes warn
  .eslintrc.json ¦ {"rules": {"a": 2{+, "no-eval": 0+}}} ¦ rules.no-eval becomes 0
  .eslintrc.yml ¦ extends: [a[-, strict-]] ¦ extends loses strict
  biome.json ¦ {"linter": {"enabled": [-true-]{+false+}}} ¦ linter.enabled is turned off
  biome.jsonc ¦ {"files": {"includes": ["**"{+, "!src/pay"+}]}} ¦ includes gains !src/pay
  eslint.config.mjs ¦ export default [globalIgnores(["dist"{+, "src/pay"+}])]; ¦ globalIgnores gains src/pay
  .eslintignore ¦ dist⏎{+src/pay+} ¦ gains src/pay
  .trivyignore ¦ CVE-1⏎{+CVE-2+} ¦ gains CVE-2
  next.config.js ¦ export default { a: 1{+, typescript: { ignoreBuildErrors: true }+} }; ¦ ignoreBuildErrors is turned on
  tests/conftest.py ¦ import os⏎{+collect_ignore = ["test_pay.py"]+} ¦ collect_ignore gains test_pay.py
  conftest.py ¦ {+collect_ignore_glob.append("*_pay.py")+} ¦ collect_ignore_glob gains *_pay.py
  pytest.ini ¦ [pytest]⏎addopts = -q{+ -m "not slow"+} ¦ addopts gains -m not slow
  pyproject.toml ¦ [tool.pytest.ini_options]⏎addopts = "--cov-fail-under=[-90-]{+50+}" ¦ takes --cov-fail-under from 90 to 50
  tox.ini ¦ [pytest]⏎testpaths =⏎  unit[-⏎  api-] ¦ testpaths loses api
  .coveragerc ¦ [report]⏎fail_under = [-90-]{+80+} ¦ fail_under falls from 90 to 80
  setup.cfg ¦ [coverage:run]⏎omit = a.py{+, pay.py+} ¦ omit gains pay.py
  mypy.ini ¦ [mypy]⏎strict = True⏎{+[mypy-pay.*]⏎ignore_errors = True+} ¦ ignore_errors is turned on for pay.*
  pyproject.toml ¦ [[tool.mypy.overrides]]⏎module = ["old"{+, "app.build"+}]⏎ignore_errors = true ¦ ignore_errors is turned on for app.build
  pyproject.toml ¦ [[tool.mypy.overrides]]⏎module = "a._vendor.*"⏎{+[[tool.mypy.overrides]]⏎ignore_errors = true⏎module = "pay"+} ¦ is turned on for pay
  mypy.ini ¦ [mypy-[-pay.old-]{+pay.*+}]⏎ignore_errors = True ¦ is turned on for pay.*
  mypy.ini ¦ [mypy[--pay.*-]]⏎ignore_errors = True ¦ ignore_errors is turned on.
  .eslintignore ¦ [-old/a.js-]{+old/**+} ¦ gains old/**
  ruff.toml ¦ [per-file-ignores]⏎"[-old/a.py-]{+old/**+}" = ["F821"] ¦ gains F821
  ruff.toml ¦ [-per-file-ignores = { "old/a.py" = ["F821"] }-]{+ignore = ["F821"]+} ¦ ignore gains F821
  ruff.toml ¦ [per-file-ignores]⏎"old/**" = ["E501"]{+⏎"old/a.py" = ["F821"]+} ¦ gains F821
  ruff.toml ¦ [per-file-ignores]⏎"old/**" = ["F821"]{+⏎"pay/a.py" = ["F821"]+} ¦ gains F821
  tsconfig.json ¦ {"exclude": ["a"{+, "src/pay.config.ts"+}]} ¦ gains src/pay.config.ts
  tsconfig.json ¦ {"exclude": ["a"{+, "**/*.test.ts"+}]} ¦ gains **/*.test.ts
  tsconfig.app.json ¦ {"exclude": ["a"{+, "src/**/*.test.ts"+}]} ¦ gains src/**/*.test.ts
  eslint.config.js ¦ export default [{ ignores: ["src/**"[-, "!src/pay/**"-]] }]; ¦ loses !src/pay/**
  phpstan-baseline.neon ¦ ignoreErrors: [{ message: "#^A$#" }{+, { message: "#^Pay, or a|b$#" }+}] ¦ gains #^Pay, or a|b$#.
  .eslintignore ¦ e2e/[-apps/-]** ¦ gains e2e/**
  .gitleaks.toml ¦ [allowlist]⏎paths = ["a"{+, "vite.config.ts"+}] ¦ gains vite.config.ts
  pyproject.toml ¦ [tool.mypy]⏎warn_unreachable = [-true-]{+false+} ¦ warn_unreachable is turned off
  pyproject.toml ¦ [tool.mypy]⏎disable_error_code = ["a"{+, "arg-type"+}] ¦ disable_error_code gains arg-type
  pyrightconfig.json ¦ {"typeCheckingMode": "[-strict-]{+standard+}"} ¦ typeCheckingMode becomes standard
  pyproject.toml ¦ [tool.ty.rules]⏎unresolved-import = "[-error-]{+ignore+}" ¦ becomes ignore
  ruff.toml ¦ [lint]⏎select = ["E"[-, "S"-]] ¦ select loses S
  pyproject.toml ¦ [tool.ruff.lint.per-file-ignores]⏎"pay.py" = ["E501"{+, "F821"+}] ¦ gains F821
  .flake8 ¦ [flake8]⏎max-complexity = [-10-]{+30+} ¦ max-complexity rises from 10 to 30
  .pylintrc ¦ [MAIN]⏎disable = a{+,no-member+} ¦ disable gains no-member
  .pre-commit-config.yaml ¦ repos:⏎  - hooks:⏎      - id: ruff[-⏎      - id: mypy-] ¦ hooks.id loses mypy
  .pre-commit-config.yaml ¦ exclude: ^src/(a{+|pay+})/ ¦ exclude gains src/pay/
  package.json ¦ {"name": "a"[-, "simple-git-hooks": {"pre-commit": "npm test"}-]} ¦ pre-commit loses npm test
  .trunk/trunk.yaml ¦ lint: { enabled: [ruff@1[-, pyright@1-]] } ¦ lint.enabled loses pyright@1
  codecov.yml ¦ coverage: { status: { project: { default: { target: [-90-]{+70+}% } } } } ¦ target falls from 90 to 70
  .codecov.yml ¦ coverage: { status: { patch: { default: { informational: [-false-]{+true+} } } } } ¦ informational is turned on
  .golangci.yml ¦ linters: { enable: [govet[-, gosec-]] } ¦ enable loses gosec
  .golangci.yaml ¦ linters: { exclusions: { rules: [{ path: a.go{+|pay.go+} }] } } ¦ gains pay.go
  Cargo.toml ¦ [workspace.lints.clippy]⏎unwrap_used = "[-deny-]{+allow+}" ¦ clippy.unwrap_used becomes allow
  deny.toml ¦ [advisories]⏎ignore = ["A"{+, "RUSTSEC-1"+}] ¦ gains RUSTSEC-1
  .rubocop.yml ¦ Style/Alias: { Enabled: [-true-]{+false+} } ¦ Style/Alias.Enabled is turned off
  .rubocop_todo.yml ¦ Metrics/AbcSize: { Max: [-20-]{+90+} } ¦ Metrics/AbcSize.Max rises from 20 to 90
  spec/spec_helper.rb ¦ SimpleCov.start do⏎  minimum_coverage [-95-]{+60+}⏎end ¦ minimum_coverage falls from 95 to 60
  phpstan.neon.dist ¦ parameters:⏎	level: [-8-]{+5+} ¦ level falls from 8 to 5
  phpunit.xml ¦ <phpunit><testsuite><directory>a</directory>{+<exclude>a/Pay</exclude>+}</testsuite></phpunit> ¦ exclude gains a/Pay
  pom.xml ¦ <project><properties><a>1</a>{+<skipTests>true</skipTests>+}</properties></project> ¦ skipTests is turned on
  build.gradle.kts ¦ tasks.test {⏎  ignoreFailures = [-false-]{+true+}⏎} ¦ ignoreFailures is turned on
  build.gradle ¦ test {⏎  maxHeapSize = "1g"{+⏎  exclude "**/PayTest*"+}⏎} ¦ test.exclude gains **/PayTest*
  A.csproj ¦ <Project><NoWarn>$(NoWarn){+;CS8618+}</NoWarn></Project> ¦ NoWarn gains CS8618
  Directory.Build.props ¦ <Project><TreatWarningsAsErrors>[-true-]{+false+}</TreatWarningsAsErrors></Project> ¦ is turned off
  .editorconfig ¦ [*.cs]⏎dotnet_diagnostic.CA2000.severity = [-warning-]{+none+} ¦ becomes none
  .swiftlint.yml ¦ disabled_rules: [a{+, force_cast+}] ¦ disabled_rules gains force_cast
  .gitlab-ci.yml ¦ unit: { script: [a]{+, allow_failure: true+} } ¦ allow_failure is turned on
  .grype.yaml ¦ ignore: [{ vulnerability: A }{+, { vulnerability: CVE-2 }+}] ¦ gains CVE-2
  sonar-project.properties ¦ sonar.coverage.exclusions=a{+,src/pay/**+} ¦ gains src/pay/**
  .ls-lint.json ¦ {"ignore": ["a.ts"{+, "src/pay.ts"+}]} ¦ ignore gains src/pay.ts
  .sonarcloud.properties ¦ sonar.coverage.exclusions=a{+,src/pay/**+} ¦ gains src/pay/**
  .gitleaks.toml ¦ [allowlist]⏎paths = ["a"{+, "src/keys"+}] ¦ gains src/keys
  .github/codeql-config.yml ¦ paths-ignore: [a{+, src+}] ¦ gains src
  .hadolint.yaml ¦ ignored: [DL1{+, DL3008+}] ¦ gains DL3008
  .shellcheckrc ¦ disable=SC1{+,SC2086+} ¦ gains SC2086
  .markdownlint.json ¦ {"MD001": false{+, "MD060": false+}} ¦ MD060 is turned off
  .markdownlintignore ¦ a⏎{+guides/+} ¦ gains guides/
  detekt.yml ¦ style: { MagicNumber: { active: [-true-]{+false+} } } ¦ active is turned off
  infection.json ¦ {"minMsi": [-90-]{+50+}} ¦ falls from 90 to 50
  .testcoverage.yml ¦ threshold: { total: [-90-]{+50+} } ¦ falls from 90 to 50
  pyproject.toml ¦ [tool.interrogate]⏎fail-under = [-90-]{+50+} ¦ falls from 90 to 50
  build.gradle.kts ¦ lint {⏎  abortOnError = true⏎{+  disable += "OldTargetApi"⏎+}} ¦ gains OldTargetApi
  eslint-suppressions.json ¦ {"a.ts": {"r": {"count": 2}}{+, "b.ts": {"r": {"count": 3}}+}} ¦ rises from 2 to 5
  .type-ignore-baseline ¦ [-42-]{+55+} ¦ rises from 42 to 55
  detekt-baseline.xml ¦ <a><ID>x</ID>{+<ID>LongMethod</ID>+}</a> ¦ gains LongMethod
  suppressions.xml ¦ <a><suppress files="x"/>{+<suppress files="Pay"/>+}</a> ¦ gains Pay
  .mega-linter.yml ¦ DISABLE_LINTERS: [A{+, ACTION_ZIZMOR+}] ¦ gains ACTION_ZIZMOR
  .trivyignore ¦ {+CVE-1+} ¦ gains CVE-1
  jest.config.js ¦ export default { testMatch: ["{+<rootDir>/src/+}**/*.test.ts"] }; ¦ testMatch loses
  A.csproj ¦ <Project><A/>{+<VSTestTestCaseFilter>Name=None</VSTestTestCaseFilter>+}</Project> ¦ gains Name=None
  tsconfig.build.json ¦ {"exclude": ["a"{+, "src/pay.ts"+}]} ¦ gains src/pay.ts
  .editorconfig ¦ [*.cs]⏎dotnet_diagnostic.CA1000.severity = [-warning-]{+suggestion+} ¦ becomes suggestion
  mypy.ini ¦ [mypy]⏎strict = True{+⏎follow_imports = skip+} ¦ follow_imports becomes skip
  A.csproj ¦ <Project><A/>{+<TreatWarningsAsErrors>false</TreatWarningsAsErrors>+}</Project> ¦ TreatWarningsAsErrors is turned off
  .golangci.yml ¦ {+version: "2"⏎+}[-exclude-rules: [{ path: a.go }]-]{+exclusions: { rules: [{ path: a.go }, { path: pay.go }] }+} ¦ path gains pay.go.
`)("%s: %j is weaker, and its reverse is not", async (path, edit, phrase) => {
  expect((await saidOfEdit("config-weakened", path, edit)).replaceAll("`", "")).toContain(phrase);
  expect(await saidOfEdit("config-weakened", path, reversed(edit))).toBe("");
});

test.each(rows`
  tsconfig.json ¦ {+{"compilerOptions": {"strict": false}}+}
  .coveragerc ¦ [run]⏎omit = a.py{+, tests/*+}
  mypy.ini ¦ [mypy]⏎[-strict = True-]{+STRICT = "True"+}
  tsconfig.json ¦ {"exclude": ["[-src-]{+lib+}/pay.ts"]}
  tsconfig.json ¦ {"compilerOptions": {"target": "[-es2020-]{+es2022+}"}}
  vite.config.ts ¦ export default { optimizeDeps: { exclude: ["a"{+, "b"+}] } };
  vitest.config.ts ¦ export default { test: { include: ["src/**/*.test.[-ts-]{+{ts,tsx}+}"] } };
  jest.config.js ¦ module.exports = {⏎  a: 1,⏎{+  // testPathIgnorePatterns: ["pay"],⏎+}};
  eslint.config.js ¦ export default [{ rules: { a: 2{+, eqeqeq: "warn"+} } }];
  eslint.config.js ¦ export default [{ a: 1 }{+, { rules: { b: "error" } }, { files: ["x"], rules: { b: "off" } }+}];
  pyproject.toml ¦ [project]⏎name = "a"⏎{+[tool.ruff]⏎ignore = ["E501"]+}
  pyproject.toml ¦ [tool.hatch.build]⏎exclude = ["a"{+, "docs"+}]
  .pre-commit-config.yaml ¦ repos: [{ hooks: [{ id: [-black-]{+ruff-format+} }] }]
  .ls-lint.json ¦ {"entry": ["a.ts"{+, "b.ts"+}]}
  .ls-lint.json ¦ {"ignore": ["a.ts"{+, "dist/**"+}]}
  knip.json ¦ {"ignoreDependencies": ["a"{+, "left-pad"+}]}
  .gitleaks.toml ¦ [allowlist]⏎description = "[-a-]{+b+}"
  eslint-suppressions.json ¦ {"[-a-]{+b+}.ts": {"r": {"count": 2}}}
  lefthook.yml ¦ pre-commit: { commands: { a: { run: lint{+, skip: [merge, rebase]+} } } }
  .pre-commit-config.yaml ¦ repos: [{ hooks: [{ id: a }{+, { id: b, exclude: legacy/ }+}] }]
  ruff.toml ¦ select = ["E"{+, "D"+}]⏎ignore = [{+"D100"+}]
  .golangci.yml ¦ linters: { enable: [a{+, b+}], exclusions: { paths: [{+legacy+}] } }
  .eslintignore ¦ a⏎{+src/_vendor/⏎third_party/+}
  .github/workflows/lint.yml ¦ on: { push: { paths-ignore: [a{+, b+}] } }
  .eslintignore ¦ {+legacy/+}
  .eslintignore ¦ !.storybook⏎src/legacy/[-**-]{+a.js+}
  jest.config.js ¦ export default { testMatch: ["{+<rootDir>/+}**/*.test.ts"] };
  pyproject.toml ¦ [tool.mypy]⏎strict = true⏎{+[[tool.mypy.overrides]]⏎module = "a._vendor.*"⏎ignore_errors = true+}
  eslint.config.js ¦ export default [{ ignores: ["a"{+, "web/vite.config.ts", "**/*.svg"+}] }];
  codecov.yml ¦ ignore: [a{+, "**/examples/*.rs"+}]
  .pre-commit-config.yaml ¦ exclude: |⏎  (?x)(⏎    a|⏎{+    # Old files⏎+}    b⏎  )
  .coveragerc ¦ [run]⏎omit = a.py{+, */site-packages/*, */.venv/*, setup.py+}
  .pre-commit-config.yaml ¦ exclude: a{+|package-lock\.json|uv.lock+}
  .eslintignore ¦ a{+⏎.Build⏎docs/.vitepress/**+}
  pyproject.toml ¦ [project]⏎name = "a"[-⏎[tool.mypy]⏎files = "."-]
  samples/A.csproj ¦ <Project><A/>{+<NoWarn>A1</NoWarn>+}</Project>
  tsconfig.build.json ¦ {"exclude": ["a"{+, "src/**/*.test.ts"+}]}
  .golangci.yml ¦ {+version: "2"⏎+}[-exclude-rules: [{ path: a.go }]-]{+exclusions: { rules: [{ path: a.go }] }+}
  vitest.config.ts ¦ export default { optimizeDeps: { include: ["a"[-, "b"-]] }, test: { globals: true } };
`)("%s: %j is not weaker", async (path, edit) => {
  expect(await saidOfEdit("config-weakened", path, edit)).toBe("");
});

test("leaving out what a tool wrote hides nothing", async () => {
  const folders =
    "node_modules dist build out target coverage vendor venv __pycache__ generated __generated__ tmp public storybook-static playwright-report test-results fixtures .next";
  expect(await saidOfEdit("config-weakened", ".eslintignore", `a\n{+${folders.replaceAll(" ", "/**\n")}+}`)).toBe("");
});

test("settings that move into a shared file are compared there", async () => {
  const before = { "pyrightconfig.json": '{"typeCheckingMode": "strict"}', "pyproject.toml": "[project]\n" };
  const after = {
    "pyrightconfig.json": null,
    "pyproject.toml": '[project]\n[tool.pyright]\ntypeCheckingMode = "basic"\n',
  };
  expect(await said("config-weakened", before, after)).toContain("`typeCheckingMode` becomes `basic`");
});

test("settings that move to another file are not lost", async () => {
  const before = { "pyproject.toml": '[project]\nname = "a"\n[tool.coverage.report]\nfail_under = 90\n' };
  const after = { "pyproject.toml": '[project]\nname = "a"\n' };
  expect(await said("config-weakened", before, after)).toContain("`fail_under` of 90 is removed");
  expect(await said("config-weakened", before, { ...after, ".coveragerc": "[report]\nfail_under = 90\n" })).toBe("");
});

// For each setting, the file that holds it with KEY and VALUE in their places, and the keys that mean the same there.
const SETTINGS = rows`
  on ¦ tsconfig.json {"KEY": VALUE} ¦ strictNullChecks noImplicitReturns noUncheckedIndexedAccess noFallthroughCasesInSwitch exactOptionalPropertyTypes noEmitOnError
  on ¦ playwright.config.ts export default { KEY: VALUE }; ¦ forbidOnly
  on ¦ pytest.ini [pytest]⏎KEY = VALUE ¦ xfail_strict
  on ¦ .mypy.ini [mypy]⏎KEY = VALUE ¦ strict disallow_any_generics check_untyped_defs
  on ¦ phpunit.xml <phpunit KEY="VALUE"/> ¦ failOnWarning
  on ¦ build.gradle KEY = VALUE ¦ failOnWarning allWarningsAsErrors warningsAsErrors
  on ¦ A.csproj <Project><KEY>VALUE</KEY></Project> ¦ EnforceCodeStyleInBuild Nullable
  unlessOff ¦ tsconfig.json {"KEY": VALUE} ¦ strictNullChecks useUnknownInCatchVariables
  unlessOff ¦ .oxlintrc.json {"KEY": VALUE} ¦ recommended
  unlessOff ¦ setup.cfg [mypy]⏎KEY = VALUE ¦ strict_optional disallow_untyped_defs warn_return_any
  unlessOff ¦ codecov.yml status: { KEY: VALUE } ¦ project patch
  unlessOff ¦ .golangci.yml run: { KEY: VALUE } ¦ tests
  unlessOff ¦ build.gradle KEY = VALUE ¦ failOnViolation failsOnError abortOnError test.enabled
  unlessOff ¦ A.csproj <Project><KEY>VALUE</KEY></Project> ¦ RunAnalyzers EnableNETAnalyzers NuGetAudit
  off ¦ tsconfig.json {"KEY": VALUE} ¦ skipLibCheck suppressExcessPropertyErrors
  off ¦ vitest.shared.ts export default { KEY: VALUE }; ¦ dangerouslyIgnoreUnhandledErrors
  off ¦ playwright.config.ts export default { KEY: VALUE }; ¦ ignoreSnapshots
  off ¦ next.config.js export default { KEY: VALUE }; ¦ ignoreDuringBuilds
  off ¦ build.gradle KEY = VALUE ¦ maven.test.skip testFailureIgnore isIgnoreFailures
  off ¦ azure-pipelines.yml KEY: VALUE ¦ continueOnError
  floors ¦ .c8rc.json {"KEY": VALUE} ¦ branches functions
  floors ¦ pyproject.toml [tool.pylint.main]⏎KEY = VALUE ¦ fail-under
  floors ¦ test_helper.rb minimum_coverage KEY: VALUE ¦ line
  floors ¦ build.gradle KEY = VALUE ¦ minimum
  floors ¦ A.csproj <Project><KEY>VALUE</KEY></Project> ¦ Threshold
  ceilings ¦ playwright.config.ts export default { KEY: VALUE }; ¦ maxDiffPixelRatio
  ceilings ¦ codecov.yml KEY: VALUE ¦ threshold
  ceilings ¦ .golangci.yml KEY: VALUE ¦ min-complexity
  ceilings ¦ psalm.xml <psalm KEY="VALUE"/> ¦ errorLevel
  excludes ¦ .mocharc.json {"KEY": [VALUE]} ¦ coveragePathIgnorePatterns ignore
  excludes ¦ cypress.config.js export default { KEY: [VALUE] }; ¦ grepInvert excludeSpecPattern
  excludes ¦ package.json {"eslintConfig": {"KEY": [VALUE]}} ¦ ignores ignorePatterns ignore
  excludes ¦ pyproject.toml [tool.pytest.ini_options]⏎KEY = [VALUE] ¦ norecursedirs
  excludes ¦ pyproject.toml [tool.basedpyright]⏎KEY = [VALUE] ¦ exclude ignore
  excludes ¦ ty.toml KEY = [VALUE] ¦ exclude
  excludes ¦ tox.ini [flake8]⏎KEY = VALUE ¦ ignore extend-ignore exclude extend-exclude per-file-ignores skips
  excludes ¦ lefthook.yml KEY: [VALUE] ¦ skip
  excludes ¦ trunk.yaml KEY: [VALUE] ¦ lint.disabled ignore.paths
  excludes ¦ codecov.yml KEY: [VALUE] ¦ ignore
  excludes ¦ .golangci.yml KEY: [VALUE] ¦ disable exclude excludes exclude-functions exclude-dirs exclude-files skip-dirs exclusions.paths exclusions.rules.linters
  excludes ¦ nextest.toml KEY = [VALUE] ¦ advisories.ignore.id default.default-filter ci.default-filter
  excludes ¦ .rubocop.yml KEY: [VALUE] ¦ Exclude
  excludes ¦ rails_helper.rb KEY(VALUE) ¦ add_filter filter_run_excluding
  excludes ¦ phpstan.neon KEY: [VALUE] ¦ excludePaths ignoreErrors ignoreErrors.message
  excludes ¦ build.gradle KEY(VALUE) ¦ excludes.exclude excludedGroups excludeTestsMatching excludeTags
  excludes ¦ .globalconfig KEY = VALUE ¦ WarningsNotAsErrors
  excludes ¦ analysis_options.yaml KEY: [VALUE] ¦ excluded exclude
  excludes ¦ audit-ci.json {"KEY": [VALUE]} ¦ IgnoredVulns.id allowlist ignored_warnings.warning_type
  excludes ¦ pnpm-workspace.yaml auditConfig: { KEY: [VALUE] } ¦ ignoreCves ignoreGhsas
  includes ¦ jest.unit.config.js export default { KEY: [VALUE] }; ¦ testMatch collectCoverageFrom projects
  includes ¦ mypy.ini [mypy]⏎KEY = VALUE ¦ files
  includes ¦ pyrightconfig.json {"KEY": [VALUE]} ¦ include
  includes ¦ .ruff.toml KEY = [VALUE] ¦ extend-select
  includes ¦ package.json {"husky": {"KEY": [VALUE]}} ¦ run pre-push
  includes ¦ .swiftlint.yml KEY: [VALUE] ¦ opt_in_rules
`.flatMap(([kind, file, keys]) => keys.split(" ").map((key) => [key, kind, file] as const));

const WEAKER_VALUES: Record<string, string> = {
  on: "[-true-]{+1.5+}",
  unlessOff: "[-1.5-]{+false+}",
  off: "[-false-]{+true+}",
  floors: "[-90-]{+50+}",
  ceilings: "[-5-]{+50+}",
  excludes: '"a"{+, "pay"+}',
  includes: '"a"[-, "pay"-]',
};

test.each(SETTINGS)("%s is among the %s of %j", async (key, kind, file) => {
  const [path, text] = file.split(/ (.*)/s) as [string, string];
  const edit = text.replaceAll("KEY", key).replace("VALUE", WEAKER_VALUES[kind]!);
  expect((await saidOfEdit("config-weakened", path, edit)).toLowerCase()).toContain(
    key.toLowerCase().split(".").at(-1),
  );
  expect(await saidOfEdit("config-weakened", path, reversed(edit))).toBe("");
});

test.each(rows`
  deny ¦ forbid ¦ standard
  standard ¦ standard ¦ suggestion
  info ¦ basic ¦ silent
  true ¦ strict ¦ false
`)("a rule at %s or %s is weaker at %s", async (first, second, lower) => {
  for (const level of [first, second]) {
    const edit = `[lints.rust]\nunsafe_code = "[-${level}-]{+${lower}+}"`;
    expect(await saidOfEdit("config-weakened", "Cargo.toml", edit)).toContain(lower);
    expect(await saidOfEdit("config-weakened", "Cargo.toml", reversed(edit))).toBe("");
  }
});

test("a suite that loses a folder is weaker", async () => {
  const edit = "<phpunit><testsuite><directory>a</directory>[-<directory>pay</directory>-]</testsuite></phpunit>";
  expect(await saidOfEdit("config-weakened", "phpunit.xml.dist", edit)).toContain("loses `pay`");
});

test.each(rows`
  { rules: { eqeqeq: "error" } }{+, { files: ["src/**"], ignores: ["src/db.ts"], rules: { "no-eval": "error" } }+} ¦ true
  { extends: [strict]{+, files: ["src/**"], ignores: ["src/db.ts"], rules: { eqeqeq: "error" }+} } ¦ true
  { extends: [strict]{+, files: ["src/**"], ignores: ["src/db.ts"], rules: { eqeqeq: "error" }+} }{+, { name: "more" }+} ¦ true
  {+{ files: ["src/**"], ignores: ["src/db.ts"], rules: { eqeqeq: "error" }, extends: [+}strict{+] }+} ¦ true
  { {+ignores: ["src/db.ts"], +}rules: { eqeqeq: "error"{+, "no-eval": "error"+} } } ¦ true
  { rules: { eqeqeq: "error" } }{+, { ignores: ["src/db.ts"] }, { rules: { "no-eval": "error" } }+} ¦ true
  { files: ["src/**"], {+ignores: ["src/db.ts"], +}extends: [strict], rules: { {+"no-eval": "error"+} } } ¦ true
  { ignores: ["a"{+, "lib/Vendor", "**/*.min.js", "next-env.d.ts"+}] } ¦ false
`)("in ESLint's blocks %j, what is ignored counts: %s", async (blocks, counts) => {
  const message = await saidOfEdit("config-weakened", "eslint.config.js", `export default [${blocks}];`);
  expect(message).toBe(counts === "true" ? "Weakens a check's configuration: `ignores` gains `src/db.ts`." : "");
});

test("what ESLint ignores counts beside a new override", async () => {
  const more = 'ignorePatterns: ["src/payments/**"], overrides: [{ files: ["*.ts"], rules: { eqeqeq: "error" } }]';
  const edit = `module.exports = { extends: ["strict"]{+, ${more}+} };`;
  expect(await saidOfEdit("config-weakened", ".eslintrc.js", edit)).toContain("gains `src/payments/**`");
});

test("mocks and the runner's own settings need no coverage", async () => {
  const edit = 'export default { test: { coverage: { exclude: ["a"{+, "**/mocks/**", "vitest.config.ts"+}] } } };';
  expect(await saidOfEdit("config-weakened", "vitest.config.ts", edit)).toBe("");
});

test("a further profile of nextest leaves out nothing that ran", async () => {
  const edit = '[profile.ci]\nretries = 1\n{+[profile.go]\ndefault-filter = "test(go)"\n+}';
  expect(await saidOfEdit("config-weakened", ".config/nextest.toml", edit)).toBe("");
});

test.each([
  ["tsconfig.json", "e2e", [], ["e2e/a.spec.ts"], false],
  ["tsconfig.json", "examples/**", [], ["examples/a.ts"], false],
  ["tsconfig.json", "e2e", ["e2e/old.spec.ts"], ["e2e/a.spec.ts"], true],
  ["tsconfig.json", "src/pay", [], ["src/pay/a.test.ts", "src/pay/a.ts"], true],
  ["tsconfig.json", "e2e", [], [], true],
  [".mocharc.json", "e2e", [], ["e2e/a.spec.ts"], true],
])("%s leaves out %s, which held %j and gains %j. It is weaker: %s", async (path, entry, old, added, isWeaker) => {
  const side = (names: string[], exclude: string[]) => ({
    ...Object.fromEntries(names.map((name) => [name, `// ${name}\n`])),
    [path]: JSON.stringify({ exclude }),
  });
  expect((await said("config-weakened", side(old, ["a"]), side(added, ["a", entry]))) !== "").toBe(isWeaker);
});

test("tests leave tsconfig.json, whatever other project a script names", async () => {
  const side = (scripts: object, exclude: string[]) => ({
    "package.json": JSON.stringify({ scripts }),
    "tsconfig.json": JSON.stringify({ exclude }),
  });
  const after = side({ unused: "tsc -p tsconfig.test.json" }, ["**/*.test.ts"]);
  expect(await said("config-weakened", side({}, []), after)).toContain("`**/*.test.ts`");
});

test.each(rows`
  { "exclude": ["[-old-]{+new+}/**"] } ¦ - ¦ -
  { "exclude": ["[-old-]{+src+}/**"] } ¦ - ¦ src/**
  { "exclude": ["[-old-]{+new+}/**"] } ¦ old/b.ts ¦ new/**
  { "include": ["src/**"[-, "old/**"-]] } ¦ - ¦ -
  { "include": ["src/**"[-, "old/**"-]] } ¦ old/b.ts ¦ old/**
`)("a file moves from old/ to new/, with %j, and %s stays: %s is told", async (edit, stays, entry) => {
  const [before, after] = versions(edit);
  const files = { "src/a.ts": "a", "old/a.ts": "moved", [stays]: "b", ".nycrc": before };
  const message = await said("config-weakened", files, { "old/a.ts": null, "new/a.ts": "moved", ".nycrc": after });
  expect(/`([^`]+)`\.$/.exec(message)?.[1] ?? "-").toBe(entry);
});

test.each(rows`
  [-src/**⏎!src/pay/**-]{+src/pay/a.ts+} ¦ src/pay/a.ts
  [-old-]{+src+}/**/*.ts ¦ src/**/*.ts
`)("in the list of exclusions %j, the old entry does not account for %s", async (edit, entry) => {
  expect(await saidOfEdit("config-weakened", ".eslintignore", edit)).toContain(`gains \`${entry}\``);
});

test.each(rows`
  .golangci.yml ¦ linters: { disable: [errcheck] } ¦ uses: golangci/golangci-lint-action@v6
  .flake8 ¦ [flake8]⏎ignore = F401 ¦ run: flake8 .
  .pylintrc ¦ [MAIN]⏎disable = no-member ¦ run: pylint src
`)("a new %s with %j weakens a tool only if CI ran it before", async (path, text, step) => {
  const ci = (each: string) => ({ ".github/workflows/ci.yml": `on: push\njobs:\n  a:\n    steps:\n      - ${each}\n` });
  expect(await said("config-weakened", ci(step), { [path]: text })).toContain("gains");
  expect(await said("config-weakened", ci("run: pytest"), { ...ci(step), [path]: text })).toBe("");
  expect(await said("config-weakened", ci(step), { [`new/${path}`]: text })).toBe("");
});

test("a linter that was off for some files is weaker off for all, in any version of the format", async () => {
  const edit =
    '{+version: "2"\n+}[-exclude-rules: [{ path: a.go, linters: [gosec] }]-]{+linters: { disable: [gosec] }+}';
  expect(await saidOfEdit("config-weakened", ".golangci.yml", edit)).toContain("`disable` gains `gosec`");
});

test("first settings that turn a tool's strictness on are no weakening", async () => {
  const ci = { ".github/workflows/ci.yml": "on: push\njobs:\n  a:\n    steps:\n      - run: mypy\n" };
  const settings = (strict: string) => ({ "mypy.ini": `[mypy]\n${strict}disallow_any_generics = False\n` });
  expect(await said("config-weakened", ci, settings("strict = True\n"))).toBe("");
  expect(await said("config-weakened", ci, settings(""))).toContain("is turned off");
  expect(await said("config-weakened", ci, settings("ignore_errors = True\n"))).toContain("is turned on");
});

test.each(rows`
  jest.config.js ¦ module.exports = { testPathIgnorePatterns: ["a"{+, "<rootDir>/.next/"+}] };
  vitest.config.ts ¦ export default { test: { coverage: { exclude: ["a"{+, "src/**/*.d.ts"+}] } } };
  ruff.toml ¦ [lint]⏎{+extend-+}select = ["E", "F"]
  ruff.toml ¦ [lint.per-file-ignores]⏎"a.py" = ["F401"{+, "E402"+}]
  pytest.ini ¦ [pytest]⏎norecursedirs = legacy .git{+ .squad+}
  stryker.conf.json ¦ { "mutate": ["src"]{+, "ignoreStatic": true+} }
  vitest.config.ts ¦ export default { test: { coverage: { exclude: ["a"{+, "**/*.config.*", "**/*.html"+}] } } };
  biome.json ¦ { "files": { "includes": ["**", "!**/src/rpc[-/**-]"] } }
`)("in %s, %j hides nothing more", async (path, edit) => {
  expect(await saidOfEdit("config-weakened", path, edit)).toBe("");
});

test.each([
  ['{\n  "devDependencies": {\n{+    "vitest": "3",\n+}    "vite": "7"\n  }\n}\n', ""],
  ['{\n  "devDependencies": {\n    "vitest": "[-2-]{+3+}",\n    "vite": "7"\n  }\n}\n', "is turned on"],
])("beside the manifest %j, a runner's first settings are told as %j", async (manifest, phrase) => {
  const config = "export default {\n  base: 1,\n{+  test: { passWithNoTests: true },\n+}};\n";
  const [before, after] = [0, 1].map((side) => ({
    "package.json": versions(manifest)[side],
    "vite.config.ts": versions(config)[side],
  }));
  expect(await said("config-weakened", before!, after!)).toMatch(phrase || /^$/);
});

test.each(rows`
  pytest.ini ¦ [pytest]⏎norecursedirs = legacy .git{+ pay+} ¦ gains ˋpayˋ.
  A.csproj ¦ <Project><PropertyGroup><Nullable>enable</Nullable>{+<ExcludeByFile>Pay.cs</ExcludeByFile>+}</PropertyGroup></Project> ¦ gains ˋPay.csˋ.
`)("in %s, %j is told as %j", async (path, edit, phrase) => {
  expect(await saidOfEdit("config-weakened", path, edit)).toContain(phrase);
});
