agents:
- id: bot
  name: Bot
  title: ''
  role_description: Helps.
  skills:
  - renamed
  - edited
  - disabled
  - admins
  type: built-in
  system_prompt: Help.
