import { ask } from "../common/api";
import { Dropped } from "../common/dom";
import type { ApplyResult, Move } from "../common/replies";
import { COLOUR_NAMES } from "../drawing/palette";
import { type Puzzle, type State, spell } from "../drawing/puzzle";
import { Stage } from "../drawing/stage";
import { History } from "./history";
import { type Lesson, type Script, type Unit, undoneBy } from "./lesson";
import { type Fault, readPainting } from "./painting";
import {
  type Position,
  type Start,
  asItStands,
  beforeLesson,
  coloursOf,
  lessonOf,
  movesOf,
  stateOf,
} from "./position";

/** The one cube that every tab means. Each change to it is a position in its history. */
export class Session {
  readonly stage: Stage;
  readonly history = new History();
  isPlaying = false;
  /** Text on the stickers, which the open tab has put there. */
  marks?: Map<number, string>;
  /** The painting that was last read, and what is wrong with it once that is known. */
  private reading?: { painting: readonly string[]; done: Promise<void>; fault?: Fault };
  private isClosed = false;
  /** Goes up with each thing that the user does, so that a lesson that is playing stops. */
  private epoch = 0;

  constructor(
    readonly puzzle: Puzzle,
    private readonly onChange: () => void,
  ) {
    this.stage = new Stage(puzzle);
    this.stage.onOrbit = onChange;
  }

  get position(): Position {
    return this.history.present;
  }

  get lesson(): Lesson | undefined {
    return lessonOf(this.puzzle, this.position);
  }

  get done(): number {
    return this.position.done ?? 0;
  }

  get state(): State {
    return stateOf(this.puzzle, this.position);
  }

  get colours(): readonly string[] {
    return coloursOf(this.puzzle, this.position);
  }

  get listed(): Move[] {
    return movesOf(this.puzzle, this.position).slice(this.position.cleared ?? 0);
  }

  get fault(): Fault | undefined {
    return this.reading?.painting === this.position.painting ? this.reading?.fault : undefined;
  }

  /** What Solve and Practise ask about. Following their answers does not change it. */
  get scramble(): Position {
    const { position } = this;
    return position.isLent ? asItStands(this.puzzle, position) : beforeLesson(position);
  }

  /** The same for any two scrambles that look alike. */
  get scrambleKey(): string {
    return coloursOf(this.puzzle, this.scramble).join();
  }

  /** For the server's field `colours`. It is empty for the usual ones. */
  get colourNames(): string {
    return [...this.position.scheme].map((colour) => COLOUR_NAMES[colour]).join();
  }

  /** Throws if the cube is a painting that is not possible. */
  async requireCube(): Promise<void> {
    await this.reading?.done;
    if (this.position.painting)
      throw new Error(`finish painting your cube first, or undo. ${this.fault?.message ?? ""}`);
  }

  /** What the engine says of a position. */
  describe(position: Position): Promise<ApplyResult> {
    const { start, moves } = asItStands(this.puzzle, position);
    return ask("apply", { puzzle: this.puzzle.name, state: start?.cycles ?? "()", moves });
  }

  /** Throws if the scramble has changed by the time that `request` is answered. */
  async whileUnchanged<Reply>(request: Promise<Reply>): Promise<Reply> {
    const before = this.scrambleKey;
    const reply = await request;
    if (this.isClosed) throw new Dropped();
    if (before !== this.scrambleKey)
      throw new Dropped("The puzzle was turned in the meantime, so ask again.");
    return reply;
  }

  changed(): void {
    const { lesson, position, fault } = this;
    const { scheme, painting, script } = position;
    if (painting && this.reading?.painting !== painting) this.read(painting);
    const faulty = fault?.places.map((place): [number, string] => [place, "!"]);
    const lettered = script?.letters?.entries();
    const marks = this.marks ?? new Map(faulty ?? lettered);
    this.stage.scene = { scheme, painting, marks, lit: lesson?.lit[lesson.stepAt(this.done)] };
    this.stage.draw();
    if (!this.isClosed) this.onChange();
  }

