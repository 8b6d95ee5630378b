name: Copilot setup steps
on: workflow_dispatch
permissions: {}
jobs:
  copilot-setup-steps:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # Review Gate needs the base branch
          persist-credentials: false
      - name: Fetch Review Gate's CLI
        run: sh .github/review-gate --version
