"""Several workers at once, on SQLite and on PostgreSQL."""

import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from overseer.shelf import starters
from tests.fighters import ASH, BIRCH
from tests.web.serving import HOST_KEY, PATIENCE, serving, until

pytestmark = pytest.mark.slow

AT_ONCE = 12


@pytest.fixture(scope="module")
def server(empty_database):
    with serving(empty_database(), "--workers", "2", "--samples") as running:
        yield running


def at_once(act):
    with ThreadPoolExecutor(AT_ONCE) as threads:
        return list(threads.map(act, range(AT_ONCE)))


def test_processes_that_open_a_new_database_together_all_succeed(empty_database):
    script = "import alembic.command, overseer.store as s, psycopg; print(flush=True); s.Database(input())"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    processes, location = (
        [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)],
        empty_database(),
    )
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(location, file=process.stdin, flush=True)
    assert [process.communicate(timeout=PATIENCE)[1] for process in processes] == [""] * 3


def test_posts_made_at_once_are_all_kept(duel):
    assert {answer.status_code for answer in at_once(lambda n: duel.post("Ash", f"Ash hums verse {n}."))} == {200}
    told = [entry["lines"][0] for entry in duel.show(log=True)["log"][1:]]
    assert sorted(told) == sorted(f"Ash hums verse {n}." for n in range(AT_ONCE))


def test_one_post_sent_many_times_at_once_is_played_once(duel):
    duel.post("Birch", "fight")
    assert {answer.json()["entry"] for answer in at_once(lambda _: duel.post("Ash", "attack", id="a"))} == {2}
    answers = at_once(lambda n: duel.post("Birch", ("dodge", "take it")[n % 2], after=2))
    assert Counter(answer.status_code for answer in answers) == {200: 1, 409: AT_ONCE - 1}


def test_any_worker_reports_on_a_job(server, duel):
    started = server.page("POST", "/verify", files={"export": duel.api("Ash", "GET", "/export").content})
    job = started.text.partition('hx-get="')[2].partition('"')[0]
    until(lambda: "<progress" not in server.page("GET", job).text)
    assert all("is verified" in page.text for page in at_once(lambda _: server.page("GET", job)))


def test_the_samples_are_listed_and_shown(server):
    fights = server.api("GET", "/fights", params={"search": "sample:"}).json()["fights"]
    assert [fight["game"] for fight in fights] == ["corps", "isadoln", "kowsauni", "skirmish"]
    host = server.enter(HOST_KEY)[1]
    assert {server.page("GET", f"/tables/{fight['uuid']}", host).status_code for fight in fights} == {200}


def test_odd_text_is_only_searched_for(server):
    server.fight("isadoln", ASH, BIRCH, name="100%_sure")
    for search, found in (("%_", 1), ("0\x00%", 1), ("'; --", 0)):
        assert len(server.api("GET", "/fights", params={"search": search}).json()["fights"]) == found
    assert server.api("GET", "/fights/%00").status_code == 404


def test_posts_that_wait_while_the_rulebook_is_changed_are_played_by_the_new_one(server):
    d20 = starters()["d20"]
    fight = server.fight("d20", *(f"Name: {name}\nStrength 1, Agility 1, Toughness 1" for name in ("Ann", "Bo")))

    def act(number):
        if number % 2:
            return fight.post("gm", "GM: damage Ann 1")
        return fight.api("gm", "POST", "/revisions", json={"rulebook": f"{d20}# Edition {number}.\n"})

    assert [answer.status_code for answer in at_once(act)] == [200] * AT_ONCE
    assert "replayed from the sheets" in server.verify(fight.api("gm", "GET", "/export").text)
