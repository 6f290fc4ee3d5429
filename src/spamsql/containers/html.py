"""Open HTML: the words a reader sees, and where its links lead."""

from collections.abc import Mapping

from lxml import etree

# The parser searches all open tags at each stray end tag, which is quadratic in a crafted page.
# Past this depth it is restarted; real pages never get there.
_MAX_DEPTH = 500
_CHUNK_CHARACTERS = 4_096

_UNSEEN = frozenset({"script", "style"})
# These do not part words on screen, so `fr<b></b>ee` must stay one word. Nor do unknown tags.
_BLOCKS = frozenset(
    """address article aside blockquote body br button caption center dd details div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr img input li main nav ol option p pre
    section select summary table td textarea th title tr ul""".split()  # noqa: SIM905
)
_TARGETS = {"a": "href", "area": "href", "form": "action"}


class _Reader:
    """Takes the parser's events. No tree is built, so no text is lost to deep nesting."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.links: list[str] = []
        self.unseen = False
        self.depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        self.unseen = tag in _UNSEEN
        if tag in _BLOCKS:
            self.pieces.append(" ")
        if tag == "img":
            self.pieces.append(attributes.get("alt", "") + " ")
        if tag in _TARGETS and (link := attributes.get(_TARGETS[tag], "").strip()):
            self.links.append(link)

    def end(self, tag: str) -> None:
        self.depth -= 1
        self.unseen = False
        if tag in _BLOCKS:
            self.pieces.append(" ")

    def data(self, text: str) -> None:
        if not self.unseen:
            self.pieces.append(text)

    def close(self) -> None:
        """The parser insists on this method."""


def read_html(html: str) -> tuple[str, list[str]]:
    """Return the text, with white space collapsed as a browser does, and the link targets."""
    reader = _Reader()
    # Naming the encoding overrules any <meta charset>: the text is already decoded.
    parser = etree.HTMLParser(target=reader, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    parser.feed(b"")
    for start in range(0, len(html), _CHUNK_CHARACTERS):
        if reader.depth > _MAX_DEPTH:
            parser.close()
            reader.depth = 0
        parser.feed(html[start : start + _CHUNK_CHARACTERS].encode(errors="replace"))
    parser.close()
    return " ".join("".join(reader.pieces).split()), reader.links


def link_field(links: list[str]) -> str:
    """Each site once, without its paths, so that long or repeated links crowd out no others."""
    return " ".join(dict.fromkeys("/".join(link[:200].split("/")[:3]) for link in links))
