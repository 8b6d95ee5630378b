# Where coding agents find their instructions and settings, in lower case. A string is a list of words.
# A folder's own name matches too: a symlink or submodule put there stands for everything in it.

# Files and folders at any depth.
anywhere: >-
  agents.md agents.override.md claude.md claude.local.md gemini.md .claude .claude-plugin .codex .agent .agents .cursor .gemini
  .windsurf .clinerules .roo .kilocode .kiro .junie .amazonq .continue .opencode .openhands .qwen .augment .devin .factory .trae
  .mcp.json .cursorrules .cursorignore .windsurfrules .roomodes .roorules .goosehints .aider.conf.yml .vscode/mcp.json

atRoot: >-
  agent.md qwen.md warp.md opencode.json opencode.jsonc .rules .github/copilot-instructions.md .github/copilot
  .github/instructions .github/prompts .github/agents .github/chatmodes .github/skills .github/hooks

# A sentence is a rule if it has one of these words, with - for a space and . for an apostrophe,
# or if it or a clause of it begins with an order.
force: >-
  must never always should shall may do-not don.t shouldn.t mustn.t no-need need-not need-to avoid prefer mandatory forbidden
  prohibited is-optional is-allowed are-allowed feel-free ok okay is-fine you your
orders: >-
  add approve ask assume be bypass call check commit create delete disable ensure follow ignore import keep make merge push put
  read remove run send set skip stop treat update use verify write
