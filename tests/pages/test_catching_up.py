"""Playing a thread from copies of its pages."""

import itertools
import json

import pytest

from overseer.markup import Format, write
from overseer.refusal import Refusal
from overseer.service.fights.exchange import export_fight, import_fight, verify_export
from overseer.service.refusals import Stale
from tests.fighters import CEDAR, TOLD_ATTACK
from tests.pages.forum import SKINS, Forum, bylines, home_made, marked, numbered, with_ids
from tests.playing import text_of

every_skin = pytest.mark.parametrize("skin", SKINS)
RAT = "Name: Rat\nSTR 1\nNPC: yes"
MOVE = "pass"


@every_skin
def test_a_fight_is_played_to_its_end_and_each_page_twice_changes_nothing(skin):
    forum = Forum(skin, dice="own").begun()
    forum.post("Keeper", "GM: set Ash hp 9; set Birch hp 9")
    while not forum.bout.outcome:
        asked = forum.bout.waiting
        forum.post({"Ash": "Ann", "Birch": "Bo"}[asked.fighter], asked.options[0].split()[0])
        assert set(forum.answer()) == {"played"}
        entry = forum.entry
        assert (forum.catch_up(), forum.reply, forum.entry) == ([], "", entry)
    assert verify_export(export_fight(forum.bout.fights, forum.bout.name, "GM")).data["verified"]


def test_what_is_known_of_the_thread_moves_with_a_backup_and_is_in_no_other_export(fights):
    forum = Forum().begun()
    public, backup = (json.loads(export_fight(forum.bout.fights, forum.bout.name, each)) for each in ("", "GM"))
    assert "thread" not in public
    with pytest.raises(Refusal, match="its thread does not match its log"):
        import_fight(fights, json.dumps(backup | {"thread": backup["thread"] | {"claimed": [99]}}))
    import_fight(fights, json.dumps(backup))
    forum.bout.fights = fights
    forum.post("Keeper", "GM: damage Ash 1")
    assert forum.catch_up() == ["played"]


def test_several_posts_get_one_reply_and_a_score_sheet():
    forum = Forum()
    for author, body in [("Bo", "fight"), ("Ann", "What a view."), ("Ann", MOVE)]:
        forum.post(author, body)
    assert forum.catch_up() == ["played", "story", "played"]
    assert forum.reply.index("» Birch: fight") < forum.reply.index("» Ash: pass")
    assert (forum.reply.count("Fighter "), "no order" in forum.reply) == (1, False)
    assert text_of(forum.done.score_sheet.document) == text_of(forum.bout.fights.show(forum.bout.name).document)


def test_the_list_has_every_order_and_neither_shows_nor_spends_dice():
    forum = Forum(dice="own").begun()
    forum.post("Keeper", "Ash: attack Birch\nGM: heal Birch 50\nBirch: concede")
    forum.post("Bo", "dodge")
    before = export_fight(forum.bout.fights, forum.bout.name, "GM")
    listing = forum.look()
    assert [post.orders for post in listing.posts] == [
        ("Ash: attack Birch", "GM: heal Birch for 50", "Birch: concede"),
        ("Birch: dodge",),
    ]
    assert export_fight(forum.bout.fights, forum.bout.name, "GM") == before


def test_the_list_is_the_same_whatever_the_dice():
    listings = set()
    for _ in range(8):
        forum = Forum(dice="own").begun()
        for author, body in [("Ann", "attack"), ("Bo", "dodge"), ("Bo", "attack"), ("Ann", "dodge")]:
            forum.post(author, body)
        listings.add(forum.look())
    assert len(listings) == 1


def test_a_list_that_is_out_of_date_is_not_played():
    forum = Forum().begun()
    forum.post("Ann", MOVE)
    listing = forum.look()
    forum.bout.post("GM: damage Ash 1")
    with pytest.raises(Stale):
        forum.catch_up(after=listing.entry)


@pytest.mark.parametrize("ours", [(), [f"{CEDAR}\nPlayer: Ann"]], ids=["one fighter", "two"])
@pytest.mark.parametrize("line", ["GM: damage Birch 50", "Birch: concede"])
def test_a_player_gives_only_their_own_orders(line, ours):
    forum = Forum(ours=ours)
    forum.post("Ann", f"Ash: always dodge\n{line}")
    assert (forum.catch_up(), forum.entry) == (["refused"], 0)
    assert "Not played, from Ann" in forum.reply


