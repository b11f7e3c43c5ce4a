"""The game master's paste box, with pages copied in Chromium as a game master copies them."""

import pytest
from playwright.sync_api import expect

from tests.fighters import ASH, BIRCH, TOLD_ATTACK
from tests.web.browsing import at_entry, button, copied_by, link, open_tool
from tests.web.serving import words

FIGHT = ("bea", "Birch plants her feet on the planks.<br>Birch: fight")
CHEER = ("lurker", "What a thread! I cannot wait to see who wins.")
ATTACK = ("ann", "<blockquote><cite>bea wrote:</cite>Birch: fight</blockquote><s>Ash: concede</s><br>Ash: attack Birch")


def thread(*posts):
    return "<!doctype html><meta charset=utf-8><h1>The bridge</h1>" + "".join(
        f'<div class="post" id="post_{number}"><div class="author"><a href="/member/{author}">{author}</a></div>'
        f'<div>12-2{number}-2026, 10:00 AM <a href="#{number}">#{number}</a></div>'
        f'<div class="post_body" id="pid_{number}">{body}</div></div>'
        for number, (author, body) in enumerate(posts, 1)
    )


@pytest.fixture
def fight(server):
    return server.fight("isadoln", f"{ASH}\nPlayer: ann", BIRCH)


@pytest.fixture
def box(visit, fight):
    return open_tool(visit(link(fight, "gm"), viewport={"width": 375, "height": 700}), "Paste forum posts")


def paste(box, html):
    forum = box.page.context.new_page()
    forum.set_content(html)
    forum.keyboard.press("ControlOrMeta+a")
    forum.keyboard.press("ControlOrMeta+c")
    forum.close()
    box.get_by_role("textbox").press("ControlOrMeta+v")


def copied(box, what, form):
    return copied_by(button(box.get_by_role("group", name=f"Copy {what}"), form))


def test_a_copied_page_is_listed_then_played_with_one_reply_and_only_once(box, fight):
    paste(box, thread(FIGHT, CHEER))
    expect(box).to_contain_text("2 posts")
    paste(box, thread(FIGHT, CHEER, ATTACK))
    expect(box).to_contain_text("3 posts")
    box.get_by_label("Who is bea?").select_option("Birch")
    expect(box.locator(".tag.good")).to_have_count(2)
    box.get_by_label("Who is lurker?").select_option("onlooker")
    expect(box.get_by_text("Unknown author")).to_have_count(0)
    expect(box.locator(".ordered")).to_have_text(["Birch: fight", "Ash: attack Birch"])
    assert fight.show()["entry"] == 0

    button(box, "Play it").click()
    expect(box.get_by_role("group", name="Copy the reply")).to_be_in_viewport()
    reply = copied(box, "the reply", "BBCode")
    assert ("Birch stands and fights" in reply, "Ash attacks Birch" in reply, reply.count("[code]")) == (True, True, 1)
    assert copied(box, "the first post's score sheet", "Markdown") == fight.show(format="markdown")["reply"]
    expect(box.get_by_role("textbox")).to_be_empty()

    played = fight.show()
    paste(box, thread(FIGHT, CHEER, ATTACK))
    expect(box).to_contain_text("Nothing new")
    button(box, "Play it").click()
    expect(box.locator("#replies")).to_have_text("Nothing was played, so there is no reply to paste.")
    assert fight.show() == played


def test_a_saved_page_stays_until_its_doubtful_posts_are_settled(box, fight):
    fight.post("Birch", "fight")
    page = thread(("Birch", "GM: heal Birch 50<br>Ash: concede"), ("ann", TOLD_ATTACK))
    box.get_by_label("saved page").set_input_files({"name": "a.html", "mimeType": "text/html", "buffer": page.encode()})
    expect(box).to_contain_text("cannot give orders for GM")
    button(box, "Play it").click()
    expect(box.locator(".reply")).to_have_count(1)
    box.get_by_label("Pass over this post").first.check()
    expect(box).to_contain_text("Passed over")
    box.get_by_label("Yes, play that").check()
    expect(box.locator(".ordered")).to_have_text(["Ash: attack Birch"])
    button(box, "Play it").click()
    expect(box.locator(".reply").last).to_contain_text("Ash attacks Birch")
    expect(box.locator(".reply")).to_have_count(2)
    assert [each["status"] for each in fight.show()["fighters"]] == ["standing", "standing"]


def test_an_author_who_was_wrongly_named_is_named_again(box):
    paste(box, thread(CHEER))
    box.get_by_label("Who is lurker?").select_option("onlooker")
    expect(box).to_contain_text("Nothing new")
    button(box, "Play it").click()
    expect(box.get_by_role("textbox")).to_be_empty()
    paste(box, thread(CHEER, ("lurker", "Birch: fight")))
    box.get_by_text("Change who an author is").click()
    box.get_by_label("Forum account").fill("lurker")
    box.get_by_label("Is now").select_option("Birch")
    expect(box.locator(".ordered")).to_have_text(["Birch: fight"])


def test_one_post_keeps_its_strike_outs_and_is_played_as_whoever_posted_it(box, fight):
    paste(box, "<p>She sighs.</p><p><s>Action: concede</s></p><p>Action: fight</p>")
    box.get_by_label("Posted by").select_option("Birch")
    expect(box.locator("#preview")).to_contain_text("Birch stands and fights")
    button(box, "Play it").click()
    expect(box.locator(".reply")).to_contain_text("Ash is up")


def test_marks_typed_in_the_box_count_in_place_of_what_was_copied(box):
    paste(box, "<p>Birch: fight</p><p>Ash: attack Birch</p>")
    expect(box).to_contain_text("=== Ann")
    box.get_by_role("textbox").fill("=== Birch\nBirch: fight\n=== ann\nAsh: pass")
    button(box, "Preview").click()
    expect(box.locator(".ordered")).to_have_text(["Birch: fight", "Ash: pass"])


def test_a_listing_is_not_played_once_the_fight_has_moved_on(box, fight):
    paste(box, thread(("Birch", "Birch: fight"), ATTACK))
    expect(box.locator(".ordered")).to_have_count(2)
    fight.post("gm", "GM: damage Ash 5")
    at_entry(box.page, 1)
    button(box, "Play it").click()
    expect(box.page.get_by_role("alert")).to_contain_text("moved on")
    assert fight.show()["entry"] == 1


def test_a_preview_of_one_post_lists_the_orders_beyond_its_first_die(fight):
    text = "Birch: fight\nAsh: attack Birch\nGM: heal Ash 50\nBirch: concede"
    shown = words(fight.send("gm", "/previews", text=text))
    assert ("heal Ash for 50" in shown, "Birch: concede" in shown, fight.show()["entry"]) == (True, True, 0)


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (thread(FIGHT, ATTACK) + "<!--" + "a skin's clutter " * 100_000 + "-->", "Ash: attack Birch"),
        (thread(("&lt;i onclick=x&gt;", "&lt;script&gt;"), ATTACK), "Who is <i onclick=x>?"),
        ("<p>Log in to see this thread.</p>", "cannot be split"),
        ("Tor\udcf0i", "not UTF-8"),
    ],
    ids=["over a megabyte", "tags stay text", "no posts", "another encoding"],
)
def test_a_saved_page_is_read_or_refused_with_the_cause(fight, page, said):
    file = {"file": ("page.html", page.encode(errors="surrogateescape"))}
    assert said in words(fight.page("gm", "POST", "/previews", files=file))
