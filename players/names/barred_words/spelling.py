"""Finding whole words, however they are disguised.

A text has several readings, each its words in plain lower case between single spaces. A word is
in the text if its key is in one of them.
"""

import re
import unicodedata
from itertools import groupby

from disarm import normalize_confusables

from players.names.rules import BLANKS

_ACCENTS = re.compile("[\u0300-\u036f]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SPELT_OUT = re.compile(r"(?<= \S) (?=\S )")
# A `!` that ends a word is punctuation.
_WITH_STAND_INS = re.compile(r"(?:[^\W_]|[@$]|[!|](?=\w))+")
_STAND_INS = [str.maketrans("03457@$1!|", "oeastas" + one * 3) for one in "il"]
# Scripts that put no space between words: Thai and Lao, Myanmar, Khmer, kana and Han.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")


def search_key(word: str) -> str:
    """Blank if there is no letter in `word`. Its accents stay, so "coño" does not bar "cono"."""
    key = _words(_unmasked(word.casefold()))
    return key.strip() if _UNSPACED.search(word) else key


def readings(text: str) -> set[str]:
    # Both cases, as a capital and its small letter can each look like a different Latin one.
    found = {_unmasked(form) for form in (text, text.casefold(), _CAMEL_HUMP.sub(" ", text))}
    found |= {_ACCENTS.sub("", form) for form in found}
    found |= {_letters_for_digits(form, table) for form in found for table in _STAND_INS}
    found = {_words(form) for form in found}
    return found | {_SPELT_OUT.sub("", form) for form in found}


def _unmasked(text: str) -> str:
    visible = "".join(each for each in BLANKS.sub("", text) if unicodedata.category(each) != "Cf")
    plain = normalize_confusables(unicodedata.normalize("NFKC", visible))
    return unicodedata.normalize("NFD", plain.casefold())


def _letters_for_digits(text: str, table: dict[int, int]) -> str:
    """A number by itself is left alone: 455 is a score."""
    return _WITH_STAND_INS.sub(
        lambda word: word[0].translate(table) if any(map(str.isalpha, word[0])) else word[0], text
    )


def _words(text: str) -> str:
    runs = groupby(text, lambda character: unicodedata.category(character)[0] in "LM")
    return f" {' '.join(''.join(run) for is_word, run in runs if is_word)} "
