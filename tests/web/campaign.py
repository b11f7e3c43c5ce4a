"""A campaign on a real server, with a link for each of its members."""

from uuid import uuid4

from overseer.store import Database
from tests.campaigns.forum import Forum
from tests.fighters import ASH, BIRCH


class Campaign(Forum):
    """Isadoln, with gold. Ann plays Ash, Bo plays Birch, Cy has nobody, and Rat is a monster."""

    def __init__(self, server):
        super().__init__(Database(server.database), "isadoln", uuid4().hex, currencies=["gold"])
        self.server, self.uuid = server, self.member.uuid
        self.add(f"{ASH}\nPlayer: Ann", f"{BIRCH}\nPlayer: Bo").add("Name: Rat\nSTR 1\nHP: 8", monster=True)
        self.gm.players.add("Cy")
        links = {name: self.gm.players.invite(name).data for name in ("GM", "Ann", "Bo", "Cy")}
        self.secrets, self.seats = ({name: link[key] for name, link in links.items()} for key in ("secret", "id"))

    def with_duel(self, sides="Ash / Birch"):
        self.duel = self.fight(uuid4().hex, sides).data["uuid"]
        return self

    def page(self, who, method, path="", **options):
        here, cookie = self.server.enter(self.secrets[who])
        return self.server.page(method, here + path, cookie, **options)

    def send(self, who, path, **form):
        return self.page(who, "POST", path, data=form)

    def table(self, who, method="GET", path="", **options):
        cookie = self.server.enter(self.secrets[who])[1]
        return self.server.page(method, f"/tables/{self.seats[who]}.{self.duel}{path}", cookie, **options)
