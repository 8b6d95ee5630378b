# The settings that decide how much a check asks. A string is a list of words, and * matches anything.
#
#   files     names of files that belong to the tool
#   sections  FILE:KEY, where a shared file holds the tool's settings under that key
#   fresh     its first settings count too, since the tool ran before it had any
#   fromNew   names of files whose settings count even when the file is new
#   packages  its names in a manifest. The settings that come with one of them are its first
#   unrelated keys under which nothing is about the check
#   scoped    what it excludes does not count in a change that makes it include more
#   inspects  it runs no tests, so it may leave out another tool's settings, or a new folder of tests or examples
#
# The rest are ends of dotted keys, in any letter case and with - for _:
#   on        weaker when it stops being true        off       weaker when it becomes true
#   unlessOff on by default, so weaker when false
#   floors    weaker when lowered or removed         ceilings  weaker when raised
#   excludes  weaker when it gains an entry          includes  weaker when it loses one
#   totals    weaker when their sum grows
#   levels    the severity of a rule                 options   command-line options

tools:
  typescript:
    files: tsconfig*.json jsconfig.json
    on: strict* noImplicit* noUnused* noUnchecked* noFallthrough* exactOptionalPropertyTypes checkJs noEmitOnError
    unlessOff: strict* noImplicitAny useUnknownInCatchVariables
    off: skipLibCheck noCheck suppress*
    excludes: exclude
    inspects: true
  jest:
    files: jest.config.* jest.*.config.* vitest.config.* vitest.*.config.* vitest.shared.* .nycrc* .c8rc* .mocharc.*
    sections: package.json:jest package.json:nyc package.json:c8 package.json:mocha vite.config.*:test
    fresh: true
    packages: jest vitest mocha nyc c8
    unrelated: optimizeDeps deps
    on: check-coverage
    off: passWithNoTests dangerouslyIgnoreUnhandledErrors
    floors: lines branches functions statements
    excludes: testPathIgnorePatterns coveragePathIgnorePatterns exclude ignore
    includes: testMatch include collectCoverageFrom projects
  playwright:
    files: playwright*.config.* cypress.config.*
    off: ignoreSnapshots
    on: forbidOnly
    ceilings: maxDiffPixels maxDiffPixelRatio
    excludes: testIgnore grepInvert excludeSpecPattern
    includes: projects.name
  eslint:
    files: .eslintrc* eslint.config.* .oxlintrc.json biome.json* .stylelintrc*
    sections: package.json:eslintConfig
    unlessOff: linter.enabled recommended
    excludes: ignores ignorePatterns ignore globalIgnores
    includes: extends includes
    inspects: true
    levels: rules.*
  next:
    files: next.config.*
    off: ignoreBuildErrors ignoreDuringBuilds
  ignoreFiles:
    files: .eslintignore .stylelintignore .semgrepignore .trivyignore .gitleaksignore .markdownlintignore
    fresh: true
    fromNew: .trivyignore .gitleaksignore
    excludes: entry
  pytest:
    files: pytest.ini conftest.py
    sections: pyproject.toml:tool.pytest setup.cfg:tool:pytest tox.ini:pytest
    fresh: true
    fromNew: conftest.py
    on: xfail_strict
    excludes: collect_ignore collect_ignore_glob norecursedirs
    includes: testpaths
    options: addopts
  coverage:
    files: .coveragerc
    sections: pyproject.toml:tool.coverage setup.cfg:coverage tox.ini:coverage
    fresh: true
    floors: fail_under
    excludes: omit
    inspects: true
  mypy:
    files: mypy.ini .mypy.ini
    sections: pyproject.toml:tool.mypy setup.cfg:mypy
    on: strict disallow_* check_untyped_defs warn_*
    unlessOff: strict_optional disallow_* check_untyped_defs warn_return_any
    off: ignore_errors
    excludes: exclude disable_error_code
    levels: follow_imports
    includes: files
    inspects: true
  pyright:
    files: pyrightconfig.json ty.toml
    sections: pyproject.toml:tool.pyright pyproject.toml:tool.basedpyright pyproject.toml:tool.ty
    excludes: exclude ignore
    includes: include
    levels: report* typeCheckingMode rules.*
    inspects: true
  ruff:
    files: ruff.toml .ruff.toml .flake8 .pylintrc .bandit
    sections: >-
      pyproject.toml:tool.ruff pyproject.toml:tool.pylint pyproject.toml:tool.bandit setup.cfg:flake8 tox.ini:flake8
    floors: fail-under
    ceilings: max-complexity
    excludes: ignore extend-ignore exclude extend-exclude *per-file-ignores *per-file-ignores.* disable skips
    includes: select extend-select
    scoped: true
  hooks:
    files: .pre-commit-config.yaml lefthook.y*ml .lintstagedrc*
    sections: package.json:lint-staged package.json:simple-git-hooks package.json:husky
    excludes: exclude skip
    includes: hooks.id run pre-commit pre-push
    scoped: true
  trunk:
    files: trunk.yaml
    excludes: lint.disabled ignore.paths
    includes: lint.enabled
  codecov:
    files: codecov.y*ml .codecov.y*ml
    off: informational
    unlessOff: status.project status.patch
    floors: target
    ceilings: threshold
    excludes: ignore
    inspects: true
  golangci:
    files: .golangci.*
    unlessOff: run.tests
    ceilings: min-complexity
    excludes: disable exclude excludes exclude-functions exclude-dirs exclude-files skip-dirs exclusions.paths exclusions.rules.path exclude-rules.path exclusions.rules.linters exclude-rules.linters
    includes: enable
    scoped: true
  cargo:
    files: deny.toml audit.toml nextest.toml
    sections: Cargo.toml:lints
    excludes: advisories.ignore advisories.ignore.id default.default-filter ci.default-filter
    levels: clippy.* rust.*
  rubocop:
    files: .rubocop*.yml
    unlessOff: Enabled
    ceilings: Max
    excludes: Exclude
  simplecov:
    files: .simplecov spec_helper.rb rails_helper.rb test_helper.rb
    packages: simplecov
    floors: minimum_coverage minimum_coverage.*
    excludes: add_filter filter_run_excluding
  php:
    files: phpunit.xml* phpstan*.neon* psalm.xml
    on: failOn*
    floors: level
    ceilings: errorLevel
    excludes: exclude exclude.* excludePaths ignoreErrors ignoreErrors.message
    includes: testsuite.directory
  maven:
    files: pom.xml *.gradle *.gradle.kts
    on: failOnWarning allWarningsAsErrors warningsAsErrors
    unlessOff: failOnViolation failsOnError abortOnError test.enabled
    off: skipTests maven.test.skip testFailureIgnore ignoreFailures isIgnoreFailures
    floors: minimum
    excludes: excludes.exclude excludedGroups test.exclude excludeTestsMatching excludeTags lint.disable
  dotnet:
    files: "*.csproj Directory.Build.props .editorconfig .globalconfig"
    on: TreatWarningsAsErrors EnforceCodeStyleInBuild Nullable
    unlessOff: TreatWarningsAsErrors RunAnalyzers EnableNETAnalyzers NuGetAudit
    floors: Threshold
    excludes: ExcludeByFile VSTestTestCaseFilter NoWarn WarningsNotAsErrors
    levels: dotnet_diagnostic.*.severity
  swiftlint:
    files: .swiftlint.yml analysis_options.yaml
    excludes: disabled_rules excluded exclude
    includes: opt_in_rules
  otherCi:
    files: .gitlab-ci.yml azure-pipelines*.y*ml
    off: allow_failure continueOnError
  scanners:
    files: actionlint.y*ml .grype.y*ml osv-scanner.toml audit-ci.json* brakeman.ignore
    sections: package.json:auditConfig pnpm-workspace.yaml:auditConfig
    fresh: true
    excludes: ignore ignore.vulnerability IgnoredVulns.id allowlist ignoreCves ignoreGhsas ignored_warnings.warning_type
  markdownlint:
    files: .markdownlint*.json* .markdownlint*.y*ml
    unlessOff: MD* default
    excludes: ignores
  # Tools that name their settings plainly. A file that another tool claims is not among them.
  others:
    files: >-
      *lint*.y*ml *lint*.json *lint*.toml *coverage*.y*ml sonar-project.properties .sonarcloud.properties
      .gitleaks.toml zizmor.y*ml .yamllint .shellcheckrc .ansible-lint codeql*.y*ml .checkov.y*ml detekt*.y*ml .standard.yml
      phpcs.xml* .phpcs.xml* infection.json* tarpaulin.toml .tarpaulin.toml stryker.conf* .codeclimate.yml .codacy.y*ml
    sections: pyproject.toml:tool.interrogate
    unlessOff: active
    floors: fail-under min*msi threshold.* thresholds.break
    excludes: ignore* exclu* exclude.* *-ignore skip* disable* multicriteria allowlist*.paths allowlist*.regexes allowlist*.stopwords
  # Lists of the violations that a tool is to let pass.
  baselines:
    files: eslint-suppressions.json *baseline.xml suppressions.xml *-suppressions.xml spotbugs*exclude*.xml .*-baseline
    totals: count
    excludes: ID issue.id suppress.files suppress.cve Bug.pattern

# A rule's severities, from the mildest.
levels:
  silent: off 0 false none allow ignore silent skip
  hint: info suggestion hint
  advisory: warn warning 1 basic
  standard: standard
  failing: error 2 true deny forbid strict

# Leaving these folders, or these steps of git, out of a check hides nobody's work. Nor does leaving out a tool's hidden folder.
notOurs: >-
  node_modules dist web-dist build out target coverage vendor Vendor venv __pycache__ generated __generated__ tmp public storybook-static
  playwright-report test-results fixtures _vendor third_party site-packages .vitepress merge rebase
