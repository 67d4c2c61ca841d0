agents:
  - id: bot
    name: Bot
    title: Help
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [plain, edited, disabled, taken-over]
  - id: far
    name: Far
    title: Remote
    role_description: Helps from afar.
    type: remote-ag-ui
    endpoint: ${FAR:-}
