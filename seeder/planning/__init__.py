"""Works out what a run must change. Nothing here touches a file or the database.

A plan is made from three things: the `contents` of a package, the application's `rows`,
and the stored `items`. Skills, agents and channels are all items, and the same four
steps plan for each kind:

1. `recording` compares the rows with how the last run left them. A difference is a
   person's edit, and is stored with the item.
2. `matching` finds the skills that have a new slug.
3. `bases` stores the package's values with each item, and `edits` merges people's edits
   with them.
4. `diff` works out the row that each item should have, and lists the changes.

Each step takes an item's `draft`, and returns a new one. `planner` calls the steps, and
`notices` describes the result for people.
"""
