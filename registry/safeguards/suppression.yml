# Comments and attributes that silence a tool. Each pattern meets one line of source.

# They hold for the whole file, wherever they stand.
fileWide:
  - '^\s*/\*\s*eslint\s+[\w@/-]+:\s*\[?\W?(?:off|0)\b'
  - '^\s*(?://|/\*+)\s*(?:@ts-nocheck|biome-ignore-all|deno-lint-ignore-file|@noflow)\b'
  - '^\s*(?://|/\*+)\s*(?:istanbul|[cv]8) ignore file\b'
  - '^#\s*(?:ruff|flake8):\s*noqa\b'
  - '^#\s*mypy:.{0,200}(?:ignore[-_]errors|disable[-_]error[-_]code|allow[-_]untyped)'
  - '^#\s*pyright:.{0,200}(?:\bbasic\b|=\s*(?:false|none)\b)'
  - '^#\s*pylint:\s*skip-file'
  - '^#!\[(?:allow|cfg_attr\(.{0,200}\ballow)\('
  - '^//\s*(?:lint:file-ignore|ignore_for_file:)'
  - '^@file:Suppress\('
  - '^@(?:[\w.]+\.)?SuppressFBWarnings\b'
  - '^@SuppressWarnings\(\W*(?:all|PMD|checkstyle:all)"'
  - '^\[assembly: ?(?:[\w.]+\.)?SuppressMessage\((?!.*\bTarget\b)'
  - '^#\s*(?:yamllint disable-file|hadolint global ignore|pyre-ignore-all-errors|credo:disable-for-this-file)'
  - '^#\s*typed:\s*ignore\b'
  - '^\s*(?://|/?\*+)\s*phpcs:ignoreFile\b'

# They hold for the rest of the file, unless a line that matches `endings` follows.
onwards:
  - '^\s*(?:/\*|<!--)\s*(?:eslint|oxlint|stylelint|tslint)[-:]disable(?![-\w])'
  - '^#\s*(?:pylint:\s*disable\s*=|rubocop:(?:disable|todo)\b)'
  - '^//\s*(?:swiftlint:disable\s|NOLINTBEGIN)'
  - '^\s*(?://|/?\*+)\s*phpcs:disable\b'
  # Other ids are mostly how .NET opts in to an experimental API.
  - '^#(?:pragma warning disable(?=\s*$|\s+(?://|(?:CS|CA|IDE|SA?|IL)?\d))|nullable disable\b)'

# They hold for the whole file where no code stands above them.
atTop:
  - '^#\s*type:\s*ignore\b'
  - '^#\s*shellcheck\s+disable='
  - '^//\s*nolint\b'

endings:
  - '(?:eslint|oxlint|stylelint|tslint|rubocop|swiftlint|phpcs)[-:]enable\b'
  - 'pylint:\s*enable|NOLINTEND|#pragma warning restore|#nullable (?:enable|restore)'

# They silence a security rule, on however few lines.
security:
  - '(?:#|//|/\*)\s*#?nosec\b'
  - '(?:#|//|/\*|<!--)\s*(?:nosemgrep|nosem)\b'
  - '//\s*(?:nolint:[\w, ]*\bgosec|gosec:disable)\b'
  - '#\s*noqa:[\w, ]*\bS\d{3}\b'
  - '(?:#|//|/\*)\s*(?:lgtm|codeql|CodeQL) ?\[\w'
  - '(?://|/\*)\s*(?:es|ox)lint-disable.{0,200}(?:security/|no-unsanitized/|no-eval|no-implied-eval|no-new-func|no-danger|no-v-html|no-at-html-tags)'
  - '(?://|/\*)\s*biome-ignore lint/security/'
  - '#\s*rubocop:(?:disable|todo).{0,200}(?:Security/|Rails/OutputSafety)'
  - '(?:#|//)\s*(?:checkov:skip|tfsec:ignore|trivy:ignore|zizmor: ?ignore|deepcode ignore)'
  - '(?:#|//)\s*(?:gitleaks:allow|trufflehog:ignore|pragma: allowlist secret)(?<!revision.{0,200})'
  - '(?:#pragma warning disable|SuppressMessage\().{0,200}\b(?:CA(?:2100|23\d\d|3\d{3}|5\d{3})|SCS\d{4})\b'

# Rules that are about tidiness, where * matches anything. Case, - and _ make no difference.
tidiness:
  # An assert, an import, a swallowed error, an integer's width, plain randomness, a program found by its name.
  security: S607 B607 S101 B101 S110 B110 S112 B112 S311 B311 S404 B404 G104 G115 G404
  names: "*camelcase *naming* *filename-case non-*-case* invalid-name N8* A00* redefined-builtin IDE1006"
  order: "sort-* */sort-* simple-import-sort/* perfectionist/* import/order import/first wrong-import-* I001 E402 IDE0065"
  size: "max-* */max-* too-many-l* too-many-b* too-many-*arguments too-many-*statements too-many-*attributes too-*-methods *complexity line-too-long line-length file-length E501 C901 PLR09* Metrics/* funlen lll gocyclo gocognit"
  layout: "@stylistic/* prettier/* ktlint:* needless-* Layout/* Style/* lint/style/* duplicate-code dupl"
  comments: "jsdoc/* missing-*-docstring missing-doc* D10* CS1591"
  habits: no-console avoid-print T201 no-await-in-loop react/prop-types react-refresh/only-export-components paralleltest testpackage unused-imports
  # Unused and unseen variables, literal dollars and quotes, optional arguments, a dialect, a file that is not followed.
  shell: SC2034 SC2016 SC1003 SC2119 SC2120 SC1071 SC1090 SC1091

# The ends of the names of rules that a test breaks in order to build a mock or to look inside.
mocking: no-explicit-any noexplicitany no-non-null-assertion nononnullassertion unbound-method protected-access slf001
