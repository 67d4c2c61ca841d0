# yaml-language-server: $schema=../../schemas/agents.schema.json
agents:
  - id: clerk
    name: Clerk
    title: Support
    role_description: Answers customers.
    type: built-in
    system_prompt: You answer the customers of a shop.
    skills: [refund]
