import weakref
from dataclasses import dataclass

from desktop_elo.domain.work import take_apart


@dataclass
class Holder:
    parts: object


def test_taking_apart_frees_what_only_the_list_held_and_leaves_the_rest_whole():
    shared, own = Holder([Holder(n) for n in range(900)]), [Holder(n) for n in range(900)]
    last, things = weakref.ref(own[0]), [Holder({"own": own, "shared": shared})]
    del own
    take_apart(things)
    assert (things, last()) == ([], None)
    assert [part.parts for part in shared.parts] == list(range(900))


def test_taking_apart_a_ring_comes_to_an_end():
    things = [Holder(None)]
    things[0].parts = [things[0]]
    take_apart(things)
    assert things == []
