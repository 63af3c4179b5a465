import { cellCentres, cellEdges, stickerOutlines } from "./cells";
import { box, svg } from "./dom";
import { FlatView } from "./flat-view";
import { isJump } from "./lesson";
import type { Drawing, Motion } from "./look";
import { type Palette, presetPalette } from "./palette";
import type { Puzzle, State } from "./puzzle";
import type { Move } from "./replies";
import { Shape, givenSurface } from "./shape";
import { type Angles, SolidView } from "./solid-view";
import { namedSurface, netOf } from "./solids";

/** Queued moves beyond these are not animated, so that the picture never lags far behind. */
const MOST_QUEUED = 40;

/** By the number of faces. */
const FIRST_ANGLES: Record<number, Angles | undefined> = {
  4: { yaw: -0.85, pitch: 0.3 },
  6: { yaw: -0.6, pitch: 0.5 },
};

/** Shows a puzzle, and animates its moves one after another. */
export class Stage {
  palette: Palette;
  isForColourBlind = false;
  showsLetters = false;
  milliseconds = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 250;
  readonly angles: Angles;
  /** Colours to show in place of the state's, while it is being painted. */
  paint?: string[];
  highlighted?: Set<number>;
  marks = new Map<number, string>();
  onPick: (place: number) => void = () => undefined;
  onTurn: (move: Move) => void = () => undefined;
  onOrbit: () => void = () => undefined;

  private readonly drawings: Drawing[];
  private shown: State;
  private queue: Move[] = [];
  private animation = Promise.resolve();

  constructor(private readonly puzzle: Puzzle) {
    this.palette = presetPalette(puzzle, false);
    this.shown = puzzle.solved;
    this.angles = { yaw: -0.1, pitch: 0.15, ...FIRST_ANGLES[puzzle.faces.length] };
    const onPick = (place: number): void => this.onPick(place);
    let views: (FlatView | SolidView)[];
    if (puzzle.isFourDimensional) {
      const edges = cellEdges(puzzle).map(([[x1, y1], [x2, y2]]) =>
        svg("line", { x1, y1, x2, y2 }),
      );
      const names = cellCentres().map(([name, [x, y]]) =>
        svg("text", { x: x - 1.45, y: y - 1.6, class: "cell-name" }, name),
      );
      views = [new FlatView(puzzle, stickerOutlines(puzzle), [...edges, ...names], true, onPick)];
    } else {
      const { stickers } = puzzle.data;
      const surface = stickers ? givenSurface(stickers) : namedSurface(puzzle);
      const net = puzzle.faces.length === 6 ? netOf(puzzle, surface.facets) : surface.net;
      const onOrbit = (): void => {
        this.draw();
        this.onOrbit();
      };
      const listener = { onPick, onOrbit, onTurn: (move: Move) => this.onTurn(move) };
      views = [
        new SolidView(puzzle, new Shape(puzzle, surface), this.angles, listener),
        new FlatView(puzzle, net, [], false, onPick),
      ];
    }
    this.drawings = views;
    box("views").replaceChildren(...views.map((view) => view.element));
  }

  draw(motion?: Motion): void {
    const origins = this.puzzle.origins(this.shown);
    const looks = (this.paint ?? this.puzzle.colours(this.shown)).map((colour, place) => ({
      colour,
      ink: this.palette[colour],
      isDimmed:
        !this.paint && this.highlighted?.has(this.puzzle.stickers[origins[place]].piece) === false,
      label: this.marks.get(place) ?? (this.showsLetters ? colour : ""),
    }));
    for (const drawing of this.drawings) drawing.draw(looks, motion);
  }

  jumpTo(state: State): void {
    this.queue = [];
    this.shown = state;
    this.draw();
  }

  /** Resolves when the picture has caught up. */
  animate(moves: readonly Move[]): Promise<void> {
    const queue = this.queue;
    queue.push(...moves);
    this.animation = this.animation.then(async () => {
      while (queue === this.queue && queue.length > 0) {
        const duration =
          queue.length > MOST_QUEUED ? 0 : this.milliseconds / Math.sqrt(queue.length);
        for (
          let start = performance.now(), share = 0;
          duration > 0 && share < 1 && queue === this.queue;

        ) {
          if (!isJump(queue[0]))
            this.draw({ move: queue[0], share: share * share * (3 - 2 * share) });
          await new Promise(requestAnimationFrame);
          share = (performance.now() - start) / duration;
        }
        if (queue === this.queue) this.shown = this.puzzle.after(this.shown, queue.splice(0, 1));
      }
      this.draw();
    });
    return this.animation;
  }
}
