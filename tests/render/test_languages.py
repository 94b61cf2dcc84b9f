import io
import re
from string import Formatter

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

import pyhearts as ph
from pyhearts import render
from pyhearts.render import translation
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
    messages = by_key(catalogues.read(language))
    assert messages.keys() == by_key(catalogues.template()).keys(), UPDATE
    assert [key for key, each in messages.items() if not catalogues.is_translated(each)] == []


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_fields_of_its_message(language):
    for message in by_key(catalogues.read(language)).values():
        for form in forms(message.string):
            assert fields(form) == fields(forms(message.id)[-1]), form


@pytest.mark.parametrize("path", sorted(catalogues.FOLDER.glob("*.po")), ids=lambda path: path.stem)
def test_the_compiled_catalogue_is_up_to_date(path):
    def contents(data):
        found = read_mo(io.BytesIO(data))
        return found.plural_forms, {key: each.string for key, each in by_key(found).items()}

    fresh = catalogues.compiled(catalogues.read(path.stem))
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(fresh), UPDATE


def test_no_message_hides_from_babel_in_an_f_string():
    hidden = r"""\bf"[^"\n]*\{[^}\n]*\b(tr|plural|in_context|N_)\('|\b(tr|plural|N_)\(\s*f["']"""
    assert [
        path for path in catalogues.sources() if re.search(hidden, path.read_text("utf-8"))
    ] == []


def test_a_catalogue_is_read_as_other_tools_save_it_and_a_guess_is_not_used(tmp_path, monkeypatch):
    saved = (
        'msgid ""\nmsgstr ""\n"Language: cs\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n'
        '"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\\n"\n\n'
        '# A comment.\nmsgctxt "sheet"\nmsgid "A \\"b\\""\nmsgstr ""\n"c\\n"\n"\\"d\\""\n\n'
        'msgid "{n} card"\nmsgid_plural "{n} cards"\n'
        'msgstr[0] "karta"\nmsgstr[1] "karty"\nmsgstr[2] "karet"\n\n'
        '#, fuzzy\nmsgid "Guessed"\nmsgstr "x"\n\n'
        'msgid "Not yet"\nmsgstr ""\n\n#~ msgid "Gone"\n#~ msgstr "x"\n'
    ).replace("\n", "\r\n")
    (tmp_path / "cs.mo").write_bytes(catalogues.compiled(read_po(io.BytesIO(saved.encode()))))
    monkeypatch.setattr(translation, "_FOLDER", tmp_path)
    monkeypatch.setattr(translation, "LANGUAGES", ("en", "cs"))
    tr = render.Translator("cs")
    assert tr.in_context("sheet", 'A "b"') == 'c\n"d"'
    assert [tr.plural("{n} card", "{n} cards", n) for n in (1, 3, 5)] == ["karta", "karty", "karet"]
    for message in "Guessed", "Not yet", "Gone", "":
        assert tr(message) == message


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
