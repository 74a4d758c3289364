"""What leaves the Class window: a report, and a new revision of the bank."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QLayout

from desktop_elo.classroom.class_folders import publish_to
from desktop_elo.classroom.classroom import save_copy
from desktop_elo.classroom.exporting import export_report, with_pseudonyms
from desktop_elo.classroom.findings import gain_in_words
from desktop_elo.classroom.following import Follower
from desktop_elo.classroom.publishing import Publication, as_it_is, calibrated, check_destination
from desktop_elo.classroom.results import Results
from desktop_elo.disk.files import safe_file_name
from desktop_elo.domain.bank import BANK_SUFFIX, BankInfo
from desktop_elo.domain.wording import counted
from desktop_elo.domain.work import OnProgress, part_of
from desktop_elo.formats.class_folder import ClassFolder
from desktop_elo.ui.classroom.report_pdf import write_pdf
from desktop_elo.ui.classroom.session import Session
from desktop_elo.ui.dialogs import Dialog, ask, choose_destination, choose_folder, tell
from desktop_elo.ui.layouts import column, panel
from desktop_elo.ui.widgets import label

_AWAY = "“{}” cannot be written to now, and will not get this. Publish again when it is back."
_MOST_AWAY = 3


def ask_to_export(session: Session) -> Dialog:
    hide = QCheckBox("Use pseudonyms")
    about = (
        "A PDF to print, an Excel workbook, and CSV files of learners, mastery, questions and "
        "answers. They go into a new folder, in the place that you choose."
    )
    caveat = "Each learner gets a code, the same every week. Ids and notes are left out."
    dialog = Dialog(session.window, "Export a report", label(about), hide, label(caveat, "small"))

    def choose() -> None:
        done = partial(export, session, pseudonyms=hide.isChecked())
        choose_folder(session.window, "Where should the report go?", done)

    dialog.add_button("Cancel")
    dialog.add_button("Choose a place…", lambda: None, "primary").setFocus()
    dialog.accepted.connect(choose)
    dialog.open()
    return dialog


def export(session: Session, place: Path, *, pseudonyms: bool) -> None:
    results = session.results
    kind = "report with pseudonyms" if pseudonyms else "report"
    folder = place / f"{safe_file_name(results.info.name)} {kind} {date.today()}"

    def work(on_progress: OnProgress) -> None:
        shown = with_pseudonyms(results) if pseudonyms else results
        export_report(shown, folder, write_pdf, on_progress)

    def done(_: None) -> None:
        show = {"Show the folder": lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(folder))}
        ask(session.window, "The report is ready", f"It is in “{folder}”.", show, cancel="Close")

    session.run("Writing the report", work, done)


def ask_to_publish(session: Session, followers: Sequence[Follower], *, calibrating: bool) -> None:
    classroom = session.classroom

    def work(on_progress: OnProgress) -> Publication:
        session.prepare_to_edit(classroom)
        results = session.compile(classroom, part_of(on_progress, 0, 0.1 if calibrating else 1))
        return (
            calibrated(results, part_of(on_progress, 0.1, 1)) if calibrating else as_it_is(results)
        )

    title = "Calibrating" if calibrating else "Preparing the revision"
    session.run(title, work, lambda made: PublishDialog(session, made, followers).open())


def _contents(publication: Publication) -> list[str]:
    kept = "Learners who open it keep their history."
    if publication.calibration is None:
        return [f"It has your corrections and edits, and the difficulties stay as they are. {kept}"]
    questions = counted(len(publication.calibration.questions), "question")
    concepts = counted(len(publication.class_average), "concept")
    average = f" and the class’s average on {concepts}" * bool(publication.class_average)
    return [
        f"It has the difficulty of {questions}{average}, but no name and nobody’s answers. {kept}",
        gain_in_words(publication.gain),
    ]


def _news(publication: Publication) -> QLayout:
    return column(label("Learners will be told", "heading"), label(publication.news), margin=12)


class PublishDialog(Dialog):
    def __init__(
        self, session: Session, publication: Publication, followers: Sequence[Follower]
    ) -> None:
        folders = [one.path for one in followers if one.state() == "live"]
        away = [_AWAY.format(one.path) for one in followers if one.path not in folders]
        super().__init__(
            session.window,
            "Publish a new revision",
            *(label(caution, "warn") for caution in [*away[:_MOST_AWAY], *publication.cautions]),
            *map(label, _contents(publication)),
            *([panel(_news(publication), "info")] if publication.news else []),
            width=580,
        )
        self._session, self._publication = session, publication
        self._then: Callable[[], object] = lambda: None
        self.accepted.connect(lambda: self._then())
        if publication.results.info.simulated:
            self.add_button("Close")
            self._offer(
                "Apply to the demo",
                partial(self.publish, lambda _: None, "It is in the demo only."),
            )
            return
        self.add_button("Cancel")
        self._offer("Save to hand out…", self._choose_file, is_main=not folders)
        if folders:
            self._offer(
                f"Publish to the class folder{'s' * (len(folders) > 1)}",
                partial(self.to_folders, folders),
            )

    def _offer(self, text: str, then: Callable[[], object], *, is_main: bool = True) -> None:
        self.add_button(text, partial(setattr, self, "_then", then), "primary" if is_main else "")

    def _choose_file(self) -> None:
        info = self._publication.results.syllabus.info
        name, kinds = f"{info.title} {date.today()}", {BANK_SUFFIX: "Question bank"}
        choose_destination(self._session.window, "Save the new revision", name, kinds, self.to_file)

    def to_file(self, path: Path) -> None:
        told = f"Hand out “{path}”. Learners open it as they did the first one."
        self.publish(partial(save_copy, path=path), told, partial(check_destination, path=path))

    def to_folders(self, folders: Sequence[Path]) -> None:
        def deliver(bank: Path) -> None:
            for folder in folders:
                publish_to(ClassFolder.open(folder), bank)

        self.publish(
            deliver, "Pupils get it when they next sign in. Those at work are not disturbed."
        )

    def publish(
        self,
        deliver: Callable[[Path], None],
        told: str,
        check: Callable[[Path], None] = lambda bank: None,
    ) -> None:
        session, publication, classroom = self._session, self._publication, self._session.classroom

        def work(on_progress: OnProgress) -> tuple[BankInfo, Results]:
            check(classroom.bank)
            info = classroom.publish(publication, deliver, on_progress)
            return info, session.compile(classroom, on_progress)

        def done(outcome: tuple[BankInfo, Results]) -> None:
            session.show(classroom, outcome[1])
            session.said.emit("")  # It may be the advice to publish.
            tell(session.window, f"Revision {outcome[0].revision} is published", told)

        session.run("Publishing", work, done, stopped=session.refresh)
