"""A forum's rules, roster and calendar, kept in one place.

`Campaigns` finds one, and says who is asking. A `Member` can do what anyone in it may, and hands the game master a
`GameMaster`, whose parts are the other files here. No front end decides who may do or see what.
"""

from overseer.referee.record.changes import Deed
from overseer.service.campaigns.game_master import GameMaster
from overseer.service.campaigns.hosting import Campaigns
from overseer.service.campaigns.members import Member, Role
from overseer.service.campaigns.rule_changes import RuleChange
from overseer.service.campaigns.settings import SettingsChange

__all__ = ["Campaigns", "Deed", "GameMaster", "Member", "Role", "RuleChange", "SettingsChange"]
