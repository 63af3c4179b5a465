import { ask } from "./api";
import { Dropped } from "./dom";
import { Lesson, type Step, type Unit, isJump, undoneBy, withoutJumps } from "./lesson";
import { type Puzzle, type State, spell } from "./puzzle";
import type { Move } from "./replies";
import { Stage } from "./stage";

const MOST_POSITIONS_KEPT = 50;

/** Where the moves began: a state, and the same as text for the engine. */
interface Start {
  cycles: string;
  permutation: State;
}

export interface Position {
  start: Start;
  moves: Move[];
  cleared: number;
}

/**
 * One puzzle in the user's hands: a start, the moves made since, and perhaps a lesson that goes on
 * from there.
 */
export class Session {
  readonly stage: Stage;
  start: Start;
  moves: Move[] = [];
  /** So many of the moves are no longer listed. */
  cleared = 0;
  lesson?: Lesson;
  /** Where following a lesson waits. */
  waitAfter: Unit = "all";
  isPlaying = false;
  /** Colours that are being painted, by place. They outlast the tab. */
  painting?: string[];
  /** The user's own puzzle, while another is shown in its place. */
  own?: Position;
  /** Those that a restart replaced, for undoing it. */
  private earlier: Position[] = [];
  private recallable?: { position: Position; lesson: Lesson };
  private isClosed = false;
  /**
   * Goes up with each thing that the user does, so that older work can tell that it is no longer
   * wanted.
   */
  private epoch = 0;

  constructor(
    readonly puzzle: Puzzle,
    private readonly onChange: () => void,
  ) {
    this.start = this.solvedStart;
    this.stage = new Stage(puzzle);
    this.stage.onOrbit = onChange;
  }

  get solvedStart(): Start {
    return { cycles: "()", permutation: this.puzzle.solved };
  }

  private get allMoves(): Move[] {
    return [...this.moves, ...(this.lesson?.line.slice(0, this.lesson.done) ?? [])];
  }

  /** With any lesson left where it has got to. What came before a jump is not listed. */
  get position(): Position {
    const all = this.allMoves;
    const hidden = withoutJumps(all.slice(0, all.findLastIndex(isJump) + 1)).length;
    return { start: this.start, moves: withoutJumps(all), cleared: Math.max(this.cleared, hidden) };
  }

  private set position({ start, moves, cleared }: Position) {
    [this.start, this.moves, this.cleared, this.lesson] = [start, [...moves], cleared, undefined];
  }

  get listed(): Move[] {
    return this.allMoves.slice(this.cleared);
  }

  get state(): State {
    return this.puzzle.after(this.start.permutation, this.allMoves);
  }

  /** What the engine says of the state now. */
  describe(): ReturnType<typeof ask<"apply">> {
    return ask("apply", {
      puzzle: this.puzzle.name,
      state: this.start.cycles,
      moves: spell(withoutJumps(this.allMoves)),
    });
  }

  changed(): void {
    this.stage.highlighted = this.lesson?.highlighted;
    this.stage.draw();
    this.onChange();
  }

  private interrupt(): number {
    this.isPlaying = false;
    return ++this.epoch;
  }

  private requireLesson(): Lesson {
    if (!this.lesson)
      throw new Error("there is no solution to follow: solve, or recall the last one");
    return this.lesson;
  }

  private leaveLesson(): void {
    this.interrupt();
    const { position } = this;
    this.position = position;
  }

  make(moves: readonly Move[]): void {
    if (this.stage.paint) throw new Error("finish painting first");
    this.leaveLesson();
    this.moves = this.moves.concat(moves);
    void this.stage.animate(moves);
    this.changed();
  }

  undo(): void {
    if (this.lesson && this.lesson.done > 0) return this.step("move", false);
    this.leaveLesson();
    const before = this.moves.length === 0 ? this.earlier.pop() : undefined;
    if (before) return this.goTo(before);
    const last = this.moves.length > this.cleared ? this.moves.pop() : undefined;
    if (last) void this.stage.animate([this.puzzle.move(last.inverse)]);
    this.changed();
  }

  clear(): void {
    this.leaveLesson();
    this.cleared = this.moves.length;
    this.changed();
  }

  private goTo(position: Position): void {
    this.position = position;
    this.jump(0);
  }

  restart(moves: Move[] = [], start = this.solvedStart): void {
    const { position } = this;
    if (position.moves.length > 0 || position.start.cycles !== "()")
      this.earlier = [...this.earlier.slice(-MOST_POSITIONS_KEPT), position];
    this.goTo({ start, moves, cleared: 0 });
  }

  /** Puts the user's puzzle aside, and shows a solved one after these moves. */
  lend(moves: Move[]): void {
    this.own ??= this.position;
    this.goTo({ start: this.solvedStart, moves, cleared: 0 });
  }

  takeBack(): void {
    const { own } = this;
    this.own = undefined;
    if (own) this.goTo(own);
  }

  teach(title: string, steps: Step[], scramble = "", done = 0): void {
    this.leaveLesson();
    const lesson = new Lesson(this.puzzle, this.state, title, steps, scramble);
    this.recallable = { position: this.position, lesson };
    this.lesson = lesson;
    this.jump(done);
  }

  /** Back to just before the last lesson. */
  recall(): void {
    if (!this.recallable) throw new Error("there has been no solve to recall");
    this.position = this.recallable.position;
    this.lesson = this.recallable.lesson;
    this.jump(0);
  }

  jump(done: number): void {
    this.interrupt();
    if (this.lesson) this.lesson.done = Math.max(0, Math.min(done, this.lesson.line.length));
    this.stage.jumpTo(this.state);
    this.changed();
  }

  step(unit: Unit, forward: boolean): void {
    const lesson = this.requireLesson();
    this.interrupt();
    const [from, to] = [lesson.done, lesson.stop(unit, forward)];
    lesson.done = to;
    const undoing = lesson.line.slice(to, from).map((move) => undoneBy(this.puzzle, move));
    void this.stage.animate(forward ? lesson.line.slice(from, to) : undoing.reverse());
    this.changed();
  }

  /** Follows the lesson at the chosen speed up to the next wait, or pauses if it is doing so. */
  async play(unit = this.waitAfter): Promise<void> {
    const [lesson, wasPlaying, epoch] = [this.requireLesson(), this.isPlaying, this.interrupt()];
    this.isPlaying = !wasPlaying;
    for (
      const end = lesson.stop(unit, true);
      !wasPlaying && lesson.done < end && epoch === this.epoch;

    ) {
      this.changed();
      await this.stage.animate([lesson.line[lesson.done++]]);
    }
    if (epoch === this.epoch) this.isPlaying = false;
    this.changed();
  }

  /** Throws if the puzzle has changed by the time that `request` is answered. */
  async whileUnchanged<Reply>(request: Promise<Reply>): Promise<Reply> {
    this.interrupt();
    const before = this.state.join();
    const reply = await request;
    if (this.isClosed) throw new Dropped();
    if (before !== this.state.join())
      throw new Error("the puzzle was turned in the meantime: ask again");
    return reply;
  }

  /** Stops anything that is still playing, before another session takes its place. */
  close(): void {
    this.isClosed = true;
    this.interrupt();
  }
}
