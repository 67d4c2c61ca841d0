agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Prompt of v2.
    skills: [edited, unseen, revoked, disabled, admins, renamed]
  - id: other
    name: Other
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [disabled]
  - id: far
    name: Far
    title: Title
    role_description: Helps.
    type: remote-ag-ui
    endpoint: ""
