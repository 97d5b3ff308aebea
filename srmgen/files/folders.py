"""Change a folder one run at a time, and either wholly or not at all."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from srmgen.errors import InputError

_LOCK = ".srmgen-lock"
_ASIDE = ".unfinished-"
_PLAN = "plan.json"


class Batch:
    """Changes to a folder that are prepared aside, and made only once all are ready."""

    def __init__(self, folder: Path, aside: Path) -> None:
        self.folder = folder
        self._aside = aside
        self._prepared: dict[str, Path] = {}
        self._removed: list[str] = []

    @property
    def written(self) -> list[Path]:
        return [self.folder / name for name in self._prepared]

    def write(self, name: str, data: bytes | Iterable[bytes]) -> None:
        """Prepare a file, from its whole contents or piece by piece."""
        prepared = self._prepared.setdefault(name, self._aside / str(len(self._prepared)))
        with prepared.open("wb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)

    def read(self, name: str) -> bytes:
        """What the file will hold once the changes are made."""
        return self._prepared.get(name, self.folder / name).read_bytes()

    def remove(self, name: str) -> None:
        self._removed.append(name)

    def unused_name(self, pattern: str) -> str:
        """`pattern` with the lowest number, from 1, that names no file yet."""
        names = (pattern.format(number) for number in count(1))
        return next(name for name in names if not (self.folder / name).exists())

    def require_replaceable(self) -> None:
        """Refuse a file that is open elsewhere, as Windows will not replace it.

        Were it left for the next run to replace, what is saved in it meanwhile would be lost.
        """
        for path in (self.folder / name for name in (*self._prepared, *self._removed)):
            try:
                with suppress(FileNotFoundError):
                    path.rename(path)
            except PermissionError:
                raise InputError(
                    f"{path}: is open in another program, or may not be changed. Close it and "
                    "try again. Nothing was changed."
                ) from None

    def commit(self) -> None:
        """Write a plan of the changes and make them. If this run cannot finish, the next will."""
        moves = {name: prepared.name for name, prepared in self._prepared.items()}
        removed = [name for name in self._removed if name not in moves]
        draft = self._aside / f"draft-{_PLAN}"
        draft.write_text(json.dumps([removed, moves]), "utf-8")
        draft.replace(self._aside / _PLAN)
        _carry_out(self._aside)


@contextmanager
def batch_of_changes(folder: Path) -> Iterator[Batch]:
    """Hold `folder` against other runs, and make the batch's changes if all goes well.

    Whatever the changes depend on should be read inside, after a killed run has been cleared up.
    """
    created = list(takewhile(lambda path: not path.exists(), [folder, *folder.parents]))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            for left in folder.glob(f"{_ASIDE}*"):
                _carry_out(left)
            aside = Path(tempfile.mkdtemp(prefix=_ASIDE, dir=folder))
            try:
                yield (batch := Batch(folder, aside))
                batch.require_replaceable()
            except BaseException:
                shutil.rmtree(aside)
                raise
            batch.commit()
    except OSError as error:
        path = error.filename2 or error.filename or folder
        raise InputError(f"{path}: cannot be written: {error.strerror or error}.") from None
    finally:
        for path in created:
            with suppress(OSError):  # it is not empty, unless the run failed
                path.rmdir()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    try:
        held = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{folder}: another srmgen run is working there. Try again when it has finished."
        ) from None
    with held:
        try:
            yield
        finally:
            with suppress(OSError):  # Windows removes the file on release instead
                (folder / _LOCK).unlink()


def _carry_out(aside: Path) -> None:
    """Make what is left of the changes planned in `aside`, if any, and remove it."""
    folder = aside.parent
    if (aside / _PLAN).exists():
        removed, moves = json.loads((aside / _PLAN).read_text("utf-8"))
        for name in removed:
            (folder / name).unlink(missing_ok=True)
        for parent in {(folder / name).parent for name in moves}:
            parent.mkdir(parents=True, exist_ok=True)
        for name, prepared in moves.items():
            if (aside / prepared).exists():
                (aside / prepared).replace(folder / name)
    shutil.rmtree(aside)
