"""What a learner does in the window."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from tests.benchmarks.wide.watching import dialog_of, run, started, typing, watched
from tests.ui.driving import answer, press


def _answering(window, limit=1.5):
    """Each run of the loop takes in the chart and all else that follows the key."""
    acts = [partial(answer, window, right=n % 3 > 0, wait=False) for n in range(20)]
    going_on = partial(press, window, "Return", wait=False)
    before = window.practice.answer_count
    watched("Answer, or go on", *(own for act in acts for own in (act, going_on)), limit=limit)
    assert window.practice.answer_count == before + len(acts)


def _exam(window, length=20):
    study = window.study
    run(partial(study.show_tab, "Mock exam"))
    study.page.length.setValue(length)
    watched("Start a mock exam", study.page.start.click)

    def choose():
        answer(window, wait=False)
        study.page.next.click()

    watched("Choose in it, and go on", *[choose] * 10)
    for place in range(length):
        study.exam.choose(place, study.exam.items[place].shown[:1])
    run(study.submit_exam)
    watched("Submit it", partial(press, window, "Return", wait=False))
    assert study.exam is None


def _progress(study):
    watched("Progress view", partial(study.show_tab, "Progress"))
    page = study.page
    watched("Its other tabs", *(partial(page.tabs.setCurrentIndex, tab) for tab in (1, 3, 2)))
    history = page.views[2]
    watched("Search the history, a letter", *typing(history.search, "topic 1"))
    sort, rising = history.review.table.sortByColumn, Qt.SortOrder.AscendingOrder
    watched("Sort the history", *(partial(sort, column, rising) for column in range(3)))


def _opened(bank, data):
    window = started(data)
    watched("Open the bank", partial(window.opener.open_paths, [bank]))
    return window


def studying(bank, data):
    window = _opened(bank, data)
    study = window.study
    _answering(window)
    watched("Why this question?", study.desk.explain)
    run(dialog_of(window).reject)
    modes = "mistakes", "bookmarks", "unseen", "recommended"
    watched("Change the mode", *(partial(study.desk.set_mode, mode) for mode in modes))
    watched("Summary", study.finish)
    watched("Plan", partial(study.show_tab, "Plan"))
    _progress(study)
    _exam(window)
    watched("Close the bank", window.leave)


def exam(bank, data, length):
    _exam(started(data, bank), length)


def formulas(bank, data):
    window = _opened(bank, data)
    _answering(window, limit=12)
    watched("Skip", *[window.study.desk.page.next_question] * 10)
    _exam(window)


def moving(bank, data):
    window, file = started(data, bank), data.parent / "ada.eloprogress"
    run(partial(press, window, "Ctrl+E", wait=False))
    chooser = dialog_of(window)
    chooser.findChild(QLineEdit).setText(str(file))
    watched("Export progress", chooser.accept)
    assert file.exists()
    watched("Start afresh", partial(window.change_practice, "Afresh", lambda p: p.start_afresh()))
    undo = partial(window.change_practice, "Back", lambda practice: practice.undo_fresh_start())
    watched("Bring the answers back", undo)


def importing(bank, file):
    window = started(file.parent / "new computer", bank)
    watched("Import progress", partial(window.opener.open_paths, [file]))
    watched("Join it to this profile", partial(press, window, "Return", wait=False))
    assert window.practice.answer_count


def signing_in(folder, data):
    window = started(data, folder, learner=None)
    watched("Sign in on a wiped PC", partial(window.opener.sign_in, folder, "Ada"))
    _answering(window)
    watched("Sign out", window.leave, until=lambda: window.is_at_rest)
