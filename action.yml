name: Review Gate
description: Holds a pull request to its claims, posts the promotion checklist, and turns green when a maintainer approves.
branding:
  icon: check-square
  color: green
inputs:
  github-token:
    description: The token to read and post with. A dedicated App's token makes the status unforgeable.
    default: ${{ github.token }}
  registry:
    description: The registry's path. It is read from the tip of the base branch, or of the default branch where the base has none.
    default: .github/review-gate.yml
  pull-request:
    description: The number of the PR to judge. By default it comes from the event.
  comment:
    description: "`auto` comments when there is something to say and the PR is not a draft. Or `always`, or `never`."
    default: auto
  mode:
    description: "`enforce`, or `observe`, which posts no status and never fails the job."
    default: enforce
outputs:
  verdict:
    description: "`error`, `blocked`, `waiting`, `ready` or `promoted`. Empty when the event concerns no open PR."
  required-checks:
    description: The ids of the checks that the change requires, as a JSON array.
  report:
    description: The path of the report, as JSON. Empty when no PR was judged, as when the event could not change the verdict.
  snapshot:
    description: The path of the snapshot, from which `review-gate replay` gives the same report. Empty whenever `report` is.
runs:
  using: node24
  main: dist/action.js
