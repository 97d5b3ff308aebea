"""Match hand-ins to students and sheets. Nothing is guessed, and no row is dropped."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from srmgen.assignment.record import Assignment, Sheet
from srmgen.assignment.roster import Student, loose_id
from srmgen.errors import MAX_LISTED_FAULTS, InputError, located, raise_all, require
from srmgen.files.writing import CODE_LETTERS
from srmgen.grading.answer_files import HandIn, Intake

_NOBODY = (
    "has answers, but no id, email or name. The column that says who must have such a heading."
)


@dataclass
class Submission:
    """All of one student's answers."""

    student: Student
    sheet: Sheet
    first: HandIn  # where the student first appears
    answers: dict[str, str] = field(default_factory=dict)


def read_submissions(
    assignment: Assignment, paths: Iterable[Path], keep: str | None
) -> tuple[list[Submission], list[str]]:
    """The submissions, and notes. Raises one InputError that lists every fault found."""
    intake = Intake(assignment.labels)
    intake.read(paths)
    directory = _Directory(assignment)
    found: dict[str, Submission] = {}
    in_tables: list[tuple[Path, Submission]] = []
    for hand_in in intake.hand_ins:
        if hand_in.may_be_unused and not any(map(str.strip, hand_in.answers.values())):
            continue
        try:
            with located(hand_in.place):
                student, sheet = directory.identify(hand_in.who, len(intake.faults))
                identity = loose_id(student.id)
                submission = found.setdefault(identity, Submission(student, sheet, hand_in))
                intake.notes += _merge(submission, sheet, hand_in, keep)
        except InputError as error:
            intake.faults.append(str(error))
        else:
            if hand_in.is_table_row:
                in_tables.append((hand_in.file, submission))
    raise_all([*intake.faults, *_missing_columns(in_tables, assignment.labels)])
    if assignment.by_version:
        return list(found.values()), intake.notes
    order = (loose_id(sheet.id) for sheet in assignment.sheets)
    return [found[identity] for identity in order if identity in found], intake.notes


def _merge(submission: Submission, sheet: Sheet, hand_in: HandIn, keep: str | None) -> list[str]:
    """Add a hand-in's answers. Parts may come from several rows, but each from only one."""
    repeated = submission.answers.keys() & hand_in.answers.keys()
    is_same = all(submission.answers[label] == hand_in.answers[label] for label in repeated)
    again = f"{submission.student.id} is already in {submission.first.place}"
    require(
        keep or (is_same and sheet is submission.sheet),
        f"{again}, with other answers. Remove one, or pass --keep first or --keep last.",
    )
    if keep == "first":
        submission.answers = hand_in.answers | submission.answers
    else:
        submission.answers |= hand_in.answers
        submission.sheet = sheet
    outcome = "the answers are the same" if is_same else f"the {keep} answers are marked"
    return [f"{hand_in.place}: {again}; {outcome}."] if repeated else []


def _missing_columns(in_tables: list[tuple[Path, Submission]], labels: list[str]) -> list[str]:
    faults = {}
    for file, submission in in_tables:
        if missing := [label for label in labels if label not in submission.answers]:
            faults[file] = (
                f"{file}: the header row has no column for {', '.join(missing)}. Add it, empty if "
                "nobody answered, or check that the file is from this assignment."
            )
    return list(faults.values())


def _name_key(name: str) -> str:
    """Equal for `Quill, Ada` and `ada quill`."""
    return " ".join(sorted(re.findall(r"[^\W_]+", name.casefold())))


