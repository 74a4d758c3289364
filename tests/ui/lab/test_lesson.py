"""A lesson, through the main window."""

import pytest

from desktop_elo import open_practice
from desktop_elo.classroom.class_folders import publish_to
from tests.lab import eventually
from tests.studying import practise
from tests.ui.driving import (
    answer,
    choose_file,
    choose_menu,
    click,
    press,
    settle,
    type_text,
    words,
)


def sign_in(window, name):
    type_text(window, name)
    press(window, "Return")


def leave_work_behind(lab):
    practice = lab.sign_in("Ada")
    with lab.unplugged(), practice:
        practise(practice, 2)


@pytest.mark.parametrize(("use", "text"), [(click, "Sign out"), (choose_menu, "Sign Out")])
def test_signing_out_once_hands_the_seat_to_the_next_pupil(launch, lab, use, text):
    window = launch(lab.path, "Ada")
    answer(window)
    use(window, text)
    assert list((window.data_dir / "seats").iterdir()) == []
    sign_in(window, "Ben")
    assert (window.practice.profile.name, len(lab.delivered())) == ("Ben", 1)


def test_work_left_behind_follows_at_a_bare_start(launch, lab):
    leave_work_behind(lab)
    launch(folder="pc")
    eventually(lambda: len(lab.delivered()) == 2)


def test_work_left_behind_follows_when_the_folder_returns_to_an_idle_pc(launch, lab):
    leave_work_behind(lab)
    with lab.unplugged():
        window = launch(folder="pc")
    assert (window.courier.isActive(), lab.delivered()) == (True, set())
    window.courier.timeout.emit()
    settle()
    eventually(lambda: len(lab.delivered()) == 2)


def test_each_pupil_is_told_once_what_changed_wherever_they_sit(launch, lab):
    lab.lesson("Ben", 1)
    with lab.sign_in("Ada") as practice:
        lab.revise(news="A key was corrected.")
        publish_to(lab.folder, lab.bank)
        practise(practice, 1)
    window, told = launch(lab.path), []
    for name in "Ada", "Ben", "Cy", "Ada":
        sign_in(window, name)
        told.append("A key was corrected." in words(window))
        answer(window)
        click(window, "Sign out")
    assert told == [True, True, False, False]


def test_the_welcome_screen_leads_a_pupil_to_the_class_and_then_names_it(launch, lab):
    window = launch()
    click(window, "Sign in to a class")
    choose_file(window, lab.path)
    sign_in(window, "Ben")
    title = window.practice.info.title
    press(window, "Ctrl+W", "Ctrl+W")
    assert f"9B: {title}\nClass folder" in words(window)


def test_a_pupil_is_told_what_a_progress_file_added(launch, lab, tmp_path):
    with open_practice(lab.bank, "Ada", tmp_path / "home") as practice:
        practise(practice, 2)
        practice.export_progress(tmp_path / "homework.eloprogress")
    window = launch(lab.path, "Ada")
    for message in "Imported 2 answers.", "no new answers":
        press(window, "Ctrl+I")
        choose_file(window, tmp_path / "homework.eloprogress")
        assert message in words(window)
