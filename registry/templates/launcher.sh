#!/bin/sh
# Runs Review Gate's CLI, and fetches it first where it is not installed. It needs git, and Node 20.20 or later.
# `review-gate init --action` writes the next three lines.
repository=OWNER/review-gate
commit=SHA
entry=dist/cli.js

home="${XDG_CACHE_HOME:-${HOME:-}/.cache}/review-gate"
spare="${TMPDIR:-/tmp}/review-gate-cache-$(id -u)"
for cache in "$home" "$spare"; do
  if [ -O "$cache" ] && [ -f "$cache/$commit/$entry" ]; then exec node "$cache/$commit/$entry" "$@"; fi
done
installed=$(command -v review-gate)
if [ -n "$installed" ] && [ ! "$installed" -ef "$0" ]; then exec "$installed" "$@"; fi

address="${GITHUB_SERVER_URL:-https://github.com}/$repository"
fetch() (
  mkdir -p "$1" 2>/dev/null && [ -O "$1" ] && partial=$(mktemp -d "$1/partial.XXXXXX" 2>/dev/null) || exit 3
  trap 'rm -rf "$partial"' EXIT
  trap 'exit 1' INT TERM HUP
  unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
  git init -q --template= "$partial/$commit" &&
    GIT_TERMINAL_PROMPT=0 git -C "$partial/$commit" fetch -q --depth 1 "$address" "$commit" &&
    git -C "$partial/$commit" -c core.hooksPath=/dev/null checkout -q --detach "$commit" || exit 1
  # Another command may have fetched it meanwhile.
  mv "$partial/$commit" "$1/" 2>/dev/null
  [ -f "$1/$commit/$entry" ]
)
for cache in "$home" "$spare"; do
  fetch "$cache" </dev/null >&2
  case $? in
    0) exec node "$cache/$commit/$entry" "$@" ;;
    3) ;; # A sandbox may keep the home folder read-only.
    *) break ;;
  esac
done
echo "review-gate: the CLI could not be fetched from $address at $commit." >&2
echo "Open the pull request without it: the gate's checklist has templates to paste." >&2
# To a coding agent, a hook's exit code 2 means "do not stop".
if [ "${1:-}" = hook ]; then exit 1; fi
exit 2