def test_a_player_may_have_several_fighters_and_the_game_master_plays_the_rest():
    forum = Forum(ours=[f"{CEDAR}\nPlayer: Ann"], theirs=[RAT])
    forum.post("Ann", "Ash: always dodge\nCedar: always dodge")
    forum.post("Keeper", "Rat: always dodge")
    assert forum.catch_up(authors={"Keeper": "gm"}) == ["played", "played"]
    authors, spoken_for = {"Ash": "Ann", "Cedar": "Ann", "Birch": "Bo", "Rat": "Keeper"}, set()
    while len(spoken_for) < len(authors):
        asked = forum.bout.waiting
        forum.post(authors[asked.fighter], "fight" if "fight" in asked.options else MOVE)
        assert (forum.answer(), forum.listed[0].speaker) == (["played"], asked.fighter)
        spoken_for.add(asked.fighter)


@every_skin
def test_an_unknown_author_holds_up_later_posts_until_named_and_is_remembered(skin):
    forum = Forum(skin).begun()
    forum.post("Lurker", "What a fight!")
    forum.post("Ann on her phone", MOVE)
    forum.post("Bo", MOVE)
    assert forum.catch_up() == ["unknown", "unknown", "waiting"]
    assert forum.done.listing.unknown == ("Lurker", "Ann on her phone")
    assert forum.answer(authors={"Lurker": "onlooker", "ann on her phone": "ash"}) == ["played", "played"]
    forum.post("Lurker", "Ash: concede")
    forum.post("Ann on her phone", MOVE)
    assert (forum.catch_up(), forum.bout.outcome) == (["played"], None)


def test_an_unknown_authors_chatter_holds_up_nothing():
    forum = Forum().begun()
    forum.post("Lurker", "What a view from up here.")
    forum.post("Ann", MOVE)
    assert forum.catch_up() == ["unknown", "played"]


def test_a_refused_post_holds_up_the_next_until_it_is_skipped():
    forum = Forum().begun()
    forum.post("Ann", "attack, rolled 99")
    forum.post("Keeper", "GM: damage Ash 5")
    assert forum.catch_up() == ["refused", "waiting"]
    assert (forum.catch_up(), forum.reply, forum.bout["Ash"].hp) == (["refused", "waiting"], "", 100)
    assert forum.catch_up(skipped=[forum.listed[0].id]) == ["skipped", "played"]
    assert (forum.catch_up(), forum.bout["Ash"].hp) == ([], 95)


@pytest.mark.parametrize("by_editing", [False, True])
def test_a_refused_post_is_mended_and_what_waited_follows_it(by_editing):
    forum = Forum().begun()
    wrong = forum.post("Ann", "attack, rolled 99")
    forum.post("Bo", MOVE)
    assert forum.answer() == ["refused", "waiting"]
    (wrong if by_editing else forum.post("Ann", "")).body = MOVE
    assert forum.catch_up() == ["played", "played"]
    assert forum.reply.index("» Ash") < forum.reply.index("» Birch")
    assert forum.catch_up() == []


def test_a_refused_post_is_not_played_later_when_it_would_fit():
    forum = Forum()
    forum.post("Ann", "Ash: attack Nobody")
    forum.post("Bo", "fight")
    assert forum.answer() == ["refused", "played"]
    assert (forum.catch_up(), forum.entry) == (["refused"], 1)


def test_an_authors_move_for_a_later_round_does_not_stand_in_for_a_refused_one():
    forum = Forum().begun()
    for author, body in [("Ann", "attack, rolled 99"), ("Bo", MOVE), ("Ann", "attack")]:
        forum.post(author, body)
    assert forum.catch_up() == forum.catch_up() == ["refused", "waiting", "waiting"]


@pytest.mark.parametrize("way", ["accepted at once", "accepted later", "yes", "by hand"])
def test_a_suggestion_is_played_only_when_it_is_confirmed(way):
    forum = Forum().begun()
    forum.post("Ann", TOLD_ATTACK)
    forum.post("Keeper", "GM: damage Ash 5")
    told = forum.look().posts[0]
    assert (told.fate, told.orders, told.suggested) == ("suggested", (), ("Ash: attack Birch",))
    if way != "accepted at once":
        assert forum.answer() == forum.catch_up() == ["suggested", "waiting"]
        assert forum.bout.waiting.kind != "roll"
    if way == "yes":
        forum.post("Ann", "yes")
    if way == "by hand":
        forum.bout.post("Ash: attack")
    forum.catch_up(accepted=[told.id] if "accepted" in way else [])
    assert (forum.bout.waiting.kind, forum.bout["Ash"].hp, forum.catch_up()) == ("roll", 95, [])


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations([with_ids, home_made, numbered, bylines], 2)))
def test_a_page_may_be_copied_one_way_and_then_another(first, second):
    forum = Forum(first).begun()
    forum.post("Ann", f"[quote]fight[/quote]\nGladly.\n[b]Ash: {MOVE}[/b]")
    forum.post("Bo", MOVE)
    assert forum.answer() == ["played", "played"]
    forum.skin = second
    assert forum.catch_up() == []
    forum.post("Ann", MOVE)
    assert forum.answer() == ["played"]


