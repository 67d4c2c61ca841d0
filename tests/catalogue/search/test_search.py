import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeder.catalogue.search import SearchIndex
from seeder.package.model import Skill
from tests.catalogue.search.judged import REQUESTS, SKILLS, missed


@pytest.fixture(scope="module")
def search():
    skills = [
        Skill(each["slug"], each["title"], each["summary"], "", [], each)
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
    skill = Skill("marker", text, text, "", [], {"categories": [text]})
    assert SearchIndex([skill]).search(f"marker {text}", 5) == [skill]
