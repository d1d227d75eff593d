"""How long a message of the checker may be."""

import re


def is_short(diagnosis):
    """At most two sentences, and 30 words. A piece of code counts as one word."""
    text = re.sub(r"`.*?`", "code", diagnosis)
    words = [word for word in text.split() if re.search(r"\w", word)]
    return len(re.findall(r"[.?](?: |$)", text)) <= 2 and len(words) <= 30
