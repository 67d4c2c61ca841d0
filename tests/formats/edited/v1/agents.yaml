agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Prompt of v1.
    skills: [edited, unseen, revoked, disabled, admins, old-slug, retired]
  - id: other
    name: Other
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [edited, disabled]
  - id: far
    name: Far
    title: Title
    role_description: Helps.
    type: remote-ag-ui
    endpoint: http://far.example
