agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [plain, "${SLUG}"]
  - id: far
    name: Far
    title: Title
    role_description: Helps.
    type: remote-ag-ui
    endpoint: http://far.example
    enabled: ${HAS_FAR:-true}
