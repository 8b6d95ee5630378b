name: Review gate
on: # zizmor: ignore[dangerous-triggers] no PR code is run
  workflow_run: { workflows: ["**"], types: [requested, in_progress, completed] }
  check_run:
  status:
  issue_comment:
permissions: {}
jobs:
  evaluate:
    if: >-
      !contains('workflow_run check_run status issue_comment issues schedule', github.event.workflow_run.event || '-') &&
      (github.event.action != 'in_progress' || github.event.workflow_run.run_attempt > 1) &&
      !startsWith(github.event.context, 'review-gate/') && github.event.check_run.name != 'Promotion checklist' &&
      (!github.event.comment || startsWith(github.event.comment.body, '/') || startsWith(github.event.changes.body.from, '/'))
    runs-on: ubuntu-latest
    timeout-minutes: 10
    concurrency: >-
      review-gate-${{ github.event.workflow_run.head_sha || github.event.check_run.head_sha || github.event.sha || github.run_id }}${{
      github.event.workflow_run.event == 'push' && github.event.workflow_run.name }}
    permissions: { actions: read, checks: write, contents: read, pull-requests: write, statuses: write }
    steps:
      # The gate that judges a pull request is the one on the default branch, never the pull request's own.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - uses: ./
