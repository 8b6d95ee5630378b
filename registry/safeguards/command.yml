# Commands that check something, and the ways to make them check less. A string is a list of words.

# A command checks something if one of its words is in one of these three lists, or ends in one of `checkingEnds`.
# One that runs tests is no stand-in for one that inspects the code, nor the other way round.
testing: >-
  test tests pytest ctest unittest nextest vitest gotestsum ginkgo spec rspec jest mocha ava playwright cypress bats phpunit
  pest e2e smoke behave behat cucumber karma runtest runtests
inspecting: >-
  lint eslint typecheck vet clippy mypy pyright ruff flake rubocop brakeman bandit phpstan psalm phpcs pint biome tsc tsgo fmt
  prettier detekt knip codespell cspell typos audit scan secure trivy semgrep gitleaks trufflehog grype snyk zizmor
checking: verify validate coverage tox nox mvn mvnw gradle gradlew green
checkingEnds: lint linter check checks
# Programs that prepare or report, whatever their arguments.
chores: >-
  echo printf cat cd pushd popd ls cp mv rm ln mkdir chmod touch export local set exit return true false : [ [[ test git gh curl
  wget tar zip unzip sed awk grep jq tee head tail find which command kill apt apt-get brew rustup sleep rimraf
  Test-Path
settingUp: install install-deps add sync ci download restore pull push login --version
# As the first argument of a program that is no check, whatever follows, such as `test-pypi`.
publishing: config publish upload
# An action, a step, a job or a script with one of these in its name serves a check or keeps house, and is no check.
supporting: >-
  setup install prepare upload download cache report comment publish release deploy cleanup teardown drop notify label preview
  changelog triage wait update autofix
# After a task's name, they say that it runs a part of it.
parts: unit fast quick smoke short changed affected

# By a word of the command. `any` also serves commands that hide their tool, such as `npm test -- …`.
#   filters  take a value and pick what runs      skips   take a value and leave it out
#   lenient  stand alone and ask for less         strict  ask for more, so losing one asks for less
#   enables  take a list of what else to compile and run, so losing an entry asks for less
#   valued   take a value that says nothing of what runs
# An option with one of `skippingWords` in its name skips, unless it also has one of `notChecked`.
skippingWords: skip disable exclude ignore
notChecked: >-
  no cache install scripts engines build docker newer warnings platform color colors version upload download pull git gitignore
  setup cleanup existing deps words
tools:
  any:
    filters: >-
      --filter --grep --testNamePattern --testPathPatterns --tests --testsuite --group --tag --only
      --changedSince -only-testing -Dtest
    skips: -skip --baseline --deselect --grep-invert -skip-testing -DexcludedGroups
    lenient: >-
      --passWithNoTests --pass-with-no-tests --onlyChanged --only-changed --changed --last-failed --collect-only --no-cov --no-coverage
      --exit-zero --no-run --updateSnapshot --update-snapshots --snapshot-update --ignore-snapshots --skipLibCheck --noCheck
      --ignore-missing-imports --dangerouslyIgnoreUnhandledErrors --only-new-issues --ignore-unfixed --issues-exit-code=0 --exit-code=0 --soft-fail
      -DskipTests -DskipITs -Dmaven.test.skip -Dmaven.test.failure.ignore -Dcheckstyle.skip
    strict: --strict -Werror --warnaserror --warnings-as-errors --fail-on-warnings --error-on-warnings --all-features --all-targets
    valued: --config -c --reporter --project --shard --timeout --maxWorkers --workers --output -o --format --cov --junitxml --preload --require --import
  pytest:
    { filters: -k -m, lenient: --lf --co, valued: -n -p -W --tb --cov-report --durations --dist --reruns --maxfail }
  go:
    {
      filters: -run,
      lenient: -short,
      strict: -race,
      enables: -tags,
      valued: -timeout -count -p -parallel -coverprofile,
    }
  cargo:
    {
      filters: -p --package --test -E,
      skips: -A,
      lenient: --lib,
      strict: --workspace -D,
      enables: --features,
      valued: --profile --target,
    }
  clippy: { skips: -A, strict: -D }
  shellcheck: { skips: -e, lenient: --severity }
  jest: { filters: -t, lenient: -u }
  vitest: { filters: -t --project, lenient: -u }
  audit: { skips: --omit, lenient: --audit-level }
  mocha: { filters: -g }
  playwright: { filters: -g --project }
  rspec: { filters: -t -e }
  dotnet: { lenient: "-p:TreatWarningsAsErrors=false -p:RunAnalyzers=false -p:EnforceCodeStyleInBuild=false" }
  eslint: { lenient: --quiet }
  ctest: { filters: -R -L, skips: -E -LE, valued: -C -j }
  gradle: { skips: -x --exclude-task }
  gradlew: { skips: -x --exclude-task }
  mvn: { filters: -pl, lenient: --fail-never }

# Other spellings of an option.
synonyms: { --production: --omit=dev, --prod: --omit=dev, --testPathPattern: --testPathPatterns }

# Options whose number is the least that passes, and the most.
floors: --cov-fail-under --fail-under --fail-under-lines --min --lines --branches --level
ceilings: --max-warnings
# Options that name the mildest severity that fails.
severities: --audit-level --severity --fail-on --fail-level --failure-threshold --fail-on-severity --severity-cutoff --severity-threshold

# Variables whose value is more options, and what one that turns checks off names beside one of `skippingWords`.
optionVariables: PYTEST_ADDOPTS GOFLAGS MAVEN_ARGS RUSTFLAGS SPEC_OPTS TESTARGS TEST_ARGS TESTFLAGS TEST_FLAGS TEST_OPTS PYTEST_ARGS
skippedThings: suite test tests e2e integration slow flaky lint check checks typecheck
