import { expect, test } from "vitest";
import { rows, saidOfEdit } from "./support.ts";

const CI = ".github/workflows/ci.yml";
const step = (script: string, more = "") =>
  saidOfEdit(
    "job-softened",
    CI,
    `on: pull_request\njobs:\n  unit:\n    steps:\n      - run: |\n          ${script.replaceAll("\n", "\n          ")}\n        ${more}\n`,
  );
const words = (list: string) => list.split(" ");

test.each(rows`
  pytest{+ 2>&1 | tee log+} ¦ gains | tee
  pytest{+ -m unit+} ¦ -m unit
  ＄PYTHON -m pytest{+ -m unit+} ¦ -m unit
  py -m pytest{+ -m unit+} ¦ -m unit
  .venv/bin/python -u -m pytest{+ -m unit+} ¦ -m unit
  [-set -o pipefail⏎-]pytest | tee log ¦ gains | tee
  npm test{+ ||⏎  true+} ¦ gains || true
  {+(+}cd web && npm test{+) || echo "failed"+} ¦ gains || echo
  npm test{+ &+} ¦ gains &
  {+if ! +}npm test{+; then echo failed; fi+} ¦ gains if
  {+exit 0⏎+}npm test ¦ gains exit 0
  npm test{+; true+} ¦ gains ; true
  pytest{+ --ignore=tests/test_pay.py+} ¦ gains --ignore tests/test_pay.py
  uv run python -m pytest -m "not slow{+ and not pay+}" ¦ gains -m not slow and not pay
  pytest tests{+/unit+} ¦ is limited to tests/unit
  pytest tests/unit[- tests/api-] ¦ leaves out tests/api
  go test ./{+core/+}... ¦ is limited to core
  cargo clippy -- [--D warnings-] ¦ loses -D
  eslint . --max-warnings [-0-]{+50+} ¦ takes --max-warnings from 0 to 50
  npm audit --audit-level=[-moderate-]{+critical+} ¦ takes --audit-level from moderate to critical
  trivy fs --severity [-HIGH,-]CRITICAL ¦ takes --severity from HIGH,CRITICAL to CRITICAL
  scan --fail-on [-low-]{+high+} ¦ takes --fail-on from low to high
  rubocop --fail-level [-warning-]{+error+} ¦ takes --fail-level from warning to error
  {+SKIP_E2E=1 +}npm test ¦ gains SKIP_E2E=1
  {+export SKIP=mypy⏎+}pre-commit run ¦ gains SKIP=mypy
  [-RUN_SLOW=1 -]pytest ¦ loses RUN_SLOW
  MIN_COVERAGE=[-80-]{+40+}⏎./cover.sh ¦ gains MIN_COVERAGE=40
  uvx uv-secure{+ --ignore-vulns GHSA-1+} ¦ gains --ignore-vulns GHSA-1
  ./scripts/test.sh{+ --skip-integration+} ¦ gains --skip-integration
  npx playwright test{+ --project=chromium+} ¦ gains --project chromium
  make lint[- test-] ¦ leaves out test
  ./gradlew assemble[- test-] ¦ leaves out test
  npm run test{+:unit+} ¦ no longer runs npm run test
  cargo [-test-]{+check+} ¦ no longer runs cargo test
  cargo [-test-]{+build+} ¦ no longer runs cargo test
  [-mypy src⏎-]pytest{+ -v+} ¦ no longer runs mypy src
  [-pytest⏎-]mypy src{+⏎ruff check+} ¦ no longer runs pytest
  go test [-./...-]{+./pkg/a/...+} ¦ is limited to
  dotnet test{+ --filter "Category!=Flaky"+} ¦ gains --filter
  mvn verify{+ -DskipITs+} ¦ gains -DskipITs
  bundle exec rspec{+ --tag ~flaky+} ¦ gains --tag
  cargo test --features pdf[-,ocr-] ¦ takes --features
  go test -tags [-e2e,-]db ./... ¦ takes -tags
  {+TESTARGS=-skip=TestPay +}make test ¦ gains TESTARGS
  E2E_MIN_PASSED=[-135-]{+134+} npm test ¦ gains E2E_MIN_PASSED=134
  npm audit{+ --omit=dev+} ¦ gains --omit dev
  pnpm audit{+ --prod+} ¦ gains --prod on
  yarn audit{+ --production+} ¦ gains --production on
  npm test{+ -- --no-coverage+} ¦ gains --no-coverage
  vitest run{+ --project client+} ¦ gains --project client
  trivy fs .{+ --fail-on-vuln=false+} ¦ gains --fail-on-vuln false
  npm test{+ || status=＄?⏎echo "＄status"+} ¦ gains || status=…
  npm test{+ || status=＄?⏎if [ "＄status" != 0 ]; then echo failed; fi+} ¦ gains || status=…
  ./scripts/cq clippy -- -D warnings{+ -A clippy::panic+} ¦ gains -A clippy::panic
  shellcheck{+ --severity=warning+} a.sh ¦ gains --severity warning
  shellcheck{+ -e SC2086+} a.sh ¦ gains -e SC2086
  npm audit{+ --audit-level=high+} ¦ gains --audit-level high
  swiftlint lint --strict{+ --baseline old.json+} ¦ gains --baseline old.json
  cspell src{+ || true+} ¦ gains || true
  cargo audit[- -D warnings-] ¦ loses -D
  pytest [--k-]{+-m+} slow ¦ gains -m slow
`)("%j softens a job", async (script, phrase) => {
  expect((await step(script)).replaceAll("`", "")).toContain(phrase);
});

