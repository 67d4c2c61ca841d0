agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [plain, "${SLUG}"]
