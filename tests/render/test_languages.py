import re
from string import Formatter

import pytest

import pyhearts as ph
from pyhearts import render
from pyhearts.render.translation import catalogue, read_catalogue
from tests.render import catalogues
from tests.render.catalogues import forms

TRANSLATED = render.LANGUAGES[1:]
UPDATE = "Run `python -m tests.render.catalogues`, and translate what it lists."


def by_key(messages):
    return {(each.context or "", forms(each.id)[0]): each for each in messages if each.id}


def fields(text):
    return {parts[1:] for parts in Formatter().parse(text) if parts[1] is not None}


def test_we_speak_english_japanese_and_chinese():
    assert {"en", "ja", "zh"} <= set(render.LANGUAGES)


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_has_every_message_of_the_source_and_no_other(language):
    assert catalogue(language).messages.keys() == by_key(catalogues.template()).keys(), UPDATE


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_fields_of_its_message(language):
    for key, message in by_key(catalogues.template()).items():
        for form in catalogue(language).messages.get(key, ()):
            assert fields(form) == fields(forms(message.id)[-1]), form


@pytest.mark.parametrize("language", TRANSLATED)
def test_we_read_a_catalogue_as_babel_does_and_none_of_it_is_a_guess(language):
    messages = by_key(catalogues.read(language))
    translated = {key: forms(each.string) for key, each in messages.items() if any(each.string)}
    assert catalogue(language).messages == translated
    assert not any(message.fuzzy for message in messages.values())


def test_no_message_hides_from_babel_in_an_f_string():
    hidden = r"""\bf"[^"\n]*\{[^}\n]*\b(tr|plural|in_context|N_)\('|\b(tr|plural|N_)\(\s*f["']"""
    assert [
        path for path in catalogues.sources() if re.search(hidden, path.read_text("utf-8"))
    ] == []


def test_a_catalogue_may_wrap_its_lines_and_have_several_plurals():
    messages, plural_form = read_catalogue(
        'msgid ""\nmsgstr ""\n"Language: cs\\n"\n'
        '"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n"\n\n'
        '# A comment.\nmsgctxt "sheet"\nmsgid "A \\"b\\""\nmsgstr ""\n"c\\n"\n"\\"d\\""\n\n'
        'msgid "{n} card"\nmsgid_plural "{n} cards"\n'
        'msgstr[0] "karta"\nmsgstr[1] "karty"\nmsgstr[2] "karet"\n\n'
        'msgid "Not yet"\nmsgstr ""\n\n#~ msgid "Gone"\n#~ msgstr "x"\n'
    )
    assert messages == {
        ("sheet", 'A "b"'): ['c\n"d"'],
        ("", "{n} card"): ["karta", "karty", "karet"],
    }
    assert [plural_form(number) for number in (1, 3, 5)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("tag", "language"),
    [("JA", "ja"), ("ja_JP.UTF-8", "ja"), ("zh-Hans-CN", "zh"), ("en-GB", "en")],
)
def test_a_language_may_be_given_as_a_browser_or_a_system_names_it(tag, language):
    assert render.Translator(tag).language == language


@pytest.mark.parametrize("tag", ["xx", "", "../ja", None, 1])
def test_a_language_that_we_lack_is_refused_with_those_that_we_have(tag):
    with pytest.raises(ph.HeartsError, match=r"language must be 'en', .*'ja'"):
        render.card_name("QS", language=tag)


@pytest.mark.parametrize(
    ("language", "queen", "seats"),
    [
        ("en", "queen of spades", "South, West, North and East"),
        ("ja", "スペードのクイーン", "南、西、北と東"),
        ("zh", "黑桃皇后", "南家、西家、北家和东家"),
    ],
)
def test_cards_and_seats_have_their_names_and_every_card_reads_back(language, queen, seats):
    assert render.card_name("QS", language=language) == queen
    names = render.seat_names(ph.Rules(), language=language)
    assert render.Translator(language).listed(names) == seats
    assert [ph.Card(render.card_name(card, language=language)) for card in ph.Card] == [*ph.Card]


def test_a_message_that_the_catalogue_lacks_stays_in_english_and_fields_stay_text():
    tr = render.Translator("ja")
    assert tr("Hello, {name}.", name="{0}") == "Hello, {0}."
    assert [tr.plural("{n} cat", "{n} cats", n) for n in (-1, 0)] == ["-1 cat", "0 cats"]