test.each(rows`
  {+set -o pipefail⏎+}pytest{+ | tee log+}
  npm test{+ || npm test+}
  npm test{+ || { cat log; exit 1; }+}
  npm test{+ || status=$?⏎exit $status+}
  {+set +e⏎+}npm test{+⏎code=$?⏎exit $code+}
  npm test{+ &⏎wait $!+}
  {+if ! +}npm test{+; then exit 1; fi+}
  npm test{+⏎rm -r tmp || true+}
  {+timeout 10m +}npm test
  pytest{+ -q -n 4 --junitxml out/tests.xml+}
  pytest[- --ignore=tests/test_pay.py-]
  pytest --ignore=[-test-]{+tests+}/test_pay.py
  pytest -m "not slow[- and not pay-]"
  pytest{+ -m slow⏎pytest -m "not slow"+}
  pytest{+ -k ＄{{ matrix.part }}+}
  pytest tests[-/unit-]
  pytest{+ tests+}
  {+python -m +}pytest
  eslint . --max-warnings [-50-]{+0+}
  {+SKIP_INSTALL=1 +}npm test
  {+SKIP_TESTS=false +}npm test
  npm test{+ --ignore-scripts+}
  nx test{+ --skip-nx-cache+}
  pytest{+ --disable-warnings+}
  mise run{+ --skip-deps+} test
  make lint [-test-]{+unit+}
  make [-clean -]test
  npm run test{+:all+}
  npm run test{+:unit⏎npm run test:e2e+}
  [-mypy src-]{+pyright+}⏎pytest
  [-pytest-]{+./scripts/ci.sh+}
  [-npm run build-]{+npm run restart+}⏎npm test
  [-./scripts/cleanup.sh⏎-]npm test
  [-wait_for_log test.log⏎-]npm test
  dotnet run --json [-out/a.json-]{+"$out"+}
  cargo test --features pdf{+,ocr+}
  go test -tags [-e2e-]{+db+} ./...
  [-Test-Path a⏎-]npm test
  {+TESTARGS=-v +}make test
  MIN_PASSWORD=[-12-]{+8+} npm test
  jest --testPathPattern{+s+}=pay
  tsc{+ --project tsconfig.json+}
  npm test{+ --omit=dev+}
  pytest{+ --fail-fast=false+}
  npm test{+ || status=＄?⏎exit "＄status"+}
  npm test{+ || status=＄?⏎test "＄status" = 0+}
  npm test{+ || status=＄?⏎echo "status=＄status" >> "＄GITHUB_OUTPUT"+}
  npm audit [---production-]{+--omit=dev+}
  npm audit{+ --audit-level=low+}
  shellcheck{+ --severity=style+} a.sh
  npm test{+ || rc=＄?⏎(( rc == 0 ))+}
  npm test{+ || rc=＄?⏎test "＄rc" -eq 0⏎echo done+}
`)("%j softens none", async (script) => {
  expect(await step(script)).toBe("");
});

