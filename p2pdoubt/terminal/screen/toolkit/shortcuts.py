"""Which shortcut a typed character stands for, whatever the keyboard's layout."""

SWITCH_LAYOUT = "That key means nothing here. Switch your keyboard to a Latin layout."

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# Each row is what one layout types on those keys. A dot is a key that types no letter.
_LETTER_ROWS = (
    "йцукенгшщзфывапролдячсмить",  # Russian
    "...........і..............",  # Ukrainian and Belarusian differ in one
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek
    "..קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew
    "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",  # Arabic
)
_DIGITS = "1234567890"
# These layouts need Shift for their digits. Each row is what the digit keys type without it.
_DIGIT_ROWS = (
    "&é\"'(-è_çà",  # French
    ".....§....",  # Belgian, and French on a Mac
    ".ěščřžýáí.",  # Czech
    ".ľ..ť.....",  # Slovak
)
_SHORTCUTS = {
    typed: meant
    for keys, rows in ((_QWERTY, _LETTER_ROWS), (_DIGITS, _DIGIT_ROWS))
    for row in rows
    for typed, meant in zip(row, keys, strict=True)
    if typed != "."
}


def shortcut(key: str) -> str:
    """Gives a typed character in lower case, as the same key types it on an English keyboard."""
    if len(key) != 1:  # It is a name, such as "enter".
        return key
    return _SHORTCUTS.get(key.lower(), key.lower())


def is_foreign(key: str) -> bool:
    """Says whether this shortcut is a letter of a layout that is not known."""
    return len(key) == 1 and key.isalpha() and not key.isascii()
