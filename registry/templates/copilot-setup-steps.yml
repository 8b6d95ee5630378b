name: Copilot setup steps
on: workflow_dispatch
permissions: {}
jobs:
  copilot-setup-steps:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0 # Review Gate needs the base branch
          persist-credentials: false
      - name: Fetch Review Gate's CLI
        run: sh .github/review-gate --version
