from concurrent.futures import Future

import msgspec
import pytest

from parity.common.errors import ParityError
from parity.runners.protocol import Job
from parity.runners.waiting import Waiting


def job(*imports, after=()):
    return Job(msgspec.Raw(b"{}"), frozenset(), imports=frozenset(imports), after=after)


def test_runners_keep_to_their_own_imports_and_share_the_plain_jobs_last():
    waiting = Waiting(dict(enumerate([job(), job("openai"), job("a2a"), job("openai"), job("a2a"), job()])))
    assert [waiting.take(runner) for runner in "abbaabab"] == [1, 2, 4, 3, 0, 5, None, None]


def test_a_job_goes_to_the_runner_that_has_some_of_its_imports():
    waiting = Waiting(dict(enumerate([job("openai"), job("openai", "s3"), job()])))
    assert [waiting.take(runner) for runner in "aba"] == [0, 2, 1]


def test_a_runner_with_nothing_else_to_do_joins_another():
    waiting = Waiting(dict(enumerate([job("openai")] * 3)))
    assert [waiting.take(runner) for runner in "aba"] == [0, 1, 2]


def test_other_jobs_are_played_while_a_server_starts():
    server = Future()
    waiting = Waiting({0: job("s3", after=(server,)), 1: job()})
    assert [waiting.take("a"), waiting.take("a")] == [1, None]
    server.set_result(None)
    assert waiting.take("a") == 0


def test_a_server_that_cannot_start_stops_the_run():
    server = Future()
    server.set_exception(ParityError("No server.", "Try again."))
    with pytest.raises(ParityError, match="No server"):
        Waiting({0: job("s3", after=(server,))}).take("a")


def test_what_a_lost_runner_held_is_played_next_unless_it_is_of_an_earlier_play():
    waiting = Waiting(dict.fromkeys((5, 6, 7), job()))
    held = [waiting.take("a"), waiting.take("a")]
    waiting.put_back([1, *held])
    assert [waiting.take("b") for _ in range(4)] == [5, 6, 7, None]
