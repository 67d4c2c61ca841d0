import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeder.catalogue.search import SearchIndex
from seeder.package.model import Skill
from tests.catalogue.search.judged import REQUESTS, SKILLS, missed


@pytest.fixture(scope="module")
def search():
    skills = [
        Skill(
            each["slug"], each["title"], each["summary"], each["instructions"], [], each
        )
        for each in SKILLS
    ]
    index = SearchIndex([*skills, Skill("chutti", "छुट्टी का आवेदन", "", "", [], {})])
    return lambda query: [found.slug for found in index.search(query, 10)]


def test_the_right_skill_is_in_the_first_five_for_nine_requests_in_ten(search):
    assert len(REQUESTS) >= 60 and len(SKILLS) >= 100
    assert len(missed(search, first=5)) <= len(REQUESTS) / 10


def test_each_skill_is_first_for_its_own_slug_and_title(search):
    for each in SKILLS:
        assert search(each["slug"])[0] == search(each["title"])[0] == each["slug"]


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        ("refunding", "issue-refund"),
        ("could you please do the REFUNDS for me?", "issue-refund"),
        ("ｒｅｆｕｎｄ", "issue-refund"),
        ("kube", "debug-pod"),
        ("resume", "screen-resume"),
        ("re\u0301sume\u0301", "screen-resume"),
        ("direcciones", "cambiar-direccion"),
        ("ВОЗВРАТА", "vozvrat-tovara"),
        ("票", "kaifapiao"),
        ("请帮我查快递", "wuliu-chaxun"),
        ("ห้องประชุม", "jong-hong"),
        ("छुट्टी", "chutti"),
        ("CrashLoopBackOff", "debug-pod"),
        ("review my C# code", "review-csharp"),
        ("Ｃ＃", "review-csharp"),
        ("请看C#代码", "review-csharp"),
        ("review my c++20 code", "review-cpp"),
        ("review my C code", "review-c"),
    ],
)
def test_word_forms_filler_words_and_other_scripts_match(search, query, slug):
    assert search(query)[0] == slug


def test_a_filler_word_counts_when_it_stands_alone(search):
    assert "setup-vpn" in search("IT")
    assert search("it refund") == search("refund")


def test_the_engines_operators_are_plain_words(search):
    assert search('title: "refund* NOT (refund^') == search("title refund")
    assert search("%") == search("*") == search("\u0301") == []


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_can_be_indexed_and_searched(text):
    skill = Skill("marker", text, text, text, [], {"categories": [text]})
    assert SearchIndex([skill]).search(f"marker {text}", 5) == [skill]


@pytest.mark.parametrize(
    "written, typed",
    [
        ("Άδεια", "ΑΔΕΙΑ"),
        ("ΑΔΕΙΑ", "άδεια"),
        ("προϊόν", "ΠΡΟΪΟΝ"),
        ("Μαΐου", "ΜΑΪΟΥ"),
        ("οδός", "ΟΔΟΣ"),
        ("ἡμέρα", "ΗΜΕΡΑ"),
    ],
)
def test_greek_capitals_find_words_with_accents(written, typed):
    skills = [
        Skill("one", written, "", "", [], {}),
        Skill("two", "Μισθός", "", "", [], {}),
    ]
    assert SearchIndex(skills).search(typed, 5) == skills[:1]


def with_word(name, field, times):
    """A skill that has "zebra" so many times in one field, and always as many words."""
    texts = dict.fromkeys(
        ["slug", "title", "categories", "summary", "instructions"], ""
    )
    texts[field] = "zebra " * times
    texts["slug"] += name
    texts["instructions"] += "word " * (20 - times)
    extras = {"categories": [texts.pop("categories")]}
    return Skill(**texts, tools=[], extras=extras)


@pytest.mark.parametrize(
    "field, times, beats, loses_to",
    [
        ("slug", 4, 7, 9),
        ("title", 4, 7, 9),
        ("categories", 4, 7, 9),
        ("instructions", 12, 1, 2),
        ("instructions", 8, 0, 1),
    ],
)
def test_each_field_has_its_weight_beside_the_summary(field, times, beats, loses_to):
    ranked = [
        with_word("z", "summary", loses_to),
        with_word("y", field, times),
        with_word("x", "summary", beats),
    ]
    assert SearchIndex(ranked).search("zebra", 2) == ranked[:2]


WORDS = st.lists(st.sampled_from(["yak", "zebra", "C#", "发票"])).map(" ".join)


@given(st.lists(st.dictionaries(st.sampled_from("abcdef"), WORDS), max_size=5))
def test_an_index_that_follows_changes_ranks_as_a_new_one(states):
    index = SearchIndex()
    for state in states:
        skills = [Skill(slug, "", "", text, [], {}) for slug, text in state.items()]
        for query in ("yak", "zebra C#", "发票"):
            new = SearchIndex(sorted(skills))
            assert index.search(query, 10, among=skills) == new.search(query, 10)
