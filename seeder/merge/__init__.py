"""Merges a person's edit of a Markdown text with the package's text.

1. `reading` cuts a text into parts, such as sections, items and sentences.
2. `matching` finds each of the ancestor's parts in another version, and `aligning`
   lines up all three. There they are called `old`, `edited` and `shipped`.
3. `merging` decides what becomes of each part, and asks `subjects` whether the part is
   still about the same thing.
4. `writing` joins the parts again.
5. `checking` looks for sentences that the result has lost or repeated.

None of these is imported unless three texts all differ, which few boots meet.
"""

from seeder.merge.result import Conflict, Merged
from seeder.text import normalized, same_text, with_ends_of

__all__ = ["Conflict", "Merged", "merge", "undoes"]


def merge(ancestor: str | None, edit: str, package: str) -> Merged:
    """Combine the changes that `edit` and `package` have each made to `ancestor`.

    If the ancestor is None, it is unknown, and every difference is a conflict. A result
    that is the same text as `package`, or else as `edit`, is that string exactly.
    """
    if same_text(edit, package):
        return Merged.clean(package, package)
    if ancestor is None:
        from seeder.merge.compare import differences

        return Merged(edit, package, differences(edit, package), package, None)
    if same_text(ancestor, edit):
        return Merged.clean(package, package)
    if same_text(ancestor, package):
        return Merged.clean(edit, package)

    from seeder.merge.merging import merge_texts

    def as_given(text: str, *candidates: str) -> str:
        exact = (each for each in candidates if same_text(each, text))
        return next(exact, with_ends_of(package, text))

    merged = merge_texts(*map(normalized, (ancestor, edit, package)))
    return merged._replace(
        text=as_given(merged.text, package, edit),
        ancestor=as_given(merged.ancestor, package, ancestor),
        text_with_package=as_given(merged.text_with_package, package, edit),
        text_with_ancestor=as_given(merged.text_with_ancestor or "", package, edit),
    )


def undoes(previous: str, package: str, edit: str) -> bool:
    """Tell whether `edit` takes back the change from `previous` to `package`.

    It does if a sentence that the change removed is back, or if the change only added
    sentences and all of them are gone. One that the edit rewords is not gone.
    """
    from seeder.merge.compare import has_version_of
    from seeder.merge.sentences import count_sentences

    before, after, edited = map(count_sentences, (previous, package, edit))
    if removed := before - after:
        return bool(removed & (edited - after))
    added = after - before
    return bool(added) and not has_version_of(list(added), list(edited - before))
