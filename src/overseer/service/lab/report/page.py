"""The balance report: what looks broken, and then the figures behind it."""

from collections.abc import Iterator, Sequence

from overseer.lab.charts import Bars, Chart
from overseer.lab.workers import Progress
from overseer.markup import GAP, Bar, Block, Grid, Heading, Paragraph, Span
from overseer.referee.play.admission import SheetText
from overseer.service.lab.report.findings import findings
from overseer.service.lab.report.survey import Measure, PointWorth, Survey
from overseer.service.lab.report.things import Worth
from overseer.service.lab.study import USUAL_METHOD, Method, Study
from overseer.service.lab.wording import change, give_or_take, note
from overseer.service.rulebooks import Rules
from overseer.text.phrasing import listed, percent

ONLY_DUELS = note(
    "Only duels were played, and one that neither wins counts as half. Things and stats were given free of any budget."
)


def report(
    rules: Rules, sheets: Sequence[SheetText] = (), *, method: Method = USUAL_METHOD, progress: Progress | None = None
) -> Study:
    survey = Survey(rules, sheets, method, progress)
    found = findings(survey)
    verdicts = [Paragraph.of(f"{number}. {each.text}") for number, each in enumerate(found, 1)]
    document = [
        Heading(f"Balance report for {rules.game.title}"),
        *section("What looks broken", *(verdicts or [Paragraph.of("Nothing stands out.")])),
        *_characters(survey),
        *_things(survey),
        *_stats(survey),
        *_moves(survey),
        *section("How fights go", Grid(["", ""], [[it.name, figure(it)] for it in survey.pace().values()])),
        note("Who wins, of the first to act and of the challenger, is told from duels between twins."),
        GAP,
        ONLY_DUELS,
        *survey.duels.notes(),
    ]
    data = {
        "findings": [each._asdict() for each in found],
        "rows": [each._asdict() for each in survey.measures()],
        "matchups": [*survey.table.rows.values()],
    }
    warnings = survey.duels.warnings(rules, survey.cast)
    return Study(document, data | survey.all_duels.workings(), warnings=warnings, charts=list(_charts(survey)))


def section(title: str, *blocks: Block) -> list[Block]:
    return [GAP, Paragraph.of(Span(title, "strong")), *blocks]


def figure(measure: Measure) -> str:
    return percent(measure.value) if measure.is_a_chance else f"{measure.value:.1f}"


def _characters(survey: Survey) -> list[Block]:
    return section("How often the row beats the column", survey.table.grid()) if survey.cast[1:] else []


def _things(survey: Survey) -> Iterator[Block]:
    for label, worths in survey.weighing.kinds().items():
        has_prices = any(it.thing.price is not None for it in worths)
        middling = survey.weighing.middling.get(label)
        rows: list[list[str | Bar]] = [
            [
                it.thing.name,
                Bar(percent(it.lead, 0), it.lead),
                give_or_take(it.doubt),
                *([percent(it.over_the_middling, 0) if it.over_the_middling is not None else ""] if middling else ()),
                *(_price(it, survey.weighing.bargain(it)) if has_prices else ()),
                it.bearer.sheet.name + ("" if it.is_alone else ", beside their own"),
            ]
            for it in worths
            if it.doubt
        ]
        against = [f"Against {middling.name}, at worst"] if middling else []
        headings = ["", "Wins", "Margin", *against, *(["Price", "For its price"] if has_prices else []), "Tried on"]
        if rows:
            yield from section(f"{label.title}: with only this one, against a twin with none", Grid(headings, rows))
    if inert := [it.thing.name for it in survey.weighing.worths if not it.doubt]:
        yield note(f"These give a fighter nothing that a fight looks at: {listed(inert)}.")
    if untried := survey.weighing.untried:
        yield note(f"Not tried, since none of these sheets can simply add it: {listed(it.name for it in untried)}.")


def _price(worth: Worth, bargain: float | None) -> list[str]:
    return [str(worth.thing.price or 0), f"{bargain:.1f} times the usual" if bargain else ""]


def _stats(survey: Survey) -> list[Block]:
    def remark(it: PointWorth) -> str:
        if it.takes is None:
            return "never used"
        if it.takes > 1:
            return f"it takes {it.takes} to change anything"
        return "" if abs(it.gain) > it.doubt else "no clear change"

    rows = [[label.title, change(it.gain), give_or_take(it.doubt), remark(it)] for label, it in survey.stats.items()]
    grid = Grid(["", "Change", "Margin", ""], rows)
    return section("What one more point adds to the chance of beating a twin", grid) if rows else []


def _moves(survey: Survey) -> list[Block]:
    rows: list[list[str | Bar]] = [[it.name, Bar(percent(it.value, 0), it.value)] for it in survey.moves()]
    return section("How often each move is made, when it is open", Grid(["", "Made"], rows)) if rows else []


def _charts(survey: Survey) -> Iterator[Chart]:
    if survey.cast[1:]:
        yield survey.table.chart("How often the row beats the column")
    for label, worths in survey.weighing.kinds().items():
        if clear := [it for it in worths if it.is_clear]:
            names, leads, doubts = zip(*((it.thing.name, it.lead, it.doubt) for it in clear), strict=True)
            yield Bars(f"{label.title} that change a duel", "How often it beats a twin with none", names, leads, doubts)
    if survey.stats:
        gains, doubts, _ = zip(*survey.stats.values(), strict=True)
        yield Bars("One more point", "What it adds to an even chance", [it.title for it in survey.stats], gains, doubts)
    if moves := survey.moves():
        _, names, shares, margins = zip(*moves, strict=True)
        yield Bars("How often each move is made", "Of the times that it is open", names, shares, [0] * len(margins))