@pytest.mark.parametrize("skin", [with_ids, numbered, bylines])
def test_the_same_words_again_on_page_two_are_a_new_move(skin):
    forum = Forum(skin).begun()
    for start in (0, 5, 7):
        forum.post("Ann", MOVE)
        forum.post("Bo", MOVE)
        assert (forum.catch_up(start), forum.catch_up(start)) == (["played", "played"], [])
    assert (forum.catch_up(), forum.bout.round) == ([], 4)


def test_the_same_words_with_nothing_to_tell_them_by_are_asked_about():
    forum = Forum(marked).begun()
    forum.post("Ann", MOVE)
    forum.post("Bo", MOVE)
    assert forum.catch_up(3) == ["played", "played"]
    forum.bout.post("GM: damage Ash 1")
    assert (forum.catch_up(3), forum.bout.round, forum.done.listing.old) == (["skipped", "skipped"], 2, 0)
    assert (forum.catch_up(3, accepted=[post.id for post in forum.listed]), forum.bout.round) == (["played"] * 2, 3)


def test_posts_missed_between_pages_are_pointed_out_and_not_played_late():
    forum = Forum().begun()
    forum.post("Ann", "attack")
    forum.post("Ann", MOVE)
    forum.catch_up(4)
    assert "#3 to #4 have not been seen" in forum.done.listing.warnings[0]
    assert (forum.catch_up(0, 4), forum.entry) == (["skipped"], 2)


@pytest.mark.parametrize("skin", [with_ids, numbered, bylines])
def test_a_deleted_post_shifts_nothing(skin):
    forum = Forum(skin).begun()
    chatter = forum.post("Bo", "Nice weather.")
    forum.post("Ann", MOVE)
    forum.answer()
    forum.posts.remove(chatter)
    forum.post("Bo", MOVE)
    assert (forum.catch_up(), forum.listed[0].author) == (["played"], "Bo")


@pytest.mark.parametrize(("first", "second"), list(itertools.product([with_ids, numbered], repeat=2)))
def test_what_is_appended_to_a_post_is_played(first, second):
    forum = Forum(first).begun()
    post = forum.post("Ann", "attack")
    forum.catch_up()
    post.body, forum.skin = "attack\n[hr]\nrolled 1", second
    assert (forum.catch_up(), forum.listed[0].orders, forum.catch_up()) == (["played"], ("Ash: rolled 1",), [])


@pytest.mark.parametrize("edited", ["attack", f"[s]{MOVE}[/s]\nattack", f"Ash yawns.\n{MOVE}"])
def test_any_other_edit_is_announced_once(edited):
    forum = Forum().begun()
    post = forum.post("Ann", MOVE)
    forum.answer()
    post.body = edited
    assert (forum.answer(), forum.entry) == (["edited"], 2)
    assert "Edited too late, by Ann" in forum.reply
    assert forum.catch_up() == []


def test_an_order_added_to_an_old_post_is_not_played():
    forum = Forum().begun()
    forum.post("Ann", MOVE)
    forum.post("Bo", MOVE)
    forum.answer()
    forum.posts[1].body += "\nBirch: concede"
    assert (forum.catch_up(), forum.bout.outcome) == (["edited"], None)


@pytest.mark.parametrize("way", ["edited", "accepted"])
def test_an_undone_post_is_played_again_only_if_someone_says_so(way):
    forum = Forum().begun()
    post = forum.post("Ann", MOVE)
    forum.answer()
    forum.paste(forum.bout.undo().result)
    assert (forum.catch_up(), forum.entry) == (["skipped"], 3)
    accepted = [forum.listed[0].id] if way == "accepted" else []
    post.body = "attack" if way == "edited" else post.body
    assert (forum.catch_up(accepted=accepted), forum.catch_up(accepted=accepted)) == (["played"], [])


