from desktop_elo.classroom.people import in_name_order
from desktop_elo.domain.roster import Enrolled
from desktop_elo.formats.progress import read_progress
from tests.studying import DAY, Clock, practise
from tests.teaching import edited, problems, tally


def statuses(results):
    return {one.name: one.status for one in results.learners + results.missing}


def test_a_roster_shows_who_is_missing_and_who_has_gone_quiet(course):
    course.hand_in("lovelace ada"), course.hand_in("Dee", "")
    course.clock.now += 8 * DAY
    course.hand_in("Zoe Ng"), course.hand_in("Visitor")
    roster = [Enrolled("Lovelace, Ada", "17"), Enrolled("Zoë Ng", "18"), Enrolled("Ben", "19")]
    course.classroom.set_roster(roster)
    results = course.results(course.inbox)
    assert statuses(results) == {
        "Dee": "no answers",
        "Lovelace, Ada": "quiet",
        "Visitor": "active",
        "Zoë Ng": "active",
        "Ben": "missing",
    }
    assert [one.person.school_id for one in results.learners] == ["", "17", "", "18"]


def test_a_wrong_clock_makes_nobody_quiet_and_is_left_out_of_the_activity(course):
    for name, year in ("Ada", 2026), ("Ben", 2099), ("Cy", 2001):
        course.clock = Clock(year)
        course.hand_in(name)
    results = course.results(course.inbox)
    assert set(statuses(results).values()) == {"active"}
    assert (results.activity.answers.tolist(), results.activity.undated) == ([2], 4)


def test_activity_is_counted_by_the_day_over_weeks(course):
    course.hand_in("Ada", "AAB"), course.hand_in("Ben", "B")
    course.clock.now += 4 * DAY
    activity = course.results(course.hand_in("Cy", "A"), course.inbox).activity
    assert (activity.period, activity.label(0)) == ("day", "4 Mar")
    counts = [column.tolist() for column in (activity.answers, activity.right, activity.learners)]
    assert counts == [[4, 0, 0, 0, 1], [2, 0, 0, 0, 1], [2, 0, 0, 0, 1]]


def test_two_people_with_one_name_stay_apart_until_joined_and_the_join_can_be_undone(course):
    apart = course.results(course.hand_in("Sam", "A"), course.hand_in("sam", "BB"))
    assert sorted(tally(apart).values()) == [(1, 1), (2, 0)]
    assert problems(apart) == ["One name, several profiles"]
    course.classroom.join(*sorted(apart.notices[0].learners, key=lambda one: one != sam(apart)))
    joined = course.results(course.inbox)
    assert (tally(joined), problems(joined)) == ({"Sam": (3, 1)}, [])
    course.classroom.undo(joined.corrections[0])
    assert tally(course.results()) == tally(apart)


def sam(results):
    return next(one.id for one in results.learners if one.person.bare_name == "Sam")


def test_namesakes_on_the_roster_get_their_ids_only_when_the_instructor_says_who_is_who(course):
    course.classroom.set_roster([Enrolled("Sam", "1"), Enrolled("Sam", "2")])
    results = course.results(course.hand_in("Sam"))
    assert [one.name for one in results.missing] == ["Sam (1)", "Sam (2)"]
    assert problems(results) == ["One name, several profiles"]
    course.classroom.join(results.learners[0].id, results.missing[1].id)
    results = course.results()
    assert statuses(results) == {"Sam (2)": "active", "Sam (1)": "missing"}
    assert problems(results) == []


def test_two_profiles_that_match_one_name_on_the_roster_share_no_id(course):
    course.classroom.set_roster([Enrolled("Sam", "1")])
    results = course.results(course.hand_in("Sam"), course.hand_in("Sam"))
    assert ([one.person.school_id for one in results.learners], results.missing) == (["", ""], [])


def test_a_logs_learners_are_found_on_the_roster_by_id(course):
    (log := course.inbox / "log.csv").write_text("learner,item,correct\n17,q1,1\n")
    course.classroom.set_roster([Enrolled("Ada", "17")])
    assert statuses(course.results(log)) == {"Ada": "active"}


def test_answers_handed_in_under_two_names_count_once_and_are_pointed_out(course):
    with course.practice("Ada") as practice:
        practise(practice, 5)
        course.export(practice)
        practice.learners.rename(practice.profile, "Ben")
        practice.reload()
        course.export(practice)
    results = course.results(course.inbox)
    (notice,) = results.notices
    assert (results.answers, notice.subject) == (5, "Ada and Ben")
    assert notice.text.startswith("5 answers came in under more than one name")
    course.classroom.dismiss([notice])
    assert course.results(course.inbox).notices == []


def test_a_name_from_an_edited_file_is_cut_to_one_line(course):
    results = course.results(course.hand_in("Ada\n\x1b[2J" + "a" * 500))
    assert results.learners[0].name == ("Ada [2J" + "a" * 500)[:100]


def test_a_file_with_no_name_inside_goes_by_the_name_on_it(course):
    file = course.hand_in("Ada")
    assert list(tally(course.results(edited(file, records=read_progress(file).records[2:])))) == [
        "Ada"
    ]


def test_names_sort_as_people_expect():
    names = ["Learner 10", "zed", "Émile", "Learner 9", "Fay"]
    assert sorted(names, key=in_name_order) == ["Émile", "Fay", "Learner 9", "Learner 10", "zed"]


def test_gaps_come_weakest_first_with_those_who_need_help(course):
    for name in "Ada", "Ben", "Cy":
        course.hand_in(name, "ABA" * 4)
    results = course.results(course.hand_in("Dee", "AAA" * 4), course.inbox)
    weakest = results.gaps[0]
    assert (weakest.name, weakest.learners, weakest.struggling) == ("Fractions", 4, [0, 1, 2])
    assert weakest.spread[0] < weakest.mean < weakest.spread[-1]
    assert [one.needs for one in results.learners] == [("Fractions",)] * 3 + [()]


def test_namesakes_with_a_place_each_are_settled_though_one_has_no_id(course):
    course.classroom.set_roster([Enrolled("Sam"), Enrolled("Sam", "7")])
    results = course.results(course.hand_in("Sam"))
    place = next(one for one in results.missing if not one.person.school_id)
    course.classroom.join(results.learners[0].id, place.id)
    results = course.results()
    assert ([one.name for one in results.missing], problems(results)) == (["Sam (7)"], [])
