"""Everything that players read, one file a language, and the reading of what they type."""

from pegboard.words.language import ENGLISH, LANGUAGES, Words, words_for
from pegboard.words.typed import decode, normalise, plain_word, read_code, unaccented

__all__ = [
    "ENGLISH",
    "LANGUAGES",
    "Words",
    "decode",
    "normalise",
    "plain_word",
    "read_code",
    "unaccented",
    "words_for",
]
