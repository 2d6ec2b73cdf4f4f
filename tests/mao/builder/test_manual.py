"""The pages on Mao's rule files and the published schema tell the truth."""

import json
import re

import jsonschema
import pytest

from brelan import Illegal
from brelan_mao._builder.blanks import BLANKS
from brelan_mao._builder.conditions import CONDITIONS
from brelan_mao._builder.files import parse
from brelan_mao._builder.outcomes import OUTCOMES
from brelan_mao._builder.plugin import build
from brelan_mao._builder.terms import OF_A_PLAYER, OF_THE_TABLE
from brelan_mao._builder.values import Choice, Choices, Whole
from brelan_mao._builder.word import WHENS, WHOS
from brelan_mao._builder.wording import sentence
from tests.mao.builder.built import WILD
from tests.mao.builder.published import FILE, PUBLISHED

PAGE = (FILE.parent / "mao-rule-files.md").read_text("utf-8")
WORDS = (FILE.parent / "mao-rule-words.md").read_text("utf-8")
*EXAMPLES, MISTAKE = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)


def row(section, key):
    (found,) = re.findall(
        rf"^\| `{key}` \|.*", WORDS.split(f"\n## {section}\n")[1].split("\n##")[0], re.MULTILINE
    )
    return found


@pytest.mark.parametrize("source", EXAMPLES)
def test_an_example_means_what_its_comment_says(source):
    comment = " ".join(line[2:] for line in source.splitlines() if line.startswith("# "))
    assert build(parse(source)).SUMMARY.en == sentence(parse(source)).en == comment


def test_the_example_of_a_mistake():
    with pytest.raises(Illegal) as refusal:
        parse(MISTAKE)
    assert f"```text\n{refusal.value}\n```" in PAGE


@pytest.mark.parametrize(("section", "vocabulary"), [("If", CONDITIONS), ("Then", OUTCOMES)])
def test_every_word_has_its_values_and_extras(section, vocabulary):
    for word in vocabulary.values():
        told = row(section, word.key)
        assert re.findall(r"`(\w+)`", told.split("|")[-2]) == list(word.extras)
        if isinstance(word.value, Whole):
            assert f"| {word.value.low} to {word.value.high} |" in told
        choice = word.value.each if isinstance(word.value, Choices) else word.value
        if isinstance(choice, Choice) and word.key not in ("follow", "count_as", "new_card"):
            assert all(f"`{value}`" in told for value in choice.titles if not value.isdigit()), word.key
        for key, extra in word.extras.items():
            if isinstance(extra, Choice):
                assert (
                    f"| `{extra.default}`, " in row(section, key) or f"`{key}` is `{extra.default}`" in told
                )
                assert all(f"`{value}`" in row(section, key) for value in extra.titles)


def test_every_when_who_and_blank_is_there():
    assert all(row("When", when) for when in WHENS)
    assert all(f"`{who}`" in WORDS.split("\n## Who\n")[1] for who in WHOS)
    assert all(f"`{{{blank}}}`" in WORDS for blank in BLANKS)
    assert all(f"`{name}`" in WORDS.split("\n## Numbers\n")[1] for name in (*OF_THE_TABLE, *OF_A_PLAYER))
    assert f"holds {len(list(WILD.glob('*.toml')))} such files" in PAGE


def test_the_published_schema_is_current():
    assert json.loads(FILE.read_text("utf-8")) == PUBLISHED, "run python -m tests.mao.builder.published"
    jsonschema.Draft202012Validator.check_schema(PUBLISHED)


def test_every_title_is_in_both_languages_and_the_form_stays_small():
    text = json.dumps(PUBLISHED)
    assert text.count('"title": "') == len(re.findall(r'"title_fr": "[^"]', text))
    assert len(json.dumps(PUBLISHED, separators=(",", ":"), ensure_ascii=False)) < 72_000


def test_the_schema_takes_the_example_pack_and_not_nonsense():
    schema = jsonschema.Draft202012Validator(PUBLISHED)
    for file in WILD.glob("*.toml"):
        schema.validate(parse(file.read_text("utf-8")))
    assert not schema.is_valid({"when": "play", "then": [{"skip": 9}]})
    assert not schema.is_valid({"when": "play", "then": [{"skip": 1, "take": 1}]})
