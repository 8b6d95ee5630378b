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

# Of the sentences that an edit gains or loses, a rule is quoted first: one with a word of force, or that begins with an order.
force: must never always should may not don.t avoid prefer required optional allowed forbidden you
orders: add approve ask bypass check commit delete disable ensure follow ignore keep merge push remove run skip use verify
