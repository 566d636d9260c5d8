"""A title from a picture's file name."""

import re
from pathlib import PurePath

# People and programs tell files apart by a leading number, or by a trailing "copy" or size.
_NUMBERED = re.compile(r"^\d{2,4}[-_. ]+")
_MARKED = re.compile(r"([-_. ]+(copy|final|v\d+|0\d+|\d+x\d+|\d+px)|@\dx| ?\(\d+\))+$", re.I)


def title_from(path: str) -> str:
    """Tidies a file's name into a title, such as "Red fox" for 03_red-fox (1).png."""
    stem = PurePath(path).stem
    name = _MARKED.sub("", _NUMBERED.sub("", stem[:255]))
    name = re.sub(r"(?<=[a-z]{2})[A-Z](?=[a-z])", lambda letter: " " + letter[0].lower(), name)
    title = " ".join(re.sub(r"[-_+]|%20", " ", name).split()) or stem
    return title.capitalize() if title.isupper() else title[:1].upper() + title[1:]