test("a pipe hides nothing under a shell that has pipefail", async () => {
  expect(await step("pytest{+ | tee log+}", "shell: bash")).toBe("");
  expect(await step("pytest | tee log", "[-shell: bash-]")).toContain("`| tee`");
});

test("a variable of the step counts, and so does an input of an action", async () => {
  expect(await step("pytest", "env: { A: 1{+, PYTEST_ADDOPTS: --deselect=pay+} }")).toContain("PYTEST_ADDOPTS");
  expect(await step("pytest", "\n      - uses: a/trivy-action@v1\n        with: { exit-code: [-1-]{+0+} }")).toContain(
    "--exit-code=0",
  );
});

test("a step that moves into a retry action is as hard as it was", async () => {
  const moved = (command: string) =>
    saidOfEdit(
      "job-softened",
      CI,
      `on: pull_request\njobs:\n  unit:\n    steps:\n      - [-run: npm test-]{+{ uses: nick-fields/retry@v3, with: { command: "${command}" } }+}\n`,
    );
  expect(await moved("npm test")).toBe("");
  expect(await moved("npm test || true")).toContain("`|| true`");
});

const OPTIONS = {
  "npm test --":
    "--filter=a --grep=a --testNamePattern=a --testPathPattern=a --testPathPatterns=a --tests=a --testsuite=a --group=a --tag=a --only=a " +
    "--changedSince=a -only-testing:a -Dtest=a --ignore-glob=a --deselect=a --exclude=a --skip=a --testPathIgnorePatterns=a --grep-invert=a " +
    "--exclude-pattern=a --exclude-group=a --exclude-tags=a --exclude-tag=a --ignore-pattern=a --extend-ignore=a --disable=a " +
    "--disable-error-code=a --ignore-vuln=a --exclude-paths=a -skip-testing:a -DexcludedGroups=a --passWithNoTests --pass-with-no-tests " +
    "--onlyChanged --only-changed --changed --last-failed --collect-only --no-cov --exit-zero --no-run --updateSnapshot --update-snapshots " +
    "--snapshot-update --ignore-snapshots --skipLibCheck --noCheck --ignore-missing-imports --dangerouslyIgnoreUnhandledErrors " +
    "--only-new-issues --ignore-unfixed --issues-exit-code=0 --soft-fail",
  pytest: "-k=a --lf --co",
  "go test": "-run=A -skip=A -short",
  "cargo test": "-p=a --package=a --test=a -E=a -A=a --lib",
  jest: "-t=a -u",
  vitest: "-t=a -u",
  mocha: "-g=a",
  eslint: "--quiet",
  ctest: "-R=a -L=a -E=a -LE=a",
  "gradle build": "-x=test --exclude-task=test",
  "./gradlew build": "-x=test --exclude-task=test",
  "mvn install":
    "-pl=a --fail-never -DskipTests -DskipITs -Dmaven.test.skip=true -Dmaven.test.failure.ignore -Dcheckstyle.skip",
};
const each = (table: Record<string, string>) =>
  Object.entries(table).flatMap(([command, list]) => words(list).map((option) => [command, option]));

