# Merge bots and review bots. What they report on a commit is shown, and is no CI. A registry's `not_ci` adds to these.
# Letter case is ignored, and * matches anything.
names: [tide]
apps: []
workflows: [dynamic/agents/*]
