# Merge bots and review bots. What they report on a commit is shown, and is no CI. A registry's `not_ci` adds to these.
# Letter case is ignored, and * matches anything. A wrong entry hides a failure, so each is as narrow as it can be.

# Status contexts and the names of check runs.
names:
  # These wait for approvals or for other checks.
  - aviator/checks
  - bors
  - code-review/pullapprove
  - code-review/reviewable
  - Graphite / mergeability_check
  - "kodiakhq: status"
  - Mergify Merge Protections
  - Mergify Merge Queue
  - "policy-bot: *"
  - pullapprove
  - tide
  - Trunk Merge Queue (*)
  # These give a model's opinion.
  - Baz Reviewer
  - CodeRabbit
  - copilot-pull-request-reviewer
  - cubic · AI code reviewer
  - Cursor Bugbot
  - Cursor Bugbot Autofix
  - Devin Review
  - Graphite / AI Reviews
  - Greptile Review
  - Kilo Code Review
  - Macroscope - Approvability Check
  - Macroscope - Correctness Check
  - Seer Code Review
  - Sourcery review
  - Vercel Agent Review

# An App's slug, or a status's creator without [bot]. Not Prow, Trunk, Aviator, Sentry or Vercel, which report on builds and tests too.
apps: [coderabbitai, cubic-dev-ai, graphite-app, greptile-apps, kodiakhq, mergify]

# The sessions and reviews of the agents that GitHub hosts. Its other dynamic runs, such as CodeQL's, are CI.
workflows:
  - dynamic/agents/*
  - dynamic/anthropic-code-agent/*
  - dynamic/copilot-pull-request-reviewer/*
  - dynamic/copilot-swe-agent/*
  - dynamic/openai-code-agent/*