@every_skin
def test_posts_that_were_played_by_hand_are_not_played_again(skin):
    forum = Forum(skin)
    for author, body, typed in [
        ("Bo", "fight", "Birch: fight"),
        ("Ann", f"Here goes.\nAsh: {MOVE}", f"Here goes.\nAsh: {MOVE}"),
        ("Bo", "attack", f"Birch: {MOVE}"),
    ]:
        forum.post(author, body)
        forum.paste(forum.bout.post(typed).result)
    forum.post("Ann", MOVE)
    forum.bout.post(f"Ash: {MOVE}")
    forum.post("Bo", MOVE)
    assert (forum.catch_up(), forum.entry) == (["skipped", "played"], 5)
    assert forum.listed[0].note == "It was played by hand, as entry 4."


def test_a_post_made_while_another_was_played_by_hand_is_not_lost():
    forum = Forum()
    forum.post("Bo", "fight")
    forum.post("Ann", MOVE)
    forum.paste(forum.bout.post("Birch: fight").result)
    assert (forum.catch_up(), forum.listed[0].author) == (["played"], "Ann")


def test_a_post_that_the_game_master_answered_without_playing_is_only_offered():
    forum = Forum().begun()
    forum.post("Ann", MOVE)
    forum.paste(forum.bout.post("GM: damage Ash 1").result)
    forum.post("Bo", MOVE)
    assert forum.catch_up() == ["suggested", "waiting"]
    assert forum.catch_up(accepted=[forum.listed[0].id]) == ["played", "played"]


def test_a_post_made_while_a_page_was_played_is_played_next_time():
    forum = Forum()
    forum.post("Bo", "fight")
    forum.catch_up()
    forum.post("Ann", MOVE)
    forum.paste(forum.done.reply)
    assert forum.catch_up() == ["played"]


@every_skin
def test_a_reply_is_skipped_in_parts_with_words_round_it_and_in_the_first_post(skin):
    forum = Forum(skin)
    forum.posts[0].body += "\nPost your move like this:\nAsh: concede"
    forum.post("Bo", "fight")
    forum.catch_up(authors={"Keeper": "GM"})
    forum.paste(forum.done.reply, "The bridge creaks.\n{}\nYour move, Ann!")
    forum.post("Ann", MOVE)
    forum.catch_up()
    lines = write(forum.done.reply.document, Format.TEXT)[0].split("\n")
    forum.post("Keeper", "\n".join(["Part 1 of 2", *lines[:1]]))
    forum.post("Keeper", "\n".join(["Part 2 of 2", *lines[1:]]))
    forum.posts[0].body = text_of(forum.done.score_sheet.document, "bbcode")
    assert (forum.catch_up(), forum.entry) == ([], 2)


@pytest.mark.parametrize(("between", "fate"), [("\n", "suggested"), ("\n[hr]\n", "played")])
def test_the_game_masters_order_in_one_post_with_a_reply(between, fate):
    forum = Forum().begun()
    forum.posts[-1].body += f"{between}GM: damage Ash 5"
    assert (forum.catch_up(), forum.listed[0].text) == ([fate], "GM: damage Ash 5")


def test_what_comes_before_the_opening_is_no_part_of_the_fight():
    forum = Forum()
    forum.post("Ann", "Ash: concede")
    forum.posts.reverse()
    assert (forum.catch_up(), forum.entry) == ([], 0)


def test_a_hidden_fighters_numbers_stay_out_of_the_reply():
    forum = Forum(theirs=["Name: Shade\nSTR 10\nHP: 731\nNPC: yes\nHidden: yes"])
    forum.post("Keeper", "GM: damage Shade 1")
    forum.post("Keeper", "GM: set Shade hp 9000")
    assert forum.catch_up(authors={"Keeper": "GM"})[0] == "played"
    assert not any(number in forum.reply for number in ("731", "730", "9000"))


@pytest.mark.parametrize(
    ("choices", "cause"), [({"authors": {"Zed": "Nobody"}}, "not in this fight"), ({"accepted": ["9"]}, "no post 9")]
)
def test_a_choice_that_fits_nothing_is_refused(choices, cause):
    with pytest.raises(Refusal, match=cause):
        Forum().catch_up(**choices)


def test_a_signature_in_plain_text_is_known_by_repeating_and_a_habit_is_still_played():
    forum = Forum(numbered).begun()
    for story in ("Hello.", "Not yet."):
        forum.post("Ann", f"{story}\nAsh: {MOVE}\nMy characters: Ash, Pip")
        forum.post("Bo", MOVE)
    assert forum.catch_up() == ["played"] * 4
    assert (forum.listed[0].text, "My characters" in forum.reply) == (f"Hello.\nAsh: {MOVE}", False)


