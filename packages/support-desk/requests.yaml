# yaml-language-server: $schema=../../schemas/requests.schema.json
#
# `seeder lint` checks that a search for each request finds its skill among the first three
# results. That tests the search, and not what a model would choose. A run ignores this file.
requests:
  - {ask: "Which team should this new ticket go to?", skill: triage-ticket, agent: front-desk}
  - {ask: "Write an answer to this customer", skill: draft-reply, agent: front-desk}
  - {ask: "Sum up this thread for the night shift", skill: hand-over}
  - {ask: "I do not recognise this charge", skill: explain-invoice, agent: billing}
  - {ask: "The customer wants a refund", skill: issue-refund, agent: billing}
  - {ask: "We keep getting the same question", skill: write-help-article}