class _Directory:
    """Finds a sheet by anything that tells it from the others."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.by_id = self._index(lambda sheet: loose_id(sheet.id))
        self.by_email = self._index(lambda sheet: sheet.email.casefold())
        self.by_name = self._index(lambda sheet: _name_key(sheet.name))
        self.by_code = self._index(lambda sheet: sheet.code.casefold())

    def _index(self, key: Callable[[Sheet], str]) -> dict[str, Sheet]:
        index: dict[str, list[Sheet]] = {}
        for sheet in self.assignment.sheets:
            index.setdefault(key(sheet), []).append(sheet)
        return {text: sheets[0] for text, sheets in index.items() if text and len(sheets) == 1}

    def identify(self, who: dict[str, str], faults_so_far: int) -> tuple[Student, Sheet]:
        who = {what: text for what, text in who.items() if text and text != "anonymous"}
        if self.assignment.by_version:
            student, sheet = self._with_version(who)
        else:
            sheet = self._on_roster(who, suggest=faults_so_far < MAX_LISTED_FAULTS)
            student = Student(sheet.id, sheet.name, sheet.email)
        code = who.get("code", "").upper()
        is_sheet_code = len(code) == len(sheet.code) and set(code) <= set(CODE_LETTERS)
        require(
            code == sheet.code or not is_sheet_code,
            f"the code {code} is not that of sheet {sheet.id}, which is {sheet.code}. "
            "Is the file from another assignment?",
        )
        return student, sheet

    def _with_version(self, who: dict[str, str]) -> tuple[Student, Sheet]:
        identity = next(
            (who[what] for what in ("id", "email", "name", "file name") if what in who), ""
        )
        require(identity, _NOBODY)
        sheets = self.assignment.sheets
        typed = who.get("version") or who.get("code") or ""
        version = loose_id(re.sub(r"(?i)^(?:version|ver|v(?=\W*\d))\W*", "", typed or identity))
        sheet = self.by_id.get(version) or self.by_code.get(version)
        if sheet is None and typed and version.isdecimal() and 1 <= int(version[:9]) <= len(sheets):
            sheet = sheets[int(version) - 1]
        if sheet is None and not typed and len(sheets) == 1:
            sheet = sheets[0]
        if sheet is None:
            cause = f"there is no version {typed!r}" if typed else f"{identity} has no version"
            raise InputError(f"{cause}. Give one from A to {sheets[-1].id}, in a `version` column.")
        return Student(identity, who.get("name", ""), who.get("email", "")), sheet

    def _on_roster(self, who: dict[str, str], suggest: bool) -> Sheet:
        named = {
            what: self._look_up(what, who[what])
            for what in ("id", "email", "name", "file name")
            if what in who
        }
        require(named, _NOBODY)
        known = [(what, sheet) for what, sheet in named.items() if sheet]
        # A mistyped id is not put right from a name alone, which anyone can type.
        if not known or (named.get("id", True) is None and not named.get("email")):
            what = next(iter(named))
            near = get_close_matches(loose_id(who[what]), self.by_id, n=1) if suggest else []
            likely = known[0][1] if known else self.by_id[near[0]] if near else None
            hint = f"Did you mean {likely.id!r}?" if likely else "Is the file from another class?"
            raise InputError(f"no sheet was made for the {what} {who[what]!r}. {hint}")
        (first, sheet), *others = known
        for what, other in others:
            require(
                other is sheet,
                f"the {first} is that of {sheet.id}, but the {what} is that of {other.id}.",
            )
        return sheet

    def _look_up(self, what: str, text: str) -> Sheet | None:
        if what == "name":
            return self.by_name.get(_name_key(text)) or self.by_id.get(loose_id(text))
        sheet = self.by_id.get(loose_id(text)) or self.by_email.get(text.casefold())
        if sheet or what != "file name":
            mailbox, at, _ = text.partition("@")
            return sheet or (self.by_id.get(loose_id(mailbox)) if at else None)
        # In `week1_s07 (2).txt` the id is one of the words. A short number could be anything.
        words = [w for w in re.split(r"[\s_()-]+", text) if not (w.isdecimal() and len(w) < 3)]
        found = {sheet.id: sheet for word in words if (sheet := self._look_up("id", word))}
        return found.popitem()[1] if len(found) == 1 else self.by_name.get(_name_key(text))