  /** A painting that is possible becomes the cube, in the same place of the history. */
  private read(painting: readonly string[]): void {
    const done = readPainting(this.puzzle, painting, this.position.scheme).then((outcome) => {
      if (this.reading?.painting !== painting) return;
      const isFault = "message" in outcome;
      if (isFault) this.reading.fault = outcome;
      else this.reading = undefined;
      if (this.position.painting !== painting) return;
      if (!isFault) this.history.present = outcome;
      this.show();
    });
    this.reading = { painting, done };
  }

  /** With `moves`, those lead here from what was shown. */
  private show(moves?: readonly Move[]): void {
    this.isPlaying = false;
    ++this.epoch;
    if (moves) void this.stage.animate(moves);
    else this.stage.jumpTo(this.state);
    this.changed();
  }

  go(position: Position, moves?: readonly Move[]): void {
    // It throws here, if it has a move that the puzzle lacks.
    stateOf(this.puzzle, position);
    this.history.add(position);
    this.show(moves);
  }

  /** Back for Undo, or forward for Redo. */
  travel(steps: number): void {
    if (!this.history.canGo(steps)) return;
    const before = this.state.join();
    const last = movesOf(this.puzzle, this.position).at(-1);
    this.history.now += steps;
    const move = steps > 0 ? this.listed.at(-1) : last && undoneBy(this.puzzle, last);
    const leadsHere =
      move && this.puzzle.after(this.state, [undoneBy(this.puzzle, move)]).join() === before;
    this.show(leadsHere ? [move] : undefined);
  }

  make(moves: readonly Move[]): void {
    const { puzzle } = this;
    const now = asItStands(puzzle, this.position);
    const { painting } = now;
    if (!painting) return this.go({ ...now, moves: `${now.moves} ${spell(moves)}`.trim() }, moves);
    const origins = puzzle.origins(puzzle.after(puzzle.solved, moves));
    this.paint(origins.map((origin) => painting[origin]));
  }

  paint(painting: readonly string[]): void {
    this.go({ moves: "", scheme: this.position.scheme, painting });
  }

  clear(): void {
    const now = asItStands(this.puzzle, this.position);
    this.go({ ...now, cleared: this.puzzle.moves(now.moves).length });
  }

  restart(moves = "", state?: Start): void {
    const start = state && { cycles: state.cycles, permutation: state.permutation };
    this.go({ start, moves, scheme: this.position.scheme });
  }

  /** From the scramble. */
  teach(script: Script): void {
    this.go({ ...this.scramble, script, done: 0 });
  }

  /** On a solved puzzle after these moves. One Undo takes back any number of these in a row. */
  lend(moves: string, script: Script): void {
    if (this.position.isLent && this.history.canGo(-1)) --this.history.now;
    this.go({ moves, scheme: this.position.scheme, script, isLent: true });
  }

  private requireLesson(): Lesson {
    const { lesson } = this;
    if (!lesson) throw new Error("there is no solution to follow: solve, or recall the last one");
    return lesson;
  }

  private set done(done: number) {
    this.history.present = { ...this.position, done };
  }

  jump(done: number): void {
    this.done = done;
    this.show();
  }

  step(unit: Unit, forward: boolean): void {
    const lesson = this.requireLesson();
    const { line } = lesson;
    const [from, to] = [this.done, lesson.stop(this.done, unit, forward)];
    this.done = to;
    const undoing = line.slice(to, from).map((move) => undoneBy(this.puzzle, move));
    this.show(forward ? line.slice(from, to) : undoing.reverse());
  }

  /** Follows the lesson at the chosen speed to the end of a unit, or pauses if it is doing so. */
  async play(unit: Unit): Promise<void> {
    const lesson = this.requireLesson();
    if (this.isPlaying) return this.show([]);
    if (this.done === lesson.line.length) this.jump(0);
    const [epoch, end] = [++this.epoch, lesson.stop(this.done, unit, true)];
    this.isPlaying = true;
    while (this.done < end && epoch === this.epoch) {
      this.changed();
      await this.stage.animate([lesson.line[this.done++]]);
    }
    if (epoch === this.epoch) this.show([]);
  }

  /** Stops anything that is still playing, before another session takes its place. */
  close(): void {
    this.isClosed = true;
    ++this.epoch;
  }
}
