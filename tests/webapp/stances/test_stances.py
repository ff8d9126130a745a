import pytest
from django.utils import timezone

from tests.analysis.judged_sentences import TRAM
from tests.helpers import exported, filled_in, run_json, search, text_of, write_rows
from webapp.stances import work
from webapp.stances.models import Debate, Stage
from webapp.stances.work import unfinished


def test_the_command_accounts_for_every_match(town):
    found = run_json("stances", "congestion charge")
    listed = [each for stance in found["stances"] for each in stance["opinions"]] + found["other"]
    assert sorted(str(each["id"]) for each in listed) == sorted(row["id"] for row in exported("congestion charge"))
    side_of = {each["text"]: stance["side"] for stance in found["stances"] for each in stance["opinions"]}
    assert side_of["Cleaner air alone makes the congestion charge worth having."] == 1
    assert (
        side_of[
            "Florist Anselm Quiroga warned that the congestion charge would be a disaster for small shops in the centre."
        ]
        == -1
    )
    assert all(stance["label"] == stance["opinions"][0]["text"] for stance in found["stances"])
    assert run_json("stances", "congestion charge") == found


def test_rows_of_a_file_keep_their_ids_and_a_claim_can_be_the_subject(install, tmp_path):
    rows = [{"id": n, "text": TRAM[n // 2].format(" not" * (n % 2))} for n in range(10)]
    found = run_json("stances", "The city should build the tram", "--from", write_rows(tmp_path / "a.jsonl", rows))
    sides = {each["id"]: stance["side"] for stance in found["stances"] for each in stance["opinions"]}
    assert sides == {n: -1 if n % 2 else 1 for n in range(10)}


def test_a_draft_adds_up_and_is_not_rearranged_by_the_better_grouping(town, client, monkeypatch):
    monkeypatch.setattr(work, "DRAFT_OPINIONS", 10)
    part = filled_in(client, "/search?q=congestion")
    draft, total = part.context["shown"], search("congestion")["total"]
    assert (draft.read, draft.unread) == (10, total - 10)
    assert f"{total - 10} more are still being read" in text_of(part)

    debate = Debate.objects.filter(pk=draft.grouping.debate_id)
    while debate.get().stage < Stage.CHECKED:
        assert work.step()
    assert "A better grouping is ready" in text_of(client.get(f"/stances/{debate.get().pk}/stances/{Stage.DRAFTED}"))
    assert filled_in(client, "/search?q=congestion").context["shown"].read == total
    first = draft.stances[0]
    assert client.get(f"/search?q=congestion&stance={first.key}").context["stance"].ids == first.ids


@pytest.mark.parametrize("count", [1, 2, 5])
def test_a_few_opinions_give_a_sensible_page(ingest, client, count):
    ingest([{"text": each.format("")} for each in TRAM[:count]])
    assert f"From {count} opinion" in text_of(filled_in(client, "/search?q=tram"))
    assert filled_in(client, "/debate?q=tram").status_code == 200
    assert "No opinion matches" in text_of(client.get("/search?q=zeppelin"))


def test_the_reader_can_change_the_subject(town, client):
    assert "Where people stand on buses" in text_of(filled_in(client, "/search?q=congestion&subject=buses"))


def test_a_small_debate_is_finished_before_a_big_one_is_improved(install):
    for key, stage, total in (
        ("big", Stage.DRAFTED, 3000),
        ("advocate", Stage.READ, 60),
        ("unseen", Stage.ASKED, 3000),
    ):
        Debate.objects.create(key=key, stage=stage, total=total, opinions=[], wanted=timezone.now())
    assert [each.key for each in unfinished()] == ["unseen", "advocate", "big"]
