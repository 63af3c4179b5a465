import { type Move, ask } from "./api";
import { Lesson, type Step, type Unit } from "./lesson";
import { type Puzzle, type State, spell } from "./puzzle";
import { Stage } from "./stage";

/** Where the moves began: a state, and the same as text for the engine. */
interface Start {
  cycles: string;
  permutation: State;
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
  private recallable?: { start: Start; moves: Move[]; cleared: number; lesson: Lesson };
  /**
   * Goes up with each thing that the user does, so that older work can tell that it is no longer
   * wanted.
   */
  private epoch = 0;

  constructor(
    readonly puzzle: Puzzle,
    private readonly onChange: () => void,
  ) {
    this.start = { cycles: "()", permutation: puzzle.solved };
    this.stage = new Stage(puzzle);
    this.stage.onOrbit = onChange;
  }

  private get allMoves(): Move[] {
    return [...this.moves, ...(this.lesson?.line.slice(0, this.lesson.done) ?? [])];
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
      moves: spell(this.allMoves),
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
    this.moves = this.allMoves;
    this.lesson = undefined;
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
    const last = this.moves.length > this.cleared ? this.moves.pop() : undefined;
    if (last) void this.stage.animate([this.puzzle.move(last.inverse)]);
    this.changed();
  }

  clear(): void {
    this.leaveLesson();
    this.cleared = this.moves.length;
    this.changed();
  }

  restart(
    moves: Move[] = [],
    start: Start = { cycles: "()", permutation: this.puzzle.solved },
  ): void {
    this.leaveLesson();
    [this.start, this.moves, this.cleared] = [start, moves, 0];
    this.stage.jumpTo(this.state);
    this.changed();
  }

  teach(title: string, steps: Step[], done = 0): void {
    this.leaveLesson();
    this.lesson = new Lesson(this.puzzle, this.state, title, steps);
    this.recallable = {
      start: this.start,
      moves: [...this.moves],
      cleared: this.cleared,
      lesson: this.lesson,
    };
    this.jump(done);
  }

  /** Back to just before the last lesson, held as that began. */
  recall(): void {
    if (!this.recallable) throw new Error("there has been no solve to recall");
    const { start, moves, cleared, lesson } = this.recallable;
    [this.start, this.moves, this.cleared, this.lesson] = [start, [...moves], cleared, lesson];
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
    const undoing = lesson.line.slice(to, from).map((move) => this.puzzle.move(move.inverse));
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

  /** Throws if the user has done something else by the time that `request` is answered. */
  async whileUnchanged<Reply>(request: Promise<Reply>): Promise<Reply> {
    const epoch = this.interrupt();
    const reply = await request;
    if (epoch !== this.epoch) throw new Error("the puzzle was turned in the meantime: ask again");
    return reply;
  }

  /** Stops anything that is still playing, before another session takes its place. */
  close(): void {
    this.interrupt();
  }
}
