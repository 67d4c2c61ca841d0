"""Works out what a run must change. Nothing here touches a file or the database.

Skills, agents and channels are all *items*, and the same four steps plan for each kind:

1. `recording` compares the rows with how the last run left them. A difference is a
   person's edit, and is stored with the item.
2. `matching` finds the skills that have a new slug.
3. `bases` stores the package's values with each item, and `desired` applies the edits
   to them.
4. `diff` lists the changes that turn the rows into the desired ones.

`planner` calls the steps, and `notices` describes the result for people.
"""