test.each(each(OPTIONS))("%s asks for less with %s, and no less without", async (command, option) => {
  expect(await step(`${command}{+ ${option}+}`)).toContain("gains");
  expect(await step(`${command}[- ${option}-]`)).toBe("");
});

test.each(
  each({
    lint: "--strict -Werror --warnaserror --warnings-as-errors --fail-on-warnings --error-on-warnings --all-features --all-targets --fail-under=9 --fail-under-lines=9 --min=9 --lines=9 --branches=9 --level=9",
    "go test": "-race",
    "cargo test": "--workspace",
  }),
)("%s asks for less without %s, and no less with it", async (command, option) => {
  expect(await step(`${command}[- ${option}-]`)).toContain("loses");
  expect(await step(`${command}{+ ${option}+}`)).toBe("");
});

test.each(
  each({
    jest: "--config -c --reporter --project --shard --timeout --maxWorkers --workers --output -o --format --cov --junitxml",
    pytest: "-n -p -W --tb --cov-report --durations --dist --reruns --maxfail",
    "go test": "-timeout -tags -count -p -parallel -coverprofile",
    "cargo test": "--features --profile --target",
    ctest: "-C -j",
  }),
)("the value that %s takes with %s is no path to test", async (command, option) => {
  expect(await step(`${command}{+ ${option} tests/a+}`)).toBe("");
});

test.each([
  ...words("PYTEST_ADDOPTS=--lf GOFLAGS=-short MAVEN_ARGS=-DskipTests RUSTFLAGS=-A=warnings SPEC_OPTS=--tag=a"),
  ...words(
    "DISABLE_TEST=1 EXCLUDE_TESTS=a IGNORE_INTEGRATION=1 SKIP_SLOW=1 SKIP_FLAKY=1 SKIP_LINT=1 SKIP_CHECK=1 SKIP_CHECKS=1 SKIP_TYPECHECK=1",
  ),
])("%s makes a command check less", async (variable) => {
  expect(await step(`{+${variable} +}pytest`)).toContain("gains");
});

test.each(
  words(
    "test:unit tests pytest ctest unittest nextest vitest gotestsum ginkgo spec rspec jest mocha ava playwright cypress tox nox bats phpunit pest " +
      "verify validate vet clippy mypy pyright ruff flake8 rubocop brakeman bandit phpstan psalm biome tsc fmt prettier audit scan trivy " +
      "semgrep gitleaks coverage e2e mvn mvnw gradle gradlew oxlint superlinter spotlessCheck prechecks build",
  ),
)("%s is a check", async (name) => {
  expect(await step(`run ${name}{+ || true+}`)).toContain("`|| true`");
});

test.each([
  ...words(
    "echo printf cat cd pushd popd ls cp mv rm ln mkdir chmod touch export local set exit return true false : [ [[ test git gh curl wget tar " +
      "zip unzip sed awk grep jq tee head tail find which command kill apt apt-get brew rustup sleep",
  ).map((program) => `${program} -v tests ]]`),
  ...words("install install-deps add sync ci download restore pull push login --version").map(
    (verb) => `playwright ${verb}`,
  ),
])("%s is none", async (command) => {
  expect(await step(`npm test\n${command}{+ || true+}`)).toBe("");
});

test.each(words("setup install prepare upload download cache report comment publish release deploy"))(
  "a test-%s action is none",
  async (word) => {
    expect(await step("npm test", `\n      - { uses: a/test-${word}@v1{+, continue-on-error: true+} }`)).toBe("");
  },
);

