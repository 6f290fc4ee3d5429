"""A Maildir, or any folder of mail."""

import os
from collections.abc import Iterator
from pathlib import Path

from spamsql.errors import FileFormatError
from spamsql.readers.files import open_file, unreadable
from spamsql.readers.labels import Labels, fixed_label
from spamsql.readers.mail import HEAD_BYTES, mail_format, read_mail
from spamsql.readers.options import ReadOptions
from spamsql.readers.reader import Messages


class Folder:
    """`size` and `position` count files."""

    def __init__(self, name: str, options: ReadOptions) -> None:
        if options.format not in (None, "maildir", "eml", "mbox"):
            raise FileFormatError(
                f"{name} is a folder, but --format {options.format} reads a file."
            )
        self._root = Path(name)
        self._options = options
        self.name = name
        self.size = sum(1 for _ in _files(self._root))
        self.position = 0
        self.passed_over = 0

    def read(self) -> Messages:
        self.position = self.passed_over = 0
        labels = Labels(self._options, "")
        for path, in_maildir in _files(self._root):
            self.position += 1
            with open_file(str(path.absolute() if str(path) == "-" else path)) as file:
                kind = "eml" if in_maildir or file.extension == ".eml" else self._options.format
                kind = kind or mail_format(file.head(HEAD_BYTES))
                if kind is None:
                    self.passed_over += 1
                else:
                    yield from read_mail(file, kind, self._label(path, in_maildir, labels))
        if self.size and self.passed_over == self.size:
            raise FileFormatError(
                f"No file in {self.name} looks like mail. Name the files one by one, or pass"
                " --format eml to read each as one e-mail."
            )

    def _label(self, path: Path, in_maildir: bool, labels: Labels) -> str | None:
        if not self._options.reads_labels:
            return fixed_label(self._options)
        folders = path.relative_to(self._root).parts[: -2 if in_maildir else -1]
        if not folders:
            raise FileFormatError(
                f"{path} is mail, which has no labels. Pass --label spam or --label ham, or sort"
                " the mail into folders named spam and ham."
            )
        return labels.read(folders[0], str(self._root / folders[0]))


def _files(folder: Path, in_maildir: bool = False) -> Iterator[tuple[Path, bool]]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise unreadable(str(folder), error) from error
    if (folder / "cur").is_dir() or ((folder / "new").is_dir() and (folder / "tmp").is_dir()):
        # Not tmp, which is half delivered, nor other mailboxes inside, such as .Junk.
        names, in_maildir = [name for name in names if name in ("cur", "new")], True
    for path in (folder / name for name in names if not name.startswith(".")):
        if path.is_file():
            yield path, in_maildir
        elif path.is_dir() and not (path.is_symlink() and _leads_back(path)):
            yield from _files(path, in_maildir)


def _leads_back(link: Path) -> bool:
    return link.resolve() in (parent.resolve() for parent in link.absolute().parents)
