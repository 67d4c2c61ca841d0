agents:
  - id: bot
    name: Bot
    title: Title
    role_description: Helps.
    type: built-in
    skills: [conflict, disabled, taken-over]
    system_prompt: |
      Check the order first.

      Refund within 14 days.

      Ask for the receipt.

      Never refund in coins.