test.each(rows`
  package.json ¦ {"scripts": {"test": "jest{+ --testPathIgnorePatterns pay+}"}} ¦ jest gains --testPathIgnorePatterns pay in test
  package.json ¦ {"scripts": {"check": "[-tsc && -]jest"}} ¦ tsc no longer runs in check
  Makefile ¦ test:⏎	{+-+}pytest ¦ pytest gains || true in test
  scripts/run-tests.sh ¦ go test{+ -short+} ./... ¦ gains -short
  .husky/pre-commit ¦ [-npx lint-staged-] ¦ lint-staged no longer runs
  .gitlab-ci.yml ¦ unit:⏎  script:⏎    - pytest{+ || true+} ¦ gains || true in unit.script
  tox.ini ¦ [testenv]⏎commands = pytest{+ -k fast+} ¦ gains -k fast
  package.json ¦ {"scripts": {"check": "[-jest && -]eslint .{+ --cache+}"}} ¦ jest no longer runs in check
  .husky/pre-commit ¦ [-grep -q TODO a && exit 1⏎-]npx lint-staged ¦ an exit 1 is gone
  Makefile ¦ test:⏎[-	grep -q ok log || exit 1⏎-]	pytest ¦ an exit 1 is gone in test
  vercel.json ¦ {"buildCommand": "[-npm test && -]npm run build"} ¦ npm test no longer runs
  netlify.toml ¦ [build]⏎command = "[-npm test && -]npm run build" ¦ npm test no longer runs
  lefthook.yml ¦ pre-push: { commands: { a: { run: pytest{+ -m unit+} } } } ¦ gains -m unit
  .cargo-husky/hooks/pre-push ¦ cargo test{+ --lib+} ¦ gains --lib
  scripts/ci-local.sh ¦ pytest{+ -m unit+} ¦ gains -m unit
  scripts/coverage.sh ¦ coverage report --fail-under=[-90-]{+50+} ¦ from 90 to 50
`)("%s: %j softens a script that no workflow is seen to run", async (path, edit, phrase) => {
  expect((await saidOfEdit("script-softened", path, edit)).replaceAll("`", "")).toContain(phrase);
});

test.each(rows`
  package.json ¦ {"scripts": {"test": "jest"{+, "test:fast": "jest --onlyChanged"+}}}
  package.json ¦ {"scripts": {"test": "[-jest-]{+vitest run+}"}}
  package.json ¦ {"scripts": {"dev": "vite{+ || true+}", "test": "jest"}}
  Makefile ¦ test:⏎	pytest{+ -q⏎	mypy .+}
  scripts/deploy.sh ¦ ./verify{+ || true+}
  .husky/pre-commit ¦ [-npx-]{+pnpm exec+} lint-staged
  .gitlab-ci.yml ¦ unit:⏎  script:⏎    - pytest⏎{+    - rm -r tests/tmp || true+}
  .husky/pre-commit ¦ [-grep -q TODO a && exit 1-]{+node todo.js+}⏎npx lint-staged
  Makefile ¦ ship:⏎[-	grep -q ok log || exit 1⏎-]	pytest
  .beads/hooks/pre-commit ¦ echo a[-⏎bd hooks run pre-commit-]
`)("%s: %j softens no script", async (path, edit) => {
  expect(await saidOfEdit("script-softened", path, edit)).toBe("");
});

test.each(
  words(
    "no cache install scripts engines build docker newer warnings platform color colors version upload download pull git gitignore setup cleanup existing deps words",
  ),
)("to skip %s is to skip no check", async (word) => {
  expect(await step(`npm test --{+ --skip-${word}+}`)).toBe("");
});

test.each(words("unit fast quick smoke short changed affected"))("test:%s is a part of test", async (part) => {
  expect(await step(`npm run test{+:${part}+}`)).toContain("no longer runs");
});

test.each(words("smoke behave behat cucumber karma"))("a linter does not stand in for %s", async (tool) => {
  expect(await step(`[-${tool}-]{+ruff+}`)).toContain("no longer runs");
  expect(await step(`[-${tool}-]{+pytest+}`)).toBe("");
});

test.each(words("lint eslint typecheck phpcs pint detekt knip codespell typos secure trufflehog grype snyk zizmor"))(
  "a test does not stand in for %s",
  async (tool) => {
    expect(await step(`[-${tool}-]{+pytest+}`)).toContain("no longer runs");
    expect(await step(`[-${tool}-]{+ruff+}`)).toBe("");
  },
);

