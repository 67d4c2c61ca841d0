agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    system_prompt: Help.
    skills: [once, twice, displaced]
  - id: far
    name: Far
    title: Title
    role_description: Helps.
    type: remote-ag-ui
    endpoint: http://far.example
    skills: [displaced]
  - id: new
    name: New
    title: Title
    role_description: Helps.
    type: remote-ag-ui
    endpoint: ""