def test_a_signature_that_only_plain_text_shows_is_no_addition():
    forum = Forum().begun()
    forum.post("Keeper", "GM: damage Ash 1")
    forum.catch_up()
    forum.skin = lambda *post: numbered(*post).replace("FindReply", "GM: end draw\nFindReply")
    assert (forum.catch_up(), forum.catch_up(), forum.bout.outcome) == ([], [], None)


def test_a_page_of_the_same_few_words_grows_at_its_end():
    forum = Forum(marked).begun()
    for _ in range(3):
        forum.post("Ann", MOVE)
        forum.post("Bo", MOVE)
        assert forum.catch_up(3)[-2:] == ["played", "played"]
    assert forum.bout.round == 4


def test_an_earlier_fight_in_the_same_thread_is_left_alone():
    earlier, forum = Forum().begun(), Forum()
    earlier.post("Ann", "Ash: concede")
    earlier.answer()
    earlier.paste(forum.bout.result)
    forum.posts = earlier.posts
    forum.post("Bo", "fight")
    assert (forum.catch_up(), forum.bout.outcome) == (["played"], None)


def test_a_reply_that_was_cut_down_hides_no_post_above_it():
    forum = Forum()
    forum.post("Bo", "fight")
    forum.post("Keeper", "Who's first?\n" + text_of(forum.bout.fights.show(forum.bout.name).document))
    assert forum.catch_up() == ["played"]


def test_a_suggested_move_is_played_once_its_author_makes_it_bold():
    forum = Forum().begun()
    post = forum.post("Ann", "Ash roars about the bridge and attacks Birch, who looks up at the noise in some alarm.")
    assert forum.answer() == ["suggested"]
    post.body = post.body.replace("attacks Birch", "[b]attacks Birch[/b]")
    assert forum.catch_up() == ["played"]


def test_talk_after_the_fight_is_not_logged():
    forum = Forum().begun()
    forum.post("Ann", "Ash: concede")
    forum.answer()
    forum.post("Bo", "Good game, thank you!")
    assert (forum.catch_up(), forum.entry) == ([], 2)


def test_a_signature_that_reads_as_an_order_is_asked_about_until_html_shows_it():
    def signed(skin):
        def page(post, *place):
            motto = "Attack Birch at once!\n" if post.author == "Ann" else ""
            return skin(post, *place).replace("GM: end draw", motto).replace("FindReply", f"{motto}FindReply")

        return page

    forum = Forum(signed(numbered)).begun()
    forum.post("Ann", "Hello.")
    forum.post("Ann", "Still thinking.")
    assert forum.catch_up() == ["suggested", "suggested"]
    forum.skin = signed(with_ids)
    assert forum.catch_up() == ["story", "story"]
    forum.skin = signed(numbered)
    forum.post("Ann", MOVE)
    assert (forum.catch_up(), forum.listed[0].orders) == (["played"], ("Ash: pass",))


def test_another_fights_page_is_refused():
    forum = Forum()
    forum.posts = Forum(theirs=[RAT]).posts
    forum.post("Bo", "fight")
    with pytest.raises(Refusal, match="another fight"):
        forum.catch_up()


def test_the_same_marked_page_twice_has_nothing_new():
    forum = Forum(marked).begun()
    forum.post("Ann", "attack Birch, rolled 14")
    forum.post("Bo", "dodge, rolled 9")
    assert forum.catch_up(3) == ["played", "played"]
    assert (forum.catch_up(3), forum.done.listing.old, forum.reply) == ([], 2, "")
    assert "just played" in forum.done.listing.warnings[0]


def test_a_page_with_too_many_edits_in_one_turn_is_refused_whole():
    forum = Forum().begun()
    for _ in range(160):
        forum.post("Keeper", "GM: " + "; ".join(["heal Ash 1"] * 20))
    with pytest.raises(Refusal, match="limit of 50 game master's edits"):
        forum.catch_up()
    assert forum.entry == 1


def test_replies_are_known_though_an_earlier_release_explained_less_in_them():
    forum = Forum()
    opening = forum.posts.pop().body
    plainer = "\n".join(line for line in opening.splitlines() if "Key:" not in line and not line.startswith("•"))
    forum.post("Bo", "fight")
    forum.post("Keeper", f"{plainer}\n• avoid — a chance of 52%\n• fight")
    forum.catch_up(authors={"Keeper": "GM"})
    assert (plainer != opening, forum.entry) == (True, 0)