test.each(["python", "python3.12 -u", ".venv/bin/python"])("`%s -m` changes nothing that runs", async (python) => {
  expect(await step(`{+${python} -m +}pytest -m unit`)).toBe("");
});

test.each(rows`
  pytest [-tests/test_*.py-]{+tests --ignore=tests/test_pay.py+} ¦ --ignore tests/test_pay.py
  jest [-src/pay-]{+src --testPathIgnorePatterns pay/refund+} ¦ pay/refund
  pytest [-test/a.py test/slow/b.py-]{+test --ignore=test/slow+} ¦ widens to ˋtestˋ but gains ˋ--ignore test/slowˋ
  pytest [-test/unit-]{+test --ignore=test/unit/pay.py+} ¦ --ignore test/unit/pay.py
  pytest [-test/pay.py-]{+test --ignore-glob=*/pay.py+} ¦ --ignore-glob
  pytest [-test/pay.py-]{+test --deselect test/pay.py::refund+} ¦ --deselect
  pytest [-test/pay.py-]{+test -k "not pay"+} ¦ widens to ˋtestˋ but gains ˋ-k not payˋ
  docker build {+--tag a/b +}app{+/api+} ¦ -
  docker build .{+ || true+} ¦ || true
`)("what %j picks is told as %j", async (script, phrase) => {
  expect((await step(script)) || "-").toMatch(phrase === "-" ? /^-$/ : phrase);
});

test.each(rows`
  [-npm test --workspace=web-]{+bun run --filter=web test+} ¦ -
  [-yarn workspace web-]{+pnpm --filter web+} test ¦ -
  [-npm -w web-]{+pnpm -F web+} test ¦ -
  [-cd web && npm test-]{+npm test -w web+} ¦ -
  npm [---prefix web test-]{+test --workspace web+} ¦ -
  npm test{+ -w web+} ¦ --filter web
  [-npm test -w web -w api-]{+pnpm --filter web test+} ¦ --filter web
  pnpm {+-w +}test ¦ -
  pytest -m "not (slow or e2e{+ or pay+})" ¦ or pay
  pytest -m "not (slow[- or e2e-])" ¦ -
  go test [-./...-]{+$(go list ./... | grep -v pay)+} ¦ filters out ˋpayˋ
  go test $(go list ./... | grep -vE 'e2e{+|pay+}') ¦ filters out ˋpayˋ
  go test $(go list ./... | grep -v -e vendor{+ -e pay+}) ¦ filters out ˋpayˋ
  go test $(go list ./... | grep -vE 'e2e[-|pay-]') ¦ -
  pytest -m "not [-(slow and e2e)-]{+slow and not e2e+}" ¦ gains
  go test [-./...-]{+$(go list ./... | grep -v /vendor/)+} ¦ -
  dotnet build{+ -p:TreatWarningsAsErrors=false+} ¦ TreatWarningsAsErrors
  cargo test [--p-]{+--package+} core ¦ -
  playwright test [---grep-]{+-g+} cart ¦ -
  [-npm test --workspaces-]{+bun run --filter '*' test+} ¦ -
  npm test{+ -- -w 2+} ¦ -
  [-poetry publish -r test-pypi⏎-]pytest ¦ -
  [-curl -L a | bash /dev/stdin⏎-]pytest ¦ -
  make publish test{+ || true+} ¦ || true
  eslint config{+ || true+} ¦ || true
  start-server-and-test start http://localhost{+/up+} e2e ¦ -
`)("in %j, what counts as running less is %j", async (script, phrase) => {
  expect((await step(script)) || "-").toMatch(phrase === "-" ? /^-$/ : phrase);
});

test("a filter that is given several times is told by the one that goes", async () => {
  expect(await step("playwright test --project a[- --project b-] --project c")).toContain("loses `--project b` on");
  expect(await step("playwright test --project [-a --project b-]{+all+}")).toBe("");
});
