# Commands that check something, and the ways to make them check less. A string is a list of words.

# A command checks something if one of its words is among these, or ends in one of `checkingEnds`.
checking: >-
  test tests pytest ctest unittest nextest vitest gotestsum ginkgo spec rspec jest mocha ava playwright cypress tox nox bats
  phpunit pest verify validate vet clippy mypy pyright ruff flake rubocop brakeman bandit phpstan psalm biome tsc fmt prettier
  audit scan trivy semgrep gitleaks coverage e2e mvn mvnw gradle gradlew
checkingEnds: lint linter check checks
# Programs that prepare or report, whatever their arguments.
chores: >-
  echo printf cat cd pushd popd ls cp mv rm ln mkdir chmod touch export local set exit return true false : [ [[ test git gh curl
  wget tar zip unzip sed awk grep jq tee head tail find which command kill apt apt-get brew rustup sleep
settingUp: install install-deps add sync ci download restore pull push login --version
# An action, a step or a script with one of these in its name serves a check, and is none.
supporting: setup install prepare upload download cache report comment publish release deploy

# By a word of the command. `any` also serves commands that hide their tool, such as `npm test -- …`.
#   filters  take a value and pick what runs      skips   take a value and leave it out
#   lenient  stand alone and ask for less         strict  ask for more, so losing one asks for less
#   valued   take a value that says nothing of what runs
tools:
  any:
    filters: >-
      --filter --grep --testNamePattern --testPathPattern --testPathPatterns --tests --testsuite --group --tag --only
      --changedSince -only-testing -Dtest
    skips: >-
      --ignore --ignore-glob --deselect --exclude --skip --testPathIgnorePatterns --grep-invert --exclude-pattern --exclude-group
      --exclude-tags --exclude-tag --ignore-pattern --extend-ignore --disable --disable-error-code --ignore-vuln --exclude-paths -skip-testing
      -DexcludedGroups
    lenient: >-
      --passWithNoTests --pass-with-no-tests --onlyChanged --only-changed --changed --last-failed --collect-only --no-cov
      --exit-zero --no-run --updateSnapshot --update-snapshots --snapshot-update --ignore-snapshots --skipLibCheck --noCheck
      --ignore-missing-imports --dangerouslyIgnoreUnhandledErrors --only-new-issues --ignore-unfixed --issues-exit-code=0 --exit-code=0 --soft-fail
      -DskipTests -DskipITs -Dmaven.test.skip -Dmaven.test.failure.ignore -Dcheckstyle.skip
    strict: --strict -Werror --warnaserror --warnings-as-errors --fail-on-warnings --error-on-warnings --all-features --all-targets
    valued: --config -c --reporter --project --shard --timeout --maxWorkers --workers --output -o --format --cov --junitxml
  pytest:
    { filters: -k -m, lenient: --lf --co, valued: -n -p -W --tb --cov-report --durations --dist --reruns --maxfail }
  go:
    {
      filters: -run,
      skips: -skip,
      lenient: -short,
      strict: -race,
      valued: -timeout -tags -count -p -parallel -coverprofile,
    }
  cargo:
    {
      filters: -p --package --test -E,
      skips: -A,
      lenient: --lib,
      strict: --workspace -D,
      valued: --features --profile --target,
    }
  jest: { filters: -t, lenient: -u }
  vitest: { filters: -t, lenient: -u }
  mocha: { filters: -g }
  eslint: { lenient: --quiet }
  ctest: { filters: -R -L, skips: -E -LE, valued: -C -j }
  gradle: { skips: -x --exclude-task }
  gradlew: { skips: -x --exclude-task }
  mvn: { filters: -pl, lenient: --fail-never }

# Options whose number is the least that passes, and the most.
floors: --cov-fail-under --fail-under --fail-under-lines --min --lines --branches --level
ceilings: --max-warnings
# Options that name the mildest severity that fails.
severities: --audit-level --severity --fail-on --fail-level

# Variables whose value is more options, and words in the name of one that turns checks off.
optionVariables: PYTEST_ADDOPTS GOFLAGS MAVEN_ARGS RUSTFLAGS SPEC_OPTS
skippingVariables: skip disable exclude ignore
skippedThings: test tests e2e integration slow flaky lint check checks typecheck
