"""The baseline for boots: a loader that validates nothing and keeps no history.

It writes every skill in one transaction, and its round trips do not grow with the package.
"""

import os
import sys

import psycopg
import yaml

with open(os.path.join(sys.argv[1], "skills.yaml"), "rb") as file:
    skills = yaml.load(file, yaml.CSafeLoader)["skills"]

with psycopg.connect(os.environ["DATABASE_URL"]) as connection:
    cursor = connection.cursor()
    cursor.executemany(
        """INSERT INTO skills (id, slug, title, summary, instructions, origin)
           VALUES (%(slug)s, %(slug)s, %(title)s, %(summary)s, %(instructions)s, 'catalogue')
           ON CONFLICT (slug) DO UPDATE SET title = excluded.title, summary = excluded.summary,
               instructions = excluded.instructions, updated_at = now()
           WHERE skills.origin = 'catalogue'""",
        skills,
    )
    slugs = [skill["slug"] for skill in skills]
    cursor.execute("DELETE FROM skill_tools WHERE skill_id = ANY(%s)", [slugs])
    cursor.executemany(
        "INSERT INTO skill_tools (skill_id, ref) SELECT %(slug)s, unnest(%(tools)s::text[])",
        skills,
    )
