name: Review gate wake
on:
  pull_request:
    types: [opened, synchronize, reopened, edited, labeled, ready_for_review]
  pull_request_review:
    types: [submitted, dismissed]
  merge_group:
permissions: {}
jobs:
  wake:
    runs-on: ubuntu-latest
    steps:
      - run: "true"
