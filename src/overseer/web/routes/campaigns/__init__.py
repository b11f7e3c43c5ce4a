"""A campaign's pages. A form that changes anything is answered with its page afresh, under a word of what was done."""

from overseer.web.routes.campaigns import fights, home, lobby, monsters, players, roster, rules

PAGES = (lobby, home, fights, roster, monsters, players, rules)
