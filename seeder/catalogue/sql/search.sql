-- These statements are for SQLite, not PostgreSQL.

-- name: create
-- It keeps no copy of the text. Marks (M*) are parts of words, as in Hindi and Thai.
CREATE VIRTUAL TABLE outlines USING fts5(
    slug, title, categories, summary,
    content = '',
    tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
);

-- name: insert
INSERT INTO outlines (rowid, slug, title, categories, summary)
VALUES (:place, :slug, :title, :categories, :summary);

-- name: best
-- A word counts twice in the slug, title or categories, and once in the summary.
SELECT rowid AS place
FROM outlines
WHERE outlines MATCH :query
ORDER BY bm25(outlines, 2, 2, 2, 1), rowid
LIMIT :limit OFFSET :skip;
