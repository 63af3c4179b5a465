"""The fields of each job's result. The manual's page for the command says what they mean."""

from ._record import Record, Row, plain_fields


class Mean(Record):
    method: str
    seconds: float
    mean: float


class Progress(Record):
    """How a job is going. `share` is how much is done of the part that `title` names."""

    _table = "means"
    running: bool
    title: str
    share: float
    notes: list[str]
    means: list[Mean]


class Failure(Record):
    kind: str
    message: str


class Result(Record):
    """With `input`, a line that has no answer has an `error`, and no other field."""

    notes: list[str] | None
    error: Failure | None


class FoundString(Record):
    moves: str
    length: int
    proven_shortest: bool
    source: str
    process: int | None
    cost: int | None
    commutator: str | None
    free_before: str | None
    free_after: str | None


class Coverage(Record):
    name: str
    cases: float
    missing: float
    longest: int


class Insertion(Record):
    skeleton: str
    leaves: str
    moves: str
    position: int
    cancels: int


class NamedCase(Record):
    name: str
    cycles: str


class ApplyResult(Result):
    moves: str
    length: int
    cost: int
    order: int
    lengths: dict[str, int]
    hands: str
    inverse: str
    cycles: str
    changes: str
    regrips: list[int]
    permutation: list[int]
    solved: bool
    proven_shortest: bool
    cancelled: str | None
    commutator: str | None
    letters: str | None
    memo: str | None
    facelets: str | None
    cubies: str | None
    last_layer: str | None
    shorter: list[FoundString]


class OwnAlgorithm(Record):
    sheet: str
    name: str
    spelling: str


class Answers(Record):
    _table = "results"
    results: list[FoundString]
    lower_bound: int
    cycles: str | None
    letters: str | None
    yours: list[OwnAlgorithm] | None


class LookupResult(Answers, Result):
    inverse: Answers | None
    mirror: Answers | None


class Case(NamedCase):
    results: list[FoundString]
    lower_bound: int

    def rows(self) -> list[Row]:
        ranked = [{"rank": rank, **found} for rank, found in enumerate(self.results, 1)]
        return [{**plain_fields(self), **found} for found in ranked or [{}]]


class Unsolved(NamedCase):
    possible: bool
    message: str


class GenerateResult(Result):
    _table = "cases"
    count: int
    solved: int
    lengths: list[Record]
    unsolved: list[Unsolved]
    cases: list[Case]


class Step(Record):
    name: str
    moves: str
    spelling: str | None
    process: int | None
    total: int | None


class Stage(Record):
    name: str
    moves: str
    processes: list[int]
    steps: list[Step]
    spans: list[str] | None
    inverse: bool | None
    insertion: Insertion | None


class Lack(Record):
    stage: str
    cases: int
    missing: list[NamedCase]


class SolveResult(Result):
    _table = "stages"
    solution: str
    length: int
    hold: str
    stages: list[Stage]
    cost: int | None
    unused: int | None
    holds: list[Record] | None
    solutions: list[str] | None
    method_file: str | None
    lacking: list[Lack] | None


class Level(Record):
    length: int
    strings: int | None
    effects: int | None


class SearchResult(Result):
    _table = "levels"
    complete: bool
    levels: list[Level]
    probes: int | None
    added: int | None
    estimate: Record | None
    shortened: Record | None
    stages: list[Coverage] | None
    added_by_length: list[Record] | None


class GrownMethod(Record):
    name: str
    states: int
    beam: int | None
    before: float | None
    after: float | None
    stages: list[Coverage]
    finds: list[Record]


class Prospect(Record):
    search: str
    saving: float
    seconds: float


class GrowResult(Result):
    _table = "methods"
    before: float | None
    after: float | None
    added: int
    next: str
    ended: str
    searches: list[str]
    prospects: list[Prospect]
    methods: list[GrownMethod]


class Process(Record):
    id: int
    moves: str
    length: int
    cycles: str
    shape: str
    cost: int | None
    case: str | None


class ListResult(Result):
    processes: list[Process]
    has_more: bool
    output: str | None
    count: int | None
    missing: list[NamedCase] | None

    def rows(self) -> list[Row]:
        return [plain_fields(entry) for entry in self.missing or self.processes]


class BadCell(Record):
    row: int
    column: int
    text: str
    message: str
    name: str
    cycles: str | None
    tab: str | None


class ImportResult(Result):
    _table = "bad"
    imported: int
    added: int
    bad: list[BadCell]
    puzzle: str
    sheets: list[str]
    reading: list[str]
    passed_over: list[Record]
    dropped: list[Record]
    kept: list[Record]
    ease: list[Record] | None


class Algorithm(Record):
    sheet: str
    name: str
    moves: str
    cycles: str
    length: int
    commutator: str | None


class ExportResult(Result):
    """The sheets themselves, or with `output` how many algorithms went there."""

    _table = "algorithms"
    algorithms: list[Algorithm] | None
    puzzle: str | None
    exported: int | None
    output: str | None


class ForgetResult(Result):
    forgotten: int


class Finish(Record):
    solution: str
    length: int
    insertions: list[Insertion]


class InsertResult(Result):
    _table = "results"
    leaves: str
    cycles: str
    results: list[Finish]


class Way(Record):
    moves: str
    length: int
    extra: int
    stage: str
    pieces: str
    inverse: bool | None


class WaysResult(Result):
    _table = "ways"
    count: int
    complete: bool
    ways: list[Way]


class ReviewedStep(Record):
    name: str
    moves: str
    length: int
    total: int
    done: bool
    shortest: int | None
    shortest_way: str | None
    best: int
    best_solution: str
    lost: int


class ReviewResult(Result):
    _table = "steps"
    steps: list[ReviewedStep]
    length: int | None
    best: int
    best_solution: str


class Scramble(Record):
    moves: str
    cycles: str
    facelets: str | None
    case: str | None


class ScrambleResult(Result):
    _table = "scrambles"
    seed: str
    uniform: bool
    scrambles: list[Scramble]


class Holdings(Result):
    processes: int
    provisional: int
    bytes: int
    puzzles: list[Record]
    searches: list[Record]


class Run(Record):
    id: int
    started: str
    job: str
    seconds: float
    added: int
    means: list[Record]


class Sample(Record):
    states: int
    unsolved: int
    metric: str
    stages: list[Record]
    mean: float | None
    cost: float | None
    seconds: float | None
    max: int | None
    histogram: list[Record] | None
    name: str | None


class StatsResult(Holdings):
    _table = "runs"
    runs: list[Run]
    methods: list[Sample] | None
    stages: list[Coverage] | None
    sample: Sample | None


class MergeResult(Holdings):
    merged: int
    added: int


class VerifyResult(Result):
    checked: int
    bad: int
    faults: list[str]
    repaired: str | None
    recovered: int | None


class Agreement(Record):
    favourite_first: int
    favourite_in_five: int
    any_first: int
    any_in_five: int


class LearnResult(Result):
    algorithms: int
    bad: int
    cases: int
    sets: dict[str, int]
    base: str
    left_out: int
    before: Agreement
    after: Agreement
    output: str
